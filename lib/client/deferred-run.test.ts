import { expect, test } from 'vitest';
import { Workspace } from '@/lib/engine';
import { deferredRun } from './deferred-run';
import { localBackend } from './local-backend';

const SPEC = { task: 'game24', input: '4 5 6 10', strategy: 'cot' };

test('the server has no run until one is moved, and then one whose events all arrive once', async () => {
  const server = new Workspace();
  const { backend, id } = deferredRun(SPEC, localBackend(server));
  const heard = [];
  backend.follow(id, 0, { onMessage: (message) => 'live' in message || heard.push(message.seq) });
  await backend.command(id, { type: 'pause' });
  expect([server.list(), heard]).toEqual([[], [1]]);

  const [run] = await Promise.all([1, 2].map(() => backend.command(id, { type: 'resume' })));
  const { seq } = await server.settled(run.id);
  expect(server.list()).toHaveLength(1);
  expect(seq).toBeGreaterThan(1);
  expect(heard).toEqual(Array.from({ length: seq }, (_, index) => index + 1));
});

test('a model that the server refuses is reported at each try', async () => {
  const { backend, id } = deferredRun({ ...SPEC, model: 'no/such' }, localBackend(new Workspace()));
  for (const type of ['resume', 'step'])
    await expect(backend.command(id, { type })).rejects.toThrow('no/such');
});
