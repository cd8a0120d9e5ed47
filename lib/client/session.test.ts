import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { fold, viewOf } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { localBackend } from './local-backend';
import { isPlaying } from './run-state';
import { Session } from './session';

const SPEC = { task: 'game24', input: '4 5 6 10' };
let workspace;
let closers;

beforeEach(() => {
  vi.stubGlobal('requestAnimationFrame', (draw) => setTimeout(draw));
  vi.stubGlobal('cancelAnimationFrame', clearTimeout);
  workspace = new Workspace();
  closers = [];
});

afterEach(async () => {
  for (const close of closers) close();
  await workspace.close();
  vi.unstubAllGlobals();
});

async function open(run, options = {}) {
  const session = new Session({ backend: localBackend(workspace), runId: run.id, ...options });
  closers.push(session.open());
  const state = session.store.getState;
  const until = (holds) => vi.waitUntil(() => holds(state()), { interval: 2, timeout: 20_000 });
  await until(({ run, failure }) => run ?? failure);
  return { session, state, until };
}

test('the tree at any moment, in any order, equals a fresh fold', async () => {
  const run = await workspace.run(SPEC);
  const { session, state, until } = await open(run);
  for (const at of [20, 21, 3, run.seq, 1, 40]) {
    session.seek(at);
    await until(({ tree }) => tree.seq === at);
    expect(viewOf(state().tree)).toEqual(viewOf(fold(workspace.store.read(run.id), at)));
    expect(state().whole.seq).toBe(run.seq);
  }
});

test('a step in the past stops where a live step stopped, both ways', async () => {
  const { session, state, until } = await open(workspace.create({ ...SPEC, paused: true }));
  const stops = [1];
  while (stops.length < 5) {
    session.step();
    await until(({ head, asked }) => head > stops.at(-1) && asked === null);
    stops.push(state().head);
  }
  const move = (how) => () => {
    session[how]();
    return state().at;
  };
  expect(stops.slice(1).map(move('back'))).toEqual(stops.slice(0, -1).reverse());
  expect(stops.slice(1).map(move('step'))).toEqual(stops.slice(1));
  expect(workspace.get(session.runId).seq).toBe(stops.at(-1));
});

test('Pause shows at once, before the run has answered', async () => {
  const run = workspace.create({ ...SPEC, paused: true });
  const { session, state, until } = await open(run, { autoplay: true });
  await until(({ run }) => run.status === 'running');
  session.pause();
  expect(isPlaying(state())).toBe(false);
  await until(({ run }) => run.status === 'paused');
  expect(state().run.outcome).toBeNull();
});

test('Play from the past replays, and then carries the run on', async () => {
  const run = workspace.create({ ...SPEC, paused: true });
  workspace.command(run.id, { type: 'step' });
  await workspace.settled(run.id);
  const { session, until } = await open(run, { at: 1, speed: Infinity });
  session.play();
  await until(({ tree }) => tree.end);
  expect(workspace.get(run.id).outcome).toBe('solved');
});

test('an edit in the past goes to a fork, which the session then follows', async () => {
  const run = await workspace.run(SPEC);
  const onFork = vi.fn();
  const { session, state, until } = await open(run, { at: 4, onFork });
  await session.edit({ type: 'prune', node: 1 });
  await until(({ tree }) => tree.seq === 5);
  expect(onFork.mock.calls).toMatchObject([
    [{ id: session.runId, forkOf: { run: run.id, at: 4 } }],
  ]);
  expect(viewOf(state().tree).thoughts[1].status).toBe('pruned');
  expect(state().ticks).toEqual([{ seq: 5, kind: 'edit' }]);
  expect(workspace.get(run.id).seq).toBe(run.seq);
});

test('an edit that is refused says why, and leaves no fork behind', async () => {
  const run = await workspace.run(SPEC);
  const { session, state } = await open(run, { at: 4 });
  expect(await session.edit({ type: 'prune', node: 0 })).toBe(false);
  expect(state().message.phrase.en).toContain('cannot be pruned');
  expect(workspace.list()).toHaveLength(1);
});

test('a read-only view replays, and never moves the run', async () => {
  const run = workspace.create({ ...SPEC, paused: true });
  const { session, until } = await open(run, { readOnly: true });
  session.step();
  session.play();
  await until(({ replaying }) => !replaying);
  expect((await workspace.settled(run.id)).seq).toBe(1);
});

test('a missing run, moment or thought is named', async () => {
  expect((await open({ id: 'nope' })).state().failure.message).toContain('"nope"');
  const run = await workspace.run(SPEC);
  const late = (await open(run, { at: 9999 })).state();
  expect(late).toMatchObject({ at: run.seq, following: true });
  expect(late.message.phrase.en).toContain('event 9999');
  expect((await open(run, { node: 9999 })).state().selected).toBeNull();
});

test('an edit sent again before its answer acts once, and after it acts again', async () => {
  const run = workspace.create({ ...SPEC, paused: true });
  const { session } = await open(run);
  const add = () => session.edit({ type: 'add', node: 0, text: '4 + 5 = 9' });
  await Promise.all([add(), add()]);
  expect(workspace.get(run.id).thoughts).toBe(2);
  await add();
  expect(workspace.get(run.id).thoughts).toBe(3);
});

test('an offer that needs a deeper limit goes to a fork', async () => {
  const run = await workspace.run({ ...SPEC, strategy: 'dfs', options: { maxDepth: 1 } });
  const { session, state, until } = await open(run);
  await session.edit({ type: 'rescore', node: 1, score: 1 });
  await until(({ tree }) => tree.effect);
  await session.accept(state().tree.effect.offer);
  expect(workspace.get(session.runId)).toMatchObject({
    forkOf: { run: run.id },
    effect: { node: 1, fate: 'next' },
  });
});
