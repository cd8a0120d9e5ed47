import { expect, test } from 'vitest';
import { readScores } from '@/lib/formats';
import { bytesOf, listed, open } from '@/lib/formats/testing/files';
import { LABELLED, PRM800K } from '@/lib/formats/testing/samples';

const [{ problem, steps }] = LABELLED;
const MARKS = { true: '+', false: '-', undefined: '?' };
const marks = ({ thoughts }) =>
  thoughts
    .slice(1)
    .map((it) => MARKS[it.recorded?.correct])
    .join('');

test('a chain is right up to its first wrong step, and unknown after it', () => {
  const { trees, warnings } = open(LABELLED);
  expect(trees.map(marks)).toEqual(['+-?', '+++']);
  expect(trees.map(({ thoughts }) => thoughts[3].solution)).toEqual([
    { index: 0, id: 'a', sound: false, scores: [0.9, 0.2, 0.6] },
    { index: 0, id: 'b', sound: true },
  ]);
  expect(trees.map(({ source, end }) => [source.label, end.outcome])).toEqual([
    ['a', 'exhausted'],
    ['b', 'solved'],
  ]);
  expect(warnings).toEqual([]);
});

test.each([
  [{ labels: ['good', 'bad', null] }, '+-?'],
  [{ labels: [true, false, true] }, '+-+'],
  [{ labels: '+--' }, '+--'],
  [{ label: ['+', '-'] }, '+-?'],
  [{ labels: [1, 0, 1] }, '+-+'],
  [{ ratings: [1, 0, -1] }, '++-'],
  [{ mistake_index: null }, '+++'],
  [{ label: null }, '???'],
  [{ label: '0' }, '-??'],
  [{ first_error_step: 3 }, '++-'],
  [{ steps: undefined, completions: steps, labels: [true, false, false] }, '+--'],
  [{ steps: undefined, response: steps.join('\n\n'), label: 2 }, '++-'],
  [{ steps: steps.map((text, i) => ({ text, rating: i ? 'bad' : 'good' })) }, '+--'],
])('the labels %j are %s', (fields, expected) => {
  expect(marks(open([{ problem, steps, ...fields }]).tree)).toBe(expected);
});

test('some rows may have a label, and others labels', () => {
  const { trees } = open([
    { problem, steps, label: 0 },
    { problem, steps, labels: '1,1,0' },
  ]);
  expect(trees.map(marks)).toEqual(['-??', '++-']);
});

test('where labels count from is said when it is inferred, and can be given', () => {
  const rows = (name, ...labels) => labels.map((label) => ({ problem, steps, [name]: label }));
  expect(open(rows('error_step', 1, 3)).warnings[0]).toContain('counted from 1');
  expect(open(rows('error_step', 1, 2)).warnings[0]).toContain('counted from 0, though');
  expect(open(rows('label', 1, 3)).warnings.at(-1)).toContain('row 2: label: there is no step 3');
  const { trees } = open(rows('label', 1, 0), 'file', ['label1=label']);
  expect(trees.map(marks)).toEqual(['-??', '+++']);
});

test.each([
  [{ labels: [true, true] }, 'there are 2 for 3 steps'],
  [{ labels: [1, 0.5, 0] }, '"0.5" is not good, bad or null'],
  [{ label: 'soon' }, 'is not a step’s number'],
  [{ label: 0, steps: [] }, 'it has no steps'],
])('%j is refused', (fields, message) => {
  expect(() => open([{ problem, steps, ...fields }])).toThrow(message);
});

test('a long chain’s log grows in proportion', () => {
  const size = (length) => {
    const steps = Array.from({ length }, (_, i) => `Step ${i}.`);
    const { logs } = open([{ problem, steps, label: -1, scores: steps.map(() => 0.5) }]);
    return JSON.stringify(logs).length;
  };
  expect(size(5000) / size(500)).toBeLessThan(11);
});

test('PRM800K has each step’s rated rivals, and the chosen path as its solution', () => {
  const [chosen, stopped] = open(PRM800K).trees;
  expect(listed(chosen)).toEqual([
    '0: What is 6 times 7?',
    '1 < 0: Hmm.',
    '2 < 0: Add seven sixes.',
    '3 < 2: # Answer\n\n48',
    '4 < 2: # Answer\n\n42 | solved',
  ]);
  expect([marks(chosen), marks(stopped)]).toEqual(['++-+', '-+?']);
  expect(chosen.thoughts.map((it) => it.solution?.sound)).toEqual([...Array(4), true]);
  expect(stopped.thoughts[3]).toMatchObject({
    parents: [1],
    solution: { sound: false, scores: [0.1] },
    final: { answer: '13', right: false },
  });
});

const scoresIn = (content, map) => readScores(bytesOf(content), 'file', { map }).rows;

test.each([
  [
    '{"id": 1, "scores": [0.5, null]}\n{"id": 2, "scores": 1}',
    [
      ['1', 0.5, null],
      ['2', 1],
    ],
  ],
  ['ID;Score\na;0,5\nb;', [['a', 0.5], ['b']]],
  [
    'score\n0.5\n1',
    [
      [undefined, 0.5],
      [undefined, 1],
    ],
  ],
  [
    '0.5\n1\n',
    [
      [undefined, 0.5],
      [undefined, 1],
    ],
  ],
  [
    [[-2, 0], 2],
    [
      [undefined, 0, 0.5],
      [undefined, 1],
    ],
  ],
  [
    { a: [0.5, 1], b: 0 },
    [
      ['a', 0.5, 1],
      ['b', 0],
    ],
  ],
  [
    [{ id: 'a', scores: [[0.5, 1], [0]] }],
    [
      ['a', 0.5, 1],
      ['a', 0],
    ],
  ],
])('the scores file %j is read', (content, rows) => {
  expect(scoresIn(content).map(({ id, scores }) => [id, ...scores])).toEqual(rows);
});

test('several figures for a step are refused, until a path says which count', () => {
  const file = [
    {
      id: 0,
      scores: [
        [0.5, 0.25, 0.25],
        [0, 0.5, 0.5],
      ],
    },
  ];
  expect(() => scoresIn(file)).toThrow('as in scores.*.1+scores.*.2');
  expect(scoresIn(file, { scores: 'scores.*.1+scores.*.2' })).toEqual([
    { id: '0', scores: [0.5, 1] },
  ]);
  expect(() => scoresIn([{ id: 0, verdict: 'fine' }])).toThrow('fields are: id, verdict');
});
