import { expect, test } from 'vitest';
import { fold } from '@/lib/core';
import { listed, open } from '../testing/files';
import { CROSSWORDS, GRAPH, SAMPLING, TRANSCRIPT, TREE_LOG } from '../testing/samples';

test('sampled replies become chains, under a puzzle that is inferred from them', () => {
  const { tree } = open(SAMPLING);
  expect(listed(tree)).toEqual([
    '0: 2 3 4 6',
    '1 < 0: 3 - 2 = 1 (left: 1 4 6)',
    '2 < 1: 1 * 4 = 4 (left: 4 6)',
    '3 < 2: Answer: (3 - 2) * 4 * 6 = 24 | solved',
    '4 < 0: 6 + 4 = 10 (left: 2 3 10)',
    '5 < 4: 2 * 3 = 7 (left: 7 10) | illegal',
    '6 < 5: Answer: none | pruned',
  ]);
  expect(tree.source.notes[0].en).toContain('inferred');
  expect(tree.end.why.en).toContain('1 of 2 replies');
});

test('samples that are no puzzle are kept whole, and unchecked', () => {
  const { tree } = open([{ idx: 0, ys: ['Once upon\na time'], infos: [{ r: 7 }] }]);
  expect(tree.thoughts[1]).toMatchObject({ text: 'Once upon\na time', meta: { reward: 7 } });
  expect(tree.end.outcome).toBe('answered');
});

test('a crossword search shows its grids, its pruning and its backtracks', () => {
  const { tree } = open(CROSSWORDS);
  expect(listed(tree).slice(1)).toEqual([
    '1 < 0: h1. heart | 0.75',
    '2 < 1: v1. hoist | 0.60 | pruned',
    '3 < 0: h2. ember | 0.75',
  ]);
  expect(tree.thoughts[2].picture.cells).toBe('HEARTO....I....S....T....');
  expect(tree.backtracks).toMatchObject([{ from: 1, to: 0 }]);
  expect(tree.source.meta).toEqual({ wordRate: 0.1, bestWordRate: 0.2 });
});

test('Graph of Thoughts gets inferred edges, and fewer errors score higher', () => {
  const { tree } = open(GRAPH);
  expect(listed(tree)).toEqual([
    '0: [3, 1, 2, 0]',
    '1 < 0: [3, 1]',
    '2 < 0: [2, 0]',
    '3 < 1: [3, 1]',
    '4 < 3: [1, 3]',
    '5 < 3: [3]',
    '6 < 4: [1, 3] | 1.00',
    '7 < 5: [3] | 0.00 | pruned',
    '8 < 6: [1, 3] | 1.00',
    '9 < 2: [2, 0] | 0.50',
    '10 < 8,9: [0, 1, 2, 3]',
    '11 < 10: [0, 1, 2, 3] | solved',
  ]);
  expect([9, 10].map((id) => tree.thoughts[id].meta.edge)).toEqual(['equal-state', 'order']);
  expect(tree.source.usage).toEqual({ inputTokens: 120, outputTokens: 40, cost: 0.01 });
});

test('a TreeLog replays its snapshots, and shows a state that was never reached as empty', () => {
  const { tree, logs } = open(TREE_LOG);
  expect(listed(tree)).toEqual(['0: [1,2]', '1 < 0: x | 0.90', '2 < 0: … | 0.10']);
  expect(listed(fold(logs[0].events, 4))).toEqual(['0: [1,2]', '1 < 0: x | 0.20']);
  expect(tree.end).toMatchObject({ outcome: 'answered', node: 1 });
});

/** The root has A and B, and they have A1 and B1. As in LLM Reasoners, the greedy edges are selected. */
function treeLogOf(edgeData, states = ['A', 'A1', 'B', 'B1']) {
  const edges = [0, 1, 0, 3].map((source, id) => ({
    id,
    source,
    target: id + 1,
    data: edgeData[id],
  }));
  const nodes = [null, ...states].map((state, id) => ({
    id,
    data: state ? { state } : {},
    selected_edge: [0, 1, null, 3, null][id],
  }));
  return { logs: [{ nodes, edges }] };
}
const byMcts = (...rewards) => rewards.map((reward) => ({ Q: reward, reward }));
const byBeam = (...rewards) => rewards.map((reward) => ({ reward }));

test.each([
  ['the highest total reward', treeLogOf(byMcts(0.9, 0.1, 0.6, 0.95)), 'B1'],
  ['the first of equal totals', treeLogOf(byMcts(1, 2, 2, 1)), 'A1'],
  [
    'never an unreached state',
    treeLogOf(byMcts(0.9, 0.1, 0.6, 0.95), ['A', 'A1', 'B', null]),
    'A1',
  ],
  ['what beam search and DFS agree on', treeLogOf(byBeam(0.9, 0.1, 0.6, 0.95)), 'B1'],
  ['unknown where they differ', treeLogOf(byBeam(0.9, 0.5, 0.1, 0.6)), undefined],
  ['unknown without rewards', treeLogOf([1, 2, 3, 4].map((Q) => ({ Q }))), undefined],
])('the result of a TreeLog is %s', (_, file, answer) => {
  const { tree } = open(file, 'blocks.json');
  expect(tree.end.answer).toBe(answer);
  expect(tree.end.why.en).toContain(answer ? 'Inferred' : 'does not record');
  expect(tree.thoughts[0].text).toBe('blocks');
});

test('an edge of a TreeLog that leads nowhere is named', () => {
  const logs = [{ nodes: { 0: { id: 0 } }, edges: { 4: { id: 4, source: 0, target: 9 } } }];
  expect(() => open({ logs })).toThrow('logs.0: edge 4 leads to 9');
});

test('each question of a ReAct transcript is a run, whose answer is checked again', () => {
  const { trees } = open(TRANSCRIPT);
  expect(trees[0].thoughts.map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    'problem: Which river runs through Lyon?',
    'critique: - Search for the city first.',
    'thought: I should look it up.',
    'action: Search[Lyon]',
    'observation: Lyon is a city.\nIt lies on the Rhône.',
    'answer: Finish[the Rhône]',
  ]);
  expect(trees.map(({ end }) => end.outcome)).toEqual(['solved', 'exhausted']);
});

test('a transcript copied from a terminal opens, with a warning if it stops short', () => {
  const text = '\u001B[32;1mThought: add\nAction: sum\nAction Input: 1, 2\u001B[0m\nObservation: 3';
  const { tree, warnings } = open(text);
  expect(tree.thoughts.slice(1).map((it) => it.text)).toEqual([
    'add',
    'sum\nAction Input: 1, 2',
    '3',
  ]);
  expect(warnings[0]).toContain('may be cut off');
});
