import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pathTo } from '@/lib/core';
import { solutionsOf } from '@/lib/diagnosis/solutions';
import { listed, open } from '@/lib/formats/testing/files';
import { BEST_OF_N } from '@/lib/formats/testing/samples';
import { writeCsv } from '@/lib/formats/text/write-csv';

const [ROW] = BEST_OF_N;
const { problem, completions, scores } = ROW;
const TREE = [
  '0: What is 6 times 7?',
  '1 < 0: Add six sevens. | 0.90',
  '2 < 1: So it is \\boxed{42}. | 0.60',
  '3 < 1: So it is \\boxed{48}. | 0.70',
  '4 < 0: Answer: 42 | 0.20',
];
const EACH = completions.map((completion, i) => ({
  problem,
  expected: 42,
  completion,
  score: scores[i],
}));
const lines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const mapped = (content, ...map) => open(content, 'file', map);
const rights = (tree) => solutionsOf(tree).map(({ right }) => right);

test('samples that begin alike share a branch, and each keeps its own scores', () => {
  const { tree, logs, warnings } = open(BEST_OF_N);
  expect(listed(tree)).toEqual(TREE);
  expect(solutionsOf(tree).map((it) => it.scores)).toEqual(scores);
  expect(rights(tree)).toEqual([true, false, true]);
  expect(JSON.parse(tree.spec.input)).toEqual({ question: problem, answer: '42' });
  expect(tree.end).toMatchObject({ outcome: 'exhausted', node: 3 });
  expect([logs[0].name, warnings]).toEqual(['q1 · What is 6 times 7?', []]);
});

const python = `[${completions.map((it) => `'${JSON.stringify(it).slice(1, -1)}'`).join(', ')}]`;
test.each([
  ['one object', ROW],
  ['rows inside an object', { model: 'mine', results: BEST_OF_N }],
  ['rows under their ids', { q1: { ...ROW, id: undefined } }],
  ['a row for each completion', lines(EACH)],
  [
    'other names',
    [{ Question: problem, gold: '#### 42', responses: completions, rewards: scores }],
  ],
  ['a chat', [{ ...ROW, problem: [{ role: 'user', content: problem }] }]],
  [
    'objects',
    [{ problem, answer: 42, samples: completions.map((text, i) => ({ text, reward: scores[i] })) }],
  ],
  ['lists of steps', [{ ...ROW, completions: completions.map((it) => it.split('\n\n')) }]],
  [
    'Python’s lists in cells',
    writeCsv([
      ['problem', 'answer', 'completions', 'scores'],
      [problem, 42, python, JSON.stringify(scores)],
    ]),
  ],
  [
    'NumPy’s lists, under a title',
    writeCsv([
      ['My run'],
      ['Problem', 'Expected', 'Response', 'Score'],
      ...EACH.map((it) => [problem, 42, it.completion, `[${it.score.join(' ')}]`]),
    ]),
  ],
])('%s gives the same tree', (_, content) => {
  const { tree, warnings } = open(content);
  expect([listed(tree), rights(tree), warnings]).toEqual([TREE, [true, false, true], []]);
});

test('rows of one problem are gathered in the file’s order, and keep their ids', () => {
  const rows = ['A', 'B', 'A'].map((problem, id) => ({ id, problem, response: `Answer: ${id}` }));
  const { trees } = open(rows);
  expect(trees.map((tree) => tree.thoughts.slice(1).map((it) => it.solution.id))).toEqual([
    ['0', '2'],
    ['1'],
  ]);
  expect(trees.map(({ end }) => [end.outcome, end.answer])).toEqual([
    ['answered', '0'],
    ['answered', '1'],
  ]);
});

test('without scores the majority answers, by meaning; an empty sample is wrong and has no vote', () => {
  const completions = ['', '', '', 'Answer: 3', 'Answer: 0.5', '\\boxed{\\frac12}'];
  const { tree } = open([{ problem, expected: 'Half of one is $\\boxed{1/2}$.', completions }]);
  expect(rights(tree)).toEqual([false, false, false, false, true, true]);
  expect(tree.end).toMatchObject({ outcome: 'solved', answer: '0.5' });
});

