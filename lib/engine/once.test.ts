import { expect, it, onTestFinished, vi } from 'vitest';
import { localBackend } from '@/lib/client/local-backend';
import { SqliteStore } from '@/lib/store/sqlite-store';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { once, Workspace } from './index';

function open(folder = temporaryFolder()) {
  const store = new SqliteStore(folder);
  onTestFinished(() => store.close());
  return { store, folder };
}

it('acts once for a key: at the same time, from another process, and after a restart', async () => {
  const { store, folder } = open();
  const act = vi.fn(async () => ({ id: 'a' }));
  const stores = [store, store, open(folder).store];
  const results = await Promise.all(stores.map((each) => once(each, 'k', 'start', act)));
  store.close();
  results.push(await once(open(folder).store, 'k', 'start', act));
  expect(results).toEqual(Array(4).fill({ id: 'a' }));
  expect(act).toHaveBeenCalledTimes(1);
});

it('refuses a key that came with another request, and frees one whose request failed', async () => {
  const { store } = open();
  const refuse = () => Promise.reject(new Error('no'));
  await expect(once(store, 'k', 'a', refuse)).rejects.toThrow('no');
  expect(await once(store, 'k', 'b', () => 1)).toBe(1);
  await expect(once(store, 'k', 'a', () => 2)).rejects.toThrow('different request');
  await expect(once(store, '', 'a', () => 2)).rejects.toThrow('1 to 255');
});

it('says that it cannot tell when the process died during the first request', async () => {
  const { store, folder } = open();
  void once(store, 'k', 'a', () => new Promise(() => {}));
  store.close();
  await expect(once(open(folder).store, 'k', 'a', () => 1)).rejects.toThrow('may or may not');
});

it('forgets a key after a day', async () => {
  const { store } = open();
  await once(store, 'k', 'a', () => 1);
  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 25 * 3600_000);
  onTestFinished(() => now.mockRestore());
  expect(await once(store, 'k', 'a', () => 2)).toBe(2);
});

it('holds in the browser too, where a new key is a new step', async () => {
  const workspace = new Workspace();
  const backend = localBackend(workspace);
  const spec = { task: 'game24', input: '4 5 6 10', paused: true };
  const [{ id }] = await Promise.all([backend.create(spec, 'a'), backend.create(spec, 'a')]);
  for (const key of ['b', 'b', 'c']) await backend.command(id, { type: 'step' }, key);
  await workspace.settled(id);
  await Promise.all([backend.fork(id, {}, 'd'), backend.fork(id, {}, 'd')]);
  expect(workspace.list()).toHaveLength(2);
  expect(workspace.log(id).events.filter(({ type }) => type === 'step')).toHaveLength(2);
});

it('never lands a reply on the question after the one that it names', async () => {
  const workspace = new Workspace();
  const spec = { task: 'question', input: 'Why?', strategy: 'self-consistency', model: 'human' };
  const { id, waiting } = await workspace.run(spec);
  const reply = { type: 'reply', text: 'Answer: 1', call: waiting.call };
  workspace.command(id, reply);
  await workspace.settled(id);
  expect(() => workspace.command(id, reply)).toThrow('This reply was not used');
  expect(workspace.get(id).usage.calls).toBe(1);
});
