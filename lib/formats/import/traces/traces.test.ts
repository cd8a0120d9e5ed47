import { describe, expect, test } from 'vitest';
import { writeExport, readImport } from '@/lib/formats';
import { bytesOf, open } from '@/lib/formats/testing/files';
import { summaryOf, traceOf } from '@/lib/thinking';
import { problem, response, tagged, thinking, user } from './testing/trace';

function endOf(tree) {
  return tree.thoughts.at(-1);
}

describe('a trace keeps its thinking as written, and is checked, when it comes', () => {
  const quoted = (cell) => `"${cell}"`;
  test.each([
    [
      'nested',
      { input: { question: problem }, output: { reasoning: thinking, answer: response }, gold: 51 },
    ],
    [
      'after its template',
      { prompt: `<｜User｜>${problem}<｜Assistant｜><think>`, gold: 51, output: tagged.slice(7) },
    ],
    ['in the fields of the contract', { problem, expected: '51', thinking, response }],
    ['inside its response', [{ problem, expected: 51, response: tagged }]],
    ['with no opening tag', { question: problem, answer: '51', output: tagged.slice(7) }],
    [
      'under other names',
      { prompt: problem, gold: 51, reasoning_content: thinking, content: response },
    ],
    ['as reasoning', { Question: problem, target: 51, reasoning: thinking, answer: response }],
    ['in tags and in both fields', { problem, expected: 51, cot: tagged, response: tagged }],
    ['named after its model', { problem, gt: 51, r1_reasoning: thinking, r1_solution: response }],
    ['with no response', { problem, expected: 51, thinking: `${thinking}So the answer is 51.` }],
    ['as a list of one', { problem, answer: '51', generations: [tagged] }],
    [
      'in a table',
      `problem;expected;thinking;response\n${[problem, 51, thinking, response].map(quoted).join(';')}`,
    ],
    ['in a chat', { messages: [user, { role: 'assistant', content: tagged }], expected: 51 }],
    [
      'in ShareGPT’s turns',
      {
        gold: 51,
        conversations: [
          { from: 'human', value: problem },
          { from: 'gpt', value: tagged },
        ],
      },
    ],
    [
      'as blocks',
      {
        problem,
        expected: 51,
        response: [
          { type: 'thinking', thinking },
          { type: 'text', text: response },
        ],
      },
    ],
    [
      'in a saved reply',
      {
        problem,
        expected: 51,
        raw: { choices: [{ message: { reasoning: thinking, content: response } }] },
      },
    ],
  ])('%s', (_, content) => {
    const { tree, trees } = open(content);
    expect(trees).toHaveLength(1);
    expect(tree.thoughts[0].text).toBe(problem);
    expect(traceOf(tree).text.slice(0, thinking.length)).toBe(thinking);
    expect(tree.end).toMatchObject({ outcome: 'solved', answer: '51' });
    expect(summaryOf(tree).verdict).toBe('kept');
  });
});

test('a map names fields that nothing would guess', () => {
  const row = { a: problem, b: { inner: thinking, outer: response }, c: 51 };
  expect(() => open([row])).toThrow('thinking=PATH');
  const { tree } = open([row], 'file', [
    'problem=a',
    'thinking=b.inner',
    'response=b.outer',
    'expected=c',
  ]);
  expect([traceOf(tree).text, tree.end.outcome]).toEqual([thinking, 'solved']);
});

test('rows of one problem are a trace each, and a list of completions is one run', () => {
  const wrong = '<think>Hmm, the answer is 41.</think>\\boxed{41}';
  const rows = [tagged, wrong].map((text) => ({ problem, expected: 51, response: text }));
  expect(open(rows).trees.map(({ end }) => end.outcome)).toEqual(['solved', 'exhausted']);

  const { tree, trees } = open({
    problem,
    expected: 51,
    completions: [wrong, tagged],
    scores: [0.2, 0.9],
  });
  const ends = tree.thoughts.filter(({ solution }) => solution);
  expect(trees).toHaveLength(1);
  expect(ends.map(({ id }) => traceOf(tree, id).text)).toEqual([
    'Hmm, the answer is 41.',
    thinking,
  ]);
  expect(tree.end).toMatchObject({ outcome: 'solved', node: ends[1].id });
});

test('completions that are scored by paragraph stay steps', () => {
  const row = { problem, completions: ['<think>One.\n\nTwo.</think>51'], scores: [[0.9, 0.1]] };
  expect(open(row).tree.source.format).toBe('samples');
});