test('the file’s verdict counts only where the check cannot tell, and a dispute is shown', () => {
  const row = {
    problem,
    completions: [
      'Answer: 42',
      'Answer: 41',
      'I add up all of the sevens.\nThen I think about the',
    ],
    correct: [false, false, true],
  };
  expect(rights(open([row]).tree)).toEqual(row.correct);
  const { tree, warnings } = open([{ ...row, expected: 42 }]);
  expect(rights(tree)).toEqual([true, false, true]);
  expect(tree.thoughts[1].remark.en).toContain('The file calls this wrong');
  expect(warnings).toEqual([expect.stringContaining('disagrees with the check on 1 answer')]);
});

test.each([
  [
    [-4, 0, 2],
    [0, 0.5, 0.75],
  ],
  [
    [20, 50, 90],
    [0.2, 0.5, 0.9],
  ],
  [
    [-8, -6, -4],
    [0, 0.5, 1],
  ],
])('the scores %j are scaled over the whole file, and kept', (raw, scaled) => {
  const { trees, warnings } = open(
    raw.map((score) => ({ problem: `${score}?`, completion: 'a', score })),
  );
  expect(trees.map(({ thoughts }) => thoughts[1].solution.scores[0])).toEqual(scaled);
  expect(trees.map(({ thoughts }) => thoughts[1].judgement.raw)).toEqual(raw);
  expect(warnings[0]).toContain('scaled');
});

test('scores line up with empty paragraphs or with lines, or else count for the whole', () => {
  const completions = ['a\n\n\n\nb', 'c\nd', 'e\n\nf'];
  const { tree, warnings } = open([
    {
      problem,
      completions,
      scores: [
        [1, 0, 1],
        [1, 0],
        [0, 1, 1],
      ],
    },
  ]);
  const found = solutionsOf(tree).map(({ steps }) => steps.map((it) => it.judgement?.score));
  expect(found).toEqual([
    [1, 0, 1],
    [1, 0],
    [undefined, undefined],
  ]);
  expect(solutionsOf(tree)[2].scores).toEqual([0, 1, 1]);
  expect(warnings).toEqual([expect.stringContaining('In 1 solution, there are more or fewer')]);
});

test('a name that may mean either thing is never taken in silence', () => {
  const own = open([{ problem, solution: 'Answer: 41', answer: '42', reward: true }]);
  expect(own.fields).toEqual({
    map: {
      problem: ['problem'],
      completions: ['solution'],
      expected: ['answer'],
      correct: ['reward'],
    },
    guessed: true,
  });
  expect(own.warnings.filter((it) => it.includes('was taken for'))).toHaveLength(3);
  expect(open([{ problem, solution: '#### 42', completions }]).warnings).toEqual([
    '"solution" was taken for the expected answer.',
  ]);
  const varying = [41, 42].map((answer) => ({ problem, response: `Answer: ${answer}`, answer }));
  expect(rights(open(varying).tree)).toEqual([null, null]);
});

test('a map names any field, by dotted paths, indices and wildcards', () => {
  const tries = completions.map((said, i) => [
    `v1.${i}`,
    { said, p: scores[i].map((it) => [0, it]) },
  ]);
  const row = { task: { words: problem, keys: [42] }, by: Object.fromEntries(tries) };
  expect(() => open([row])).toThrow(/fields are: task, by, task\.words.*--map problem=PATH/);
  const map = [
    'problem=task.words',
    'expected=task.keys[0]',
    'completions=by.*.said',
    'scores=by.v*.p.*.-1',
  ];
  expect(listed(mapped([row], ...map).tree)).toEqual(TREE);
  expect(rights(mapped(BEST_OF_N, 'expected=').tree)).toEqual([null, null, null]);
  const wide = 'Q;Key;Try 1;Try 2;P 1;P 2\nSum?;3;3;4;0,25;0,5';
  const { tree } = mapped(
    wide,
    'problem=Q',
    'expected=Key',
    'completions=Try *',
    'scores=P 1',
    'scores=P 2',
  );
  expect(listed(tree)).toEqual(['0: Sum?', '1 < 0: 3 | 0.25', '2 < 0: 4 | 0.50']);
});

