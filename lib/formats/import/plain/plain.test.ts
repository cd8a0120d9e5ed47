import { expect, test } from 'vitest';
import { ownIdOf } from '@/lib/layout';
import { writeExport } from '@/lib/formats';
import { listed, open } from '@/lib/formats/testing/files';
import { AWKWARD_TEXTS, eventfulLog, logOf, named } from '@/lib/formats/testing/logs';
import { NESTED, PLAIN_CSV, PLAIN_ROWS } from '@/lib/formats/testing/samples';

const TREE = [
  '0: Plan the café',
  '1 < 0: By train, early | 0.25',
  '2 < 0: By "car" | 0.80',
  '3 < 2: Park at Müller’s',
];
const [root, train, car, park] = PLAIN_ROWS;
const SEMICOLONS = `My search;;;
sep=;

ID; Parent; Text; Score
r;;Plan the café;
a;r;By train, early;0,25
;;;
b;r;"By ""car""";80%
c;b; Park at Müller’s ;n/a
`;

function withChildren(change) {
  const childrenOf = ({ id }) => PLAIN_ROWS.filter((it) => it.parent === id).map((it) => it.id);
  return PLAIN_ROWS.map((row) => ({ ...change(row), children: childrenOf(row) }));
}

test.each([
  ['JSON', PLAIN_ROWS],
  ['JSON with children before their parents', [park, train, car, root]],
  ['JSON inside an object', { title: 'mine', nodes: PLAIN_ROWS }],
  ['JSON Lines', PLAIN_ROWS.map((row) => JSON.stringify(row)).join('\n')],
  ['CSV', PLAIN_CSV],
  ['a list beside a setting called branches', { setup: { branches: [2, 3] }, nodes: PLAIN_ROWS }],
  ['a nested tree', NESTED],
  ['a nested tree inside an object', { model: 'mine', root: NESTED }],
  ['a list whose rows name their children', withChildren((row) => ({ ...row, parent: undefined }))],
  ['a list whose rows name parents and children', { nodes: withChildren((row) => row) }],
  ['TSV', PLAIN_CSV.replace(/,(?! )/g, '\t')],
  ['CSV with a title, semicolons, capitals and decimal commas', SEMICOLONS],
])('%s gives the same tree', (_, content) => {
  expect(listed(open(content).tree)).toEqual(TREE);
});

test('ids may be of any type, and a parent may be written as a spreadsheet writes it', () => {
  const rows = [
    { id: 0, parent: -1, text: 'root' },
    { id: [0, 1], parent: '0.0', text: 'list' },
    { id: '__proto__', parent: [0, 1], text: 'word' },
  ];
  expect(listed(open(rows).tree)).toEqual(['0: root', '1 < 0: list', '2 < 1: word']);
});

test.each(['1,0,a\n2,1,b', '0,0,a\n1,0,b'])('in %j, the parent 0 marks the root', (rows) => {
  expect(listed(open(`id,parent,text\n${rows}`).tree)).toEqual(['0: a', '1 < 0: b']);
});

test('each nested tree of a file is a run, with the fields beside it and without ids', () => {
  const steps = { mc_value: 0.5, children: { left: { mc_value: 1, children: ['end'] } } };
  const lines = [7, 8].map((idx) => JSON.stringify({ idx, question: `Q${idx}`, answer: 3, steps }));
  const { trees, logs } = open(lines.join('\n'));
  expect(logs.map(({ name }) => name)).toEqual(['7 · Q7', '8 · Q8']);
  expect(listed(trees[1])).toEqual(['0: Q8 | 0.50', '1 < 0: left | 1.00', '2 < 1: end']);
  expect(trees[1].thoughts.map((it) => it.recorded?.successRate)).toEqual([0.5, 1, undefined]);
  expect(trees[1].thoughts.some(({ judgement }) => judgement)).toBe(false);
  expect(trees[1].thoughts[0].facts).toContainEqual({ label: { en: 'answer' }, value: '3' });
  expect(trees[1].thoughts.map(ownIdOf)).toEqual([undefined, undefined, undefined]);
});

test('a nested tree with its problem and answer beside it has its answers checked', () => {
  const children = ['The answer is 42.', { text: '\\boxed{48}', status: 'solved' }, 'Then 42'];
  const { tree } = open({ question: '6 × 7?', final_answer: 42, tree: { text: 'Add.', children } });
  expect(listed(tree).slice(0, 2)).toEqual(['0: 6 × 7?', '1 < 0: Add.']);
  expect(tree.thoughts.slice(2).map(({ final }) => final?.right)).toEqual([true, false, undefined]);
  expect([tree.spec.task, tree.end.outcome]).toEqual(['question', 'exhausted']);
});

