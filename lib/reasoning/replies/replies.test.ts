import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  cleanLine,
  finalAnswer,
  findJson,
  readChoice,
  readScore,
  readSteps,
  readVerdict,
  replyLines,
} from '..';
import { findSections } from './sections';

test.each([
  ['1. **2 × 3 = 6**', '2 * 3 = 6'],
  ['  - \\(6 − 4 = 2\\)', '6 - 4 = 2'],
  ['Step 2: $8 \\div 3 \\approx \\frac{8}{3}$', '8 / 3 ≈ (8/3)'],
  ['（１）２＊３＝６', '2*3=6'],
  ['2*3*4', '2*3*4'],
  ['2**3', '2^3'],
  ['-3 + 1.5', '-3 + 1.5'],
  ['1.5 * 2', '1.5 * 2'],
])('the line %j is cleaned to %j', (line, clean) => {
  expect(cleanLine(line)).toBe(clean);
});

test('lines keep their wording and their place in the raw reply', () => {
  const reply = '<think>x</think>\r\n```\r\n1. **先带羊，再返回**\r\n---\r\n```';
  const [line, ...rest] = replyLines(reply);
  expect([line.text, reply.slice(...line.span), rest]).toEqual([
    '先带羊，再返回',
    '1. **先带羊，再返回**',
    [],
  ]);
});

test('JSON is found among stray brackets and quotes', () => {
  const found = findJson('a { "b [1, 2\n{"x": {"y": "}"}} and [3,]');
  expect(found.map(({ value }) => value)).toEqual([{ x: { y: '}' } }, [3]]);
});

test.each(['["a", "b"]', '{"steps": ["a", "b"]}', '```json\n[{"step": "a"}, {"step": "b"}]\n```'])(
  'the steps of %j are read from its JSON',
  (reply) => {
    expect(readSteps(reply, () => true).steps.map(({ span }) => reply.slice(...span))).toEqual([
      'a',
      'b',
    ]);
  },
);

test.each([
  ['Answer: 1\n**Final answer:** 42', '42'],
  ['So the answer is 42', '42'],
  ['答案：四十二', '四十二'],
  ['Answer: 42\nThis answer is correct.', '42\nThis answer is correct.'],
  ['Answer: 41\nNo, the answer is 42', '42'],
  ['## Final Answer\n42', '42'],
  ['{"reasoning": "6 * 7", "answer": 42}', '42'],
  ['No label here', undefined],
])('the final answer of %j is %j', (reply, answer) => {
  expect(finalAnswer(reply)?.text).toBe(answer);
});

test.each([
  ['Choice 1 is weak. The best choice is 3.', 3],
  ['{"reason": "1 is bad", "choice": "Candidate 2"}', 2],
  ['Candidate 1 fails.\n**Candidate 2** is the most promising.', 2],
  ['Step 3 went wrong, so go back to step 1.', 1],
  ['Step 1: 4 + 5 = 9\nStep 2: 9 * 6 = 54\nAnswer: -1', -1],
  ['2', 2],
  ['候选1不行，我选择候选２。', 2],
  ['回到第2步', 2],
  ['The best choice is 9.', undefined],
  ['They are all poor.', undefined],
])('the choice in %j is %j', (reply, choice) => {
  expect(readChoice(reply, { least: -1, most: 4 })?.choice).toBe(choice);
});

test.each([
  ['Candidate 2 is longer, but wrong. [[A]]', 1],
  ['My final verdict is [[B>>A]].', 2],
  ['Feedback: the second is right. [RESULT] B', 2],
  ['<winner>2</winner>', 2],
  ['{"winner": "Response B"}', 2],
  ['[[A]] or [[B]]? Neither is better: [[C]]', undefined],
  ['[[A=B]]', undefined],
])('of a pair, a judge’s own form %j picks %j', (reply, choice) => {
  expect(readChoice(reply, { least: 1, most: 2 })?.choice).toBe(choice);
});

test.each([
  '2: likely\n1: sure',
  '1. **sure**\n2) likely',
  '### Candidate 1\n1. try 4 * 6\n2. it works\nsure\n\n**Candidate 2:** likely',
  '[{"verdict": "sure"}, {"verdict": "likely"}]',
  '{"results": [{"id": 2, "verdict": "likely"}, {"id": 1, "verdict": "sure"}]}',
  '{"1": "sure", "2": "likely"}',
  '候选1：确定\n候选2：可能',
])('each candidate’s part of %j is found', (reply) => {
  const verdicts = findSections(reply, 3).map(
    (span) => span && readVerdict(reply.slice(...span))?.verdict,
  );
  expect(verdicts).toEqual(['sure', 'likely', undefined]);
});

describe('on any text', () => {
  const pieces = [
    'sure',
    'not ',
    'Score:',
    'Answer:',
    'choice',
    '7',
    '-',
    '/10',
    '.',
    ' ',
    '\n',
    '\r',
    '**',
    '{',
    '}',
    '[',
    ']',
    '"',
    '{"score":',
    '[[',
    ']]',
    '[RESULT]',
    '<score>',
    '<think>',
    '</think>',
    '\\frac{',
    '\u200b',
    '\u2028',
    '７',
    '不',
    '可能',
    '🐐',
    '…',
    '$',
  ];
  const replies = fc.array(fc.constantFrom(...pieces), { maxLength: 24 }).map((it) => it.join(''));

  function spansOf(reply) {
    const read = [
      readVerdict(reply),
      readScore(reply, 10),
      readChoice(reply, { least: 0, most: 9 }),
      finalAnswer(reply),
    ];
    const spans = [...read, ...readSteps(reply, () => true).steps].map((it) => it?.span);
    return [...spans, ...findSections(reply, 9)].filter(Boolean);
  }

  test('no parser throws, spans lie in the reply, and a score is from 0 to 1', () => {
    const property = fc.property(replies, (reply) => {
      const value = readScore(reply, 10).value ?? 0;
      const inside = spansOf(reply).every(
        ([from, to]) => from >= 0 && from <= to && to <= reply.length,
      );
      return inside && value >= 0 && value <= 1;
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });

  test('a reply that repeats itself without end is read, and overflows nothing', () => {
    for (const piece of ['[', '{"a":', ' ', '1', 'score ', '*a', 'Verdict: ']) {
      expect(readScore(piece.repeat(20_000), 10).value).toBeNull();
      expect(readVerdict(piece.repeat(20_000))).toBeUndefined();
    }
  });
});