test.each([
  ['problem', 'expected FIELD=PATH'],
  ['colour=id', 'there is no field "colour"'],
  ['scores=marks', 'scores: no row has "marks". The file\'s fields are: id, problem'],
  ['problem=', 'say which field holds the problem'],
  ['scores=id', 'row 1: scores: there must be one for each of the 3 completions'],
])('the map %s is refused', (pair, message) => {
  expect(() => mapped(BEST_OF_N, pair)).toThrow(message);
});

test('a damaged row is left out by name, and a cut file opens its whole rows', () => {
  const rows = [ROW, { ...ROW, scores: ['high', 1, 1] }, { ...ROW, problem: '' }, ROW];
  const { trees, warnings } = open(lines(rows).slice(0, -9));
  expect(trees).toHaveLength(1);
  expect(warnings).toEqual([
    expect.stringContaining('cut off'),
    'Left out row 2: scores: "high" is not a number.',
    'Left out row 3: it has no problem.',
  ]);
  expect(() => open(lines([ROW]).slice(0, -9))).toThrow('cut off');
});

test('a count, a topic or a row’s own total is not taken for what its name suggests', () => {
  const { fields, warnings } = open([
    {
      problem: 7,
      question: problem,
      steps: 3,
      samples: 3,
      responses: completions,
      score: 0.5,
      correct: true,
      label: 'sums',
    },
  ]);
  expect(fields.map).toEqual({ problem: ['question'], completions: ['responses'] });
  expect(warnings).toEqual([expect.stringMatching(/^Not used.*"score", "label"/)]);
});

test('a table’s decimal commas hold for its expected answers, and a list of roots stays one', () => {
  const { trees, warnings } = open(
    'problem;expected;response\nA?;0,25;Answer: 0.25\nB?;1.500;1500',
  );
  expect([trees.flatMap(rights), warnings]).toEqual([
    [true, true],
    [expect.stringContaining('"0,25" was read as 0.25')],
  ]);
  expect(open('problem,expected,response\nA?,"1,2",1.2').tree.spec.input).toContain('"1,2"');
});

test('an object is one row if it has a sentence of its own, and else holds the rows', () => {
  const tries = [{ said: 'a', p: 1 }];
  expect(() => open({ task: { words: problem }, tries })).toThrow('fields are: task, tries');
  expect(() => open({ setup: { model: 'mine' }, tries })).toThrow('fields are: said, p');
});

test('a field is found even if only a late row has it', () => {
  const rows = [...Array(60).fill({ problem, completions: ['a'] }), ROW];
  expect(listed(open(rows).trees[60])).toEqual(TREE);
});

test('a list of problems is not taken for samples', () => {
  expect(() => open('question,answer\nWhat is 1 + 1?,2')).toThrow('known format');
});

test('every sample can be read back from the tree, whatever they share', () => {
  const sample = fc.array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 4 });
  const property = fc.property(fc.array(sample, { minLength: 1, maxLength: 12 }), (samples) => {
    const { tree } = open([{ problem, completions: samples.map((it) => it.join('\n\n')) }]);
    const ends = tree.thoughts.filter((it) => it.solution);
    expect(
      ends.map(({ id }) =>
        pathTo(tree, id)
          .slice(1)
          .map((it) => it.text),
      ),
    ).toEqual(samples);
    const starts = samples.flatMap((it) => it.slice(1).map((_, i) => it.slice(0, i + 1).join()));
    expect(tree.thoughts).toHaveLength(1 + new Set(starts).size + samples.length);
  });
  fc.assert(property, { seed: 12, numRuns: 50 });
});