test('a nested tree never opens as its root alone in silence, and its damage is placed', () => {
  expect(open({ id: 1, text: 'a', kids: [{ text: 'b' }] }).warnings[0]).toContain('"kids"');
  const damaged = { text: 'a', children: [{ text: 'b' }, { text: 'c', score: 'high' }] };
  expect(() => open(damaged)).toThrow('Thought 1.2: the score "high"');
});

test.each([
  [',', ['12,000', '900'], [12_000, 900], true],
  [';', ['12,000', '900'], [12_000, 900], true],
  [';', ['12.000', '900'], [12_000, 900], true],
  [';', ['12,125', '3'], [12.125, 3], true],
  [',', ['12,000', '2,5'], [12, 2.5], false],
  [',', ['1.125', '3'], [1.125, 3], false],
])('between %j, the scores %j are %j', (mark, cells, figures, warns) => {
  const lines = [
    ['id', 'parent', 'score'],
    [1, '', `"${cells[0]}"`],
    [2, 1, `"${cells[1]}"`],
  ];
  const { tree, warnings } = open(lines.map((line) => line.join(mark)).join('\n'));
  expect(tree.thoughts.map(({ judgement }) => judgement.raw)).toEqual(figures);
  expect(warnings).toEqual(warns ? [expect.stringContaining(`read as ${figures[0]}.`)] : []);
});

test('the file’s own ids go into our CSV, and come back from it', async () => {
  const { body } = await writeExport(open(PLAIN_CSV).logs[0], 'csv');
  expect(open(body).tree.thoughts.map(ownIdOf)).toEqual(['r', 'a', 'b', 'c']);
});

test('several roots are put under one, with a note', () => {
  const { tree } = open('id,parent,text\n1,,a\n2,None,b\n', 'forest.csv');
  expect(listed(tree)).toEqual(['0: forest', '1 < 0: a', '2 < 0: b']);
  expect(tree.source.notes[0].en).toContain('several roots');
});

test('scores outside 0 to 1 are scaled in order, and the raw figure is kept', () => {
  const { tree } = open('id,parent,score\n1,,-2\n2,1,8\n3,1,3\n');
  expect(tree.thoughts.map(({ judgement }) => [judgement.score, judgement.raw])).toEqual([
    [0, -2],
    [1, 8],
    [0.5, 3],
  ]);
  expect(tree.source.notes[0].en).toContain('-2 is 0 and 8 is 1');
});

test('other fields are kept for the inspector', () => {
  const { tree } = open([{ id: 4, parent: null, text: 'a', tokens: 12 }]);
  expect(tree.thoughts[0].facts.map(({ label, value }) => `${label.en} ${value}`)).toEqual([
    'id 4',
    'tokens 12',
  ]);
});

test.each([
  ['1,,a\n2,1,b\n2,1,c', 'Line 4: the id "2" is repeated; line 3 has it too.'],
  ['1,,a\n2,9,b', 'Line 3: the parent of "2" is "9", but no row has that id.'],
  ['1,,a\n5,2,d\n2,3,b\n3,2,c', 'Line 4: the parents form a cycle: "2" → "3" → "2".'],
  ['1,,a\n2,0,b', 'Line 3: the parent of "2" is "0"'],
  ['1,1,a', 'cycle: "1" → "1"'],
  ['1,,"two\nlines"\n2,1,b,high', 'Line 4: the score "high" is not a number.'],
  ['1,,a,0,25', 'Line 2: it has more cells than the header.'],
  ['1,,a\n2,1,"cut of', 'Line 3: a quotation mark is never closed.'],
  [',1,a', 'Line 2: it has no id.'],
  ['', 'a header and no rows'],
])('the rows %j are refused with the place', (rows, message) => {
  expect(() => open(`id,parent,text,score\n${rows}`)).toThrow(message);
});

test.each(['Exported on Monday', 'Total,b,,1.05'])('%j under the table is left out', (last) => {
  const { tree, warnings } = open(`${PLAIN_CSV}${last}\n`);
  expect(listed(tree)).toEqual(TREE);
  expect(warnings[0]).toContain('line 6');
});

test('a chain of 10,000 that is listed from its leaf upward opens', () => {
  const rows = Array.from({ length: 10_000 }, (_, id) => ({ id, parent: id ? id - 1 : null }));
  expect(open(rows.reverse()).tree.thoughts.at(-1).depth).toBe(9999);
});

test('our own CSV imports again with its text, scores, pruning and merges', async () => {
  const awkward = await writeExport(named(logOf(AWKWARD_TEXTS)), 'csv');
  expect(open(awkward.body).tree.thoughts.map(({ text }) => text)).toEqual([
    'root',
    ...AWKWARD_TEXTS,
  ]);
  expect(listed(open((await writeExport(eventfulLog(), 'csv')).body).tree).slice(2)).toEqual([
    '2 < 0: right | 0.90',
    '3 < 1: wrong turn | 0.25 | pruned',
    '4 < 0: aside',
    '5 < 1,2: both',
  ]);
});