test.each([
  ['its tag is never closed', { response: '<think>So the answer is 51.' }],
  ['the server says so', { thinking: 'So the answer is 51.', finish_reason: 'length' }],
  ['it stops in a sentence', { thinking: 'So the answer is 51. Wait, let me check the' }],
  ['it has no tag left', { response: 'Okay, so the answer is 51. Wait, let me check th' }],
  ['its prompt opened it', { problem: `${problem}\n<think>\n`, response: 'So the answer is 51.' }],
])('a trace is cut off, and not solved by what it only thought, when %s', (_, row) => {
  const { tree } = open({ problem, expected: 51, ...row });
  expect(endOf(tree).thinking.cutOff).toBe(true);
  expect(tree.end.outcome).not.toBe('solved');
  expect(summaryOf(tree).sentence.en).toMatch(/first appeared in sentence 1 .* cut off/);
});

test('an "answer" that only repeats the model is no key', () => {
  const row = { prompt: problem, solution: 'The answer is 41.</think>\\boxed{41}', answer: '41' };
  expect(open({ ...row, is_correct: false }).tree.end.outcome).toBe('exhausted');
  expect(summaryOf(open({ ...row, is_correct: true }).tree).verdict).toBe('kept');
});

test('a row with nothing in it is left out, and one with no thinking is a chain', () => {
  const rows = [{ thinking, response }, { thinking: '' }, { response: 'One.\n\nSo \\boxed{51}' }];
  const { trees, warnings } = open(rows.map((row) => ({ problem, ...row })));
  expect(warnings).toEqual(['Left out row 2: it has no thinking and no response.']);
  expect(trees[1].thoughts.map(({ kind }) => kind)).toEqual(['problem', 'step', 'answer']);
  expect(summaryOf(trees[1]).sentence.en).toContain('No thinking was found');
});

describe('a text file', () => {
  test.each([tagged, tagged.slice(7), thinking, `${problem}\n${tagged}`])(
    'is one trace: %#',
    (text) => {
      const [log] = readImport(bytesOf(text), 'notes.txt', { expected: '51' }).logs;
      const { tree } = open(text);
      expect(traceOf(tree).text).toBe(thinking);
      expect(endOf(tree).thinking.shown).toBeUndefined();
      expect(JSON.stringify(log.events)).toContain('"right":true');
    },
  );

  test('is a trace though it quotes a table and a transcript', () => {
    const text = `${thinking}\n| input | output |\n| 1 | 2 |\nThought: a\nAction: b\n</think>ok`;
    expect(open(text).tree.source.format).toBe('thinking');
  });

  test('with no thinking in it is a plain chain', () => {
    const { tree } = open(
      'First, take 17.\nThen, triple it.\n\nTo verify: 51 / 3 = 17. The answer is 51.',
    );
    expect(tree.thoughts.map(({ parents }) => parents)).toEqual([[], [0], [1], [2], [3]]);
    expect(tree.end).toMatchObject({ outcome: 'answered', answer: '51.' });
    expect(tree.end.why.en).toContain('plain chain');
  });

  test.each([
    [`{"problem": "a", "response": "<think>Wait, no.</think>" "b"}`, 'damaged'],
    [`{"problem": "a", "response": "<think>Wait, no.`, 'cut off'],
    ['problem,thinking\n"a","Wait, no.', 'never closed'],
    ['name,age\nAda,36\nBo,"41', 'known format'],
    ['a;b\n1;2', 'known format'],
    ['<!doctype html><p>Wait, no.</p>', 'known format'],
    [new Uint8Array([0x1f, 0x8b, 8, 0]), 'not text'],
  ])('is not made of %j', (content, error) => {
    expect(() => open(content)).toThrow(error);
  });
});

test('what a person says of the problem counts for one trace, pasted as JSON too', () => {
  const reply = { choices: [{ message: { reasoning: thinking, content: response } }] };
  const { tree } = open({ trace: JSON.stringify(reply), problem, expected: '51' });
  expect([tree.thoughts[0].text, tree.end.outcome]).toEqual([problem, 'solved']);
  const given = (content) => () => readImport(bytesOf(content), 'file', { expected: '51' });
  expect(given([problem, 'Why?'].map((it) => ({ problem: it, thinking })))).toThrow(
    'several problems',
  );
  expect(given('id,parent,text\n1,,a')).toThrow('only be given for a trace');
});

test('a trace goes through our own JSON unchanged, with a sentence to each event', async () => {
  const { logs, tree } = open({ problem, expected: 51, thinking, response });
  const first = await writeExport(logs[0], 'json');
  expect((await writeExport(open(first.body).logs[0], 'json')).body).toBe(first.body);
  expect(new Set(tree.thoughts.map(({ bornAt }) => bornAt)).size).toBe(tree.thoughts.length);
});
