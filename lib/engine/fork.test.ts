import { expect, test } from 'vitest';
import { viewOf } from '@/lib/core';
import { timeless } from '@/lib/strategies/testing/conformance';
import { Workspace } from './workspace';

async function solved(spec = {}) {
  const workspace = new Workspace();
  const run = await workspace.run({ task: 'game24', input: '4 5 6 10', ...spec });
  const play = (id) => {
    workspace.command(id, { type: 'resume' });
    return workspace.settled(id);
  };
  return { workspace, run, play };
}

test('a fork is paused at the moment named, and unchanged it ends as its parent did', async () => {
  const { workspace, run, play } = await solved();
  const fork = workspace.fork(run.id, { at: 8 });
  expect(fork).toMatchObject({ status: 'paused', seq: 8, forkOf: { run: run.id, at: 8 } });
  expect(viewOf(workspace.tree(fork.id))).toEqual(viewOf(workspace.tree(run.id, 8)));
  expect((await play(fork.id)).usage).toEqual(run.usage);
  expect(timeless(workspace.log(fork.id).events)).toEqual(timeless(workspace.log(run.id).events));
});

test('a fork of an ended run is paused, and outlives its parent', async () => {
  const { workspace, run, play } = await solved();
  const fork = workspace.fork(run.id, { at: run.seq });
  expect(fork).toMatchObject({ status: 'paused', outcome: null });
  await workspace.delete(run.id);
  const [key] = workspace.tree(fork.id).calls.keys();
  expect(workspace.call(fork.id, key).samples).toHaveLength(1);
  expect((await play(fork.id)).answer).toBe(run.answer);
});

test('a fork keeps the settings that it does not change', async () => {
  const { workspace, run } = await solved({
    options: { ties: 'keep-all' },
    evaluator: { samples: 2 },
  });
  const specOf = (changes) => workspace.tree(workspace.fork(run.id, changes).id).spec;
  expect(specOf({ options: { width: 2 } })).toMatchObject({
    options: { width: 2, ties: 'keep-all' },
    evaluator: { samples: 2 },
  });
  expect(specOf({ evaluator: { kind: 'oracle' } }).evaluator).toEqual({ kind: 'oracle' });
});

const SEARCHES = ['beam', 'greedy', 'dfs', 'backtrack', 'best-first', 'deepening', 'mcts'];

test.each(SEARCHES)('any search can go on from a tree that %s began', async (first) => {
  const { workspace, run, play } = await solved({ strategy: first, input: '4 7 9 13' });
  for (const strategy of SEARCHES) {
    const ended = await play(workspace.fork(run.id, { at: Math.ceil(run.seq / 2), strategy }).id);
    expect(ended, strategy).toMatchObject({ status: 'ended', strategy });
  }
});

test.each([
  [{ at: 0 }, /^at: /],
  [{ at: 9999 }, /^at: this run's events go from 1 to/],
  [{ input: '1 2 3 4' }, /^input: a fork keeps its problem/],
  [{ options: { width: -1 } }, /^options.width: /],
])('a fork with %o is refused, and nothing is stored', async (request, message) => {
  const { workspace, run } = await solved();
  expect(() => workspace.fork(run.id, request)).toThrow(message);
  expect(workspace.list()).toHaveLength(1);
});

test('forks are numbered, a fork’s own too, unless they are given a name', async () => {
  const { workspace, run } = await solved();
  const first = workspace.fork(run.id, { at: 3 });
  const others = [[run.id], [first.id], [run.id, 'Mine']].map(
    ([id, name]) => workspace.fork(id, { at: 3, name }).name,
  );
  expect([first.name, ...others]).toEqual([
    ...[1, 2, 3].map((n) => `Fork ${n} · ${run.name}`),
    'Mine',
  ]);
});
