import { expect, test } from 'vitest';
import { cutsOf, fold, isCut, type Cut, type RunEvent } from '@/lib/core';
import { played } from '../testing/session';

const game = { task: 'game24', input: '4 7 9 13' };
const outcomes = (cuts: Cut[]) =>
  cuts.map(({ id, entrants, kept }) => ({ id, entrants, kept: kept.toSorted((a, b) => a - b) }));
const asVersion1 = (events: RunEvent[]) => events.map((event) => ({ ...event, cuts: undefined }));

test.each([
  { strategy: 'beam', options: { width: 3 } },
  { strategy: 'beam', options: { width: 2, ties: 'vote', checks: false } },
  { strategy: 'beam', options: { maxDepth: 2 } },
  { strategy: 'greedy' },
  { strategy: 'backtrack', options: { maxIterations: 8 } },
])('the cuts that %j records are those that its marks alone give', async (spec) => {
  const { workspace, id, tree } = await played({ ...game, ...spec });
  const recorded = [...tree().cuts.values()];
  expect(recorded.length).toBeGreaterThan(0);
  const old = fold(asVersion1(workspace.log(id).events));
  expect(outcomes(cutsOf(old))).toEqual(outcomes(cutsOf(tree())));
  expect(cutsOf(tree())).toHaveLength(recorded.length);
});

test('a person’s score makes the cut again, and the record follows', async () => {
  const run = await played({ ...game, input: '1 1 1 7', strategy: 'greedy' });
  const loser = run.tree().thoughts.find((it) => it.depth === 1 && it.mark?.mark === 'pruned');
  run.workspace.command(run.id, { type: 'rescore', node: loser.id, score: 1 });
  await run.resume();
  const cuts = cutsOf(run.tree());
  expect(cuts[0]).toMatchObject({ kept: [loser.id], userScores: [[loser.id, 1]] });
  for (const { entrants, kept } of cuts) {
    expect(entrants.filter((id) => !isCut(run.tree().thoughts[id]))).toEqual(kept);
  }
});

test.each(['beam', 'dfs', 'deepening', 'backtrack'])(
  'unedited, %s records each thought in one cut, once',
  async (strategy) => {
    const { workspace, id } = await played({ ...game, input: '1 1 1 7', strategy });
    const entrants = workspace
      .log(id)
      .events.flatMap((event) => (event.type === 'step' ? (event.cuts ?? []) : []))
      .flatMap((cut) => cut.entrants);
    expect(entrants.length).toBeGreaterThan(0);
    expect(new Set(entrants).size).toBe(entrants.length);
  },
);

test.each(['best-first', 'mcts'])(
  '%s prunes nothing by score, and has no cuts',
  async (strategy) => {
    const { tree } = await played({ ...game, strategy });
    expect(cutsOf(tree())).toEqual([]);
  },
);
