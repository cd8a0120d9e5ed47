import { expect, test } from 'vitest';
import { open } from '@/lib/formats/testing/files';
import { bush, grow } from '@/lib/layout/testing/grow';
import { SLIM_HEIGHT } from './card-size';
import { findThoughts } from './find';
import { foldLabel } from './fold-card';
import { EVERYTHING, NO_FILTER } from './narrowing';
import { outlineRows } from './outline-rows';
import { arrange, hasCard } from './scene';
import { subjectAmong } from './subject';
import { neighbourOf } from './walk';

/** The root has 1 to 5, of which 2 to 5 are pruned; 1 has 6 and 7; 6 has 8. */
function search() {
  const log = grow([[0], [0], [0], [0], [0], [1], [1], [6]]);
  log.add({ type: 'prune', marks: [{ nodes: [2, 3, 4, 5], mark: 'pruned', cause: 'cut' }] });
  const scored = (node, score) => ({ node, judgement: { evaluator: 'rule', score } });
  log.add({ type: 'score', scores: [scored(2, 0.1), scored(7, 0.9)] });
  return log;
}

function cards(narrowing = {}, overlay = {}) {
  const { tree } = search();
  const scene = arrange(tree, { ...EVERYTHING, ...narrowing }, overlay);
  return [...tree.thoughts.keys()].filter((id) => hasCard(scene, id));
}

const filtered = (filter) => cards({ filter: { ...NO_FILTER, ...filter } });

test('a small tree folds nothing, and draws pruned leaves slim unless a person edited them', () => {
  expect(cards()).toHaveLength(9);
  const log = search();
  log.add({ type: 'score', scores: [{ node: 3, byHand: 1 }] }, 'user');
  const { height } = arrange(log.tree, EVERYTHING).layout;
  expect([...height.keys()].filter((id) => height[id] === SLIM_HEIGHT)).toEqual([2, 4, 5]);
});

test('a large tree folds pruned siblings into a count', () => {
  const log = grow(bush(200, 199));
  log.add({ type: 'prune', marks: [{ nodes: [7, 8, 9], mark: 'pruned', cause: 'cut' }] });
  const { folds } = arrange(log.tree, EVERYTHING);
  expect([...folds]).toEqual([[7, [7, 8, 9]]]);
  expect(foldLabel(log.tree, [7, 8, 9]).en).toBe('+3 pruned');
});

test('a count does not call thoughts pruned at a moment before they were', () => {
  expect(foldLabel(grow([[0], [0]]).tree, [1, 2, 3]).en).toBe('+2 more');
});

test('a count opens, and never hides a selected or highlighted thought', () => {
  expect(cards({ foldsClosed: true })).toEqual([0, 1, 6, 7, 8]);
  expect(cards({ foldsClosed: true, opened: new Set([0]) })).toHaveLength(9);
  expect(cards({ foldsClosed: true, revealed: [2] })).toEqual([0, 1, 2, 6, 7, 8]);
  expect(cards({ foldsClosed: true }, { highlighted: [4] })).toEqual([0, 1, 4, 6, 7, 8]);
});

test('a collapsed branch shows only the path to a thought revealed in it', () => {
  expect(cards({ collapsed: new Set([1]) })).toEqual([0, 1, 2, 3, 4, 5]);
  expect(cards({ collapsed: new Set([0]), revealed: [8] })).toEqual([0, 1, 6, 8]);
});

test('a filter keeps what passes and the paths to it', () => {
  expect(filtered({ hiddenStatuses: ['pruned'] })).toEqual([0, 1, 6, 7, 8]);
  expect(filtered({ minScore: 0.5 })).toEqual([0, 1, 7]);
  expect(filtered({ maxScore: 0.5 })).toEqual([0, 2]);
  expect(filtered({ maxDepth: 1 })).toEqual([0, 1, 2, 3, 4, 5]);
  expect(filtered({ pathTo: 8 })).toEqual([0, 1, 6, 8]);
});

test('the outline lists folded thoughts too, in reading order', () => {
  const { tree } = search();
  const rows = outlineRows(arrange(tree, { ...EVERYTHING, foldsClosed: true }), tree);
  expect(rows.map(({ id }) => id)).toEqual([0, 1, 6, 8, 7, 2, 3, 4, 5]);
  expect(rows[4]).toEqual({ id: 7, level: 3, position: 2, siblings: 2 });
});

test('the outline lists a merge once', () => {
  const { tree } = grow([[0], [0], [1, 2]]);
  expect(outlineRows(arrange(tree, EVERYTHING), tree).map(({ id }) => id)).toEqual([0, 1, 3, 2]);
});

test('arrows lead to the parent, a child and the neighbours in the level', () => {
  const { tree } = search();
  const scene = arrange(tree, EVERYTHING);
  const keys = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];
  expect(keys.map((key) => neighbourOf(scene, tree, 6, key))).toEqual([1, 8, undefined, 7]);
});

test('find ignores case, spacing and the way a sign is written, and takes signs literally', () => {
  const texts = ['4 × 7 = 28', 'Take the GOAT (first)', '先带山羊过河🐐', 'a.b'];
  const { tree } = grow(texts.map((text) => ({ parents: [0], text })));
  const queries = ['4*7', 'goat (', '山羊过河🐐', '.', '#2', '#9', '[', ' '];
  const found = queries.map((query) => findThoughts(tree, query));
  expect(found).toEqual([[1], [2], [3], [4], [2], [], [], []]);
});

test('an imported thought is found by the id that its file gave it', () => {
  const { tree } = open('id,parent,text\n1,,Plan\n2,1,Train\n3,1,Drive 2 km\nN-7,3,Park');
  const found = ['#2', '#0', '#n-7', 'N-7', '2'].map((query) => findThoughts(tree, query));
  expect(found).toEqual([[1], [], [3], [3], [1, 2]]);
});

test('under a filter the camera’s subject is a match', () => {
  const { tree } = search();
  expect(subjectAmong(tree, { ...NO_FILTER, maxScore: 0.2 })).toEqual({ key: 2, context: [2] });
});
