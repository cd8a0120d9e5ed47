import { expect, test } from 'vitest';
import { say } from '@/lib/core';
import { grow } from '@/lib/layout/testing/grow';
import { emphasisOf } from './emphasis';
import { EVERYTHING } from './narrowing';
import { arrange } from './scene';
import { waitingCards } from './waiting-card';

const why = say('Because.', '因为。');

test('an outvoted chain is not part of the winning path', () => {
  const voting = (meaning) => ({ parents: [0], meta: { meaning } });
  const tally = { parents: [1, 2, 3], kind: 'tally', meta: { meaning: '6' } };
  const log = grow([voting('6'), voting('30'), voting('6'), tally]);
  log.add({ type: 'end', outcome: 'answered', node: 4, why });
  const { winning } = emphasisOf({ tree: log.tree, selected: null }, new Set());
  expect([...winning]).toEqual([0, 1, 3, 4]);
});

test('a reply streams beside its parent, unless a card already stands there', () => {
  const log = grow([[0], [0], [1]]);
  const { tree } = log;
  const actions = [1, 2].map((node) => ({ do: 'expand', node, round: 0 }));
  log.add({ type: 'step', line: 'expand', why, actions });
  const calls = [1, 2].map((id) => ({ key: `${id}`, nodes: [id], text: `to ${id}`, over: false }));
  const emphasis = emphasisOf({ tree, selected: null, calls }, new Set());
  const stage = { tree, scene: arrange(tree, EVERYTHING), emphasis, collapsed: new Set() };
  expect(waitingCards(stage, [0, 1, 2, 3])).toMatchObject([{ parent: 2, text: 'to 2' }]);
});

test('the path to an answer that cannot be told is shown, but not as a win', () => {
  const log = grow([[0], [0]]);
  log.tree.thoughts[2].final = { answer: '0.33', right: null, expected: '1/3', how: why };
  log.add({ type: 'end', outcome: 'answered', node: 2, why });
  const { winning, current } = emphasisOf({ tree: log.tree, selected: null }, new Set());
  expect([[...winning], [...current]]).toEqual([[], [0, 2]]);
});
