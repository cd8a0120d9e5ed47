import { expect, test, vi } from 'vitest';
import { Fault, fold, say, viewOf } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { builtInModels } from '@/lib/models';
import { MemoryStore } from '@/lib/store/memory-store';
import { timeless } from '@/lib/strategies/testing/conformance';

const SPEC = { task: 'game24', input: '4 5 6 10', paused: true };

function opened(onCall = () => undefined, price = { input: 1, output: 1 }) {
  const store = new MemoryStore();
  const models = (name, run) => ({
    price,
    complete: (request, hooks) => (onCall(), builtInModels(name, run).complete(request, hooks)),
  });
  const workspace = new Workspace({ store, models });
  const { id } = workspace.create(SPEC);
  const play = () => (workspace.command(id, { type: 'resume' }), workspace.settled(id));
  return { store, workspace, id, play };
}

test('a burst of events is stored together, and gives the log that one at a time gives', async () => {
  const [free, followed] = [opened(), opened()];
  followed.workspace.subscribe(followed.id, () => undefined);
  const appends = [free, followed].map(({ store }) => vi.fn(store.append.bind(store)));
  [free.store.append, followed.store.append] = appends;
  const [{ seq }] = [await free.play(), await followed.play()];
  expect(appends[0].mock.calls.length).toBeLessThan(seq / 2);
  expect(appends[1]).toHaveBeenCalledTimes(seq - 1);
  expect(timeless(free.store.read(free.id))).toEqual(timeless(followed.store.read(followed.id)));
});

test('no call is sent before its step, its charge and all but the replies in flight are stored', async () => {
  const seen = [];
  const { store, id, play } = opened(() => {
    const { known, assumed } = store.getDocument('account', `run:${id}`);
    const { pending } = fold(store.read(id));
    seen.push({ pending, known: known.calls, assumed: assumed.calls, kept: store.listCalls(id) });
  });
  await play();
  for (const [earlier, { pending, known, assumed, kept }] of seen.entries()) {
    expect(pending).not.toBeNull();
    expect(known + assumed).toBeGreaterThan(earlier);
    expect([kept.length, assumed <= 8]).toEqual([known, true]);
  }
});

test('calls that are free and instant still keep to their budget', async () => {
  let calls = 0;
  const { store, workspace, id } = opened(() => calls++, null);
  workspace.command(id, { type: 'resume', budget: { calls: 21 } });
  expect(await workspace.settled(id)).toMatchObject({ outcome: 'budget', usage: { calls: 21 } });
  const { known, assumed } = store.getDocument('account', `run:${id}`);
  expect([calls, store.listCalls(id).length, known.calls]).toEqual([21, 21, 21]);
  expect(assumed).toEqual({ calls: 0, cost: 0, tokens: 0 });
});

test.each([1, 2, 3, 5, 8])('a store that fails from write %i on loses no reply', async (from) => {
  let calls = 0;
  const { store, workspace, id, play } = opened(() => calls++);
  const append = store.append.bind(store);
  let writes = 0;
  store.append = (...given) => {
    if (++writes >= from) throw new Fault(say('The disk is full.', '磁盘已满。'));
    append(...given);
  };
  expect(await play()).toMatchObject({ status: 'paused', notice: 'The disk is full.' });
  expect(viewOf(workspace.tree(id))).toEqual(viewOf(fold(store.read(id))));
  store.append = append;
  const whole = opened();
  const [run, expected] = [await play(), await whole.play()];
  expect([run.answer, run.usage, calls]).toEqual([
    expected.answer,
    expected.usage,
    run.usage.calls,
  ]);
  expect(timeless(store.read(id))).toEqual(timeless(whole.store.read(whole.id)));
});
