import { expect, it } from 'vitest';
import { listBatches, listRuns } from './list-handlers';
import { openTestHost } from './testing/open-test-host';

function library() {
  const host = openTestHost();
  const spec = { task: 'game24', paused: true };
  const batchOf = (name, ...inputs) =>
    host.batches.create({ name, spec, rows: inputs.map((input) => ({ input })) });
  const names = (list) => async (query) =>
    (await list({ host, query: new URLSearchParams(query) })).map(({ name }) => name);
  return { host, spec, batchOf, runs: names(listRuns), batches: names(listBatches) };
}

it('gives the start of a list: the newest runs and batches, and the first runs of a batch', async () => {
  const { host, spec, batchOf, runs, batches } = library();
  for (const name of ['a', 'b']) host.workspace.create({ ...spec, input: '4 6', name });
  const { id } = await batchOf('Monday', '3 8', '2 12');
  await batchOf('Tuesday', '1 24');
  expect(await runs('')).toEqual(['1 24', '2 12', '3 8', 'b', 'a']);
  expect(await runs('batch=none&limit=1')).toEqual(['b']);
  expect(await runs(`batch=${id}&limit=1`)).toEqual(['3 8']);
  expect(await batches('limit=1')).toEqual(['Tuesday']);
  await expect(runs('batch=gone')).rejects.toThrow('There is no batch');
});

it('finds batches by their own row or by a run of theirs, and follows every change', async () => {
  const { host, batchOf, runs, batches } = library();
  const { id } = await batchOf('Monday', '3 8', '2 12');
  await batchOf('Tuesday', '1 24');
  expect(await batches('search=monday')).toEqual(['Monday']);
  expect(await batches('search=批次&limit=1')).toEqual(['Tuesday']);
  expect(await batches('search=100%25')).toEqual([]);

  const [first] = host.workspace.list(id);
  host.workspace.rename(first.id, '100% Ｓure');
  expect(await batches('search=100%25')).toEqual(['Monday']);
  expect(await runs(`batch=${id}&search=sure`)).toEqual(['100% Ｓure']);
  expect(await runs(`search=${first.id}`)).toEqual(['100% Ｓure']);
  expect(await runs('batch=none&search=sure')).toEqual([]);
  await host.workspace.delete(first.id);
  expect([await runs('search=sure'), host.batches.get(id).runs]).toEqual([[], 1]);
});

it('finds a run by its date where the person is', async () => {
  const { host, spec, runs } = library();
  const run = host.workspace.create({ ...spec, input: '4 6' });
  host.workspace.store.putRun({ ...run, createdAt: Date.UTC(2020, 2, 4, 20) });
  expect(await runs('search=Mar 5, 2020&timeZone=Asia/Shanghai')).toEqual(['4 6']);
  expect(await runs('search=Mar 5, 2020&timeZone=UTC')).toEqual([]);
  await expect(runs('search=a&timeZone=Mars')).rejects.toThrow('timeZone: expected a time zone');
});
