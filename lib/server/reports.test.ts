import { expect, test, vi } from 'vitest';
import { gradeQuerySchema, setLabel } from '@/lib/diagnosis';
import { addRollouts } from '@/lib/diagnosis/labels';
import { LABELLED } from '@/lib/formats/testing/samples';
import { readImport } from '@/lib/formats/node';
import { openTestHost } from './testing/open-test-host';

async function withBatch() {
  const host = openTestHost();
  const rows = ['4 6', '1 1', '2 3'].map((input) => ({ input }));
  const spec = { task: 'game24', options: { width: 1 } };
  const { id: batch } = host.batches.create({ name: 'Hands', spec, rows });
  await host.batches.settled(batch);
  return { host, batch, runs: host.workspace.list(batch).map(({ id }) => id) };
}

function withLabelledSteps() {
  const host = openTestHost();
  const { logs } = readImport(Buffer.from(JSON.stringify(LABELLED)), 'steps.json');
  return { host, ...host.workspace.import('Steps', logs) };
}

function counting(host) {
  const run = vi.fn(host.workers.run.bind(host.workers));
  host.workers.run = run;
  return run;
}

const reply = async (host, name, input) => (await host.reports.onBatch(name, input, {})).json();

test('a report is made once, and again after any change, whoever makes it', async () => {
  const { host, batch, runs } = withLabelledSteps();
  const other = openTestHost({ cwd: host.dataDir });
  const made = counting(host);
  const changes = [
    () => setLabel(host.workspace, runs[0], { node: 1, label: 'bad' }),
    () => setLabel(other.workspace, runs[0], { node: 1, label: null }),
    () => addRollouts(other.workspace.store, runs[0], 1, { right: 3, total: 4, model: 'm' }),
    () => other.workspace.delete(runs[0]),
  ];
  let last = await reply(host, 'diagnosis', { batch });
  for (const change of changes) {
    await change();
    made.mockClear();
    const report = await reply(host, 'diagnosis', { batch });
    expect(report).not.toEqual(last);
    expect(report).toEqual(JSON.parse(JSON.stringify(await other.analysis.diagnose(batch))));
    expect(await reply(host, 'diagnosis', { batch })).toEqual(report);
    expect(made).toHaveBeenCalledOnce();
    last = report;
  }
  await other.batches.delete(batch);
  await expect(reply(host, 'diagnosis', { batch })).rejects.toThrow('There is no batch');
});

test('a kept grade goes with its grading', async () => {
  const { host, batch } = withLabelledSteps();
  const { gradings } = host.analysis;
  const { id } = await gradings.create({ batch, evaluator: { kind: 'none' } }, 'practice');
  await gradings.settled(id);
  const input = { batch, query: gradeQuerySchema.parse({ judge: id }) };
  expect((await reply(host, 'grade', input)).cases).toBeGreaterThan(0);
  await gradings.delete(id);
  await expect(reply(host, 'grade', input)).rejects.toThrow('There is no grading');
});

test('outcomes give the report’s failures a stretch at a time, and first', async () => {
  const { host, batch } = await withBatch();
  const { failures } = await reply(host, 'diagnosis', { batch });
  const { total, runs } = await reply(host, 'outcomes', { batch, limit: failures.length });
  expect(failures.length).toBeGreaterThan(0);
  expect([total, runs.map(({ failure }) => failure)]).toEqual([3, failures]);
  const brief = await reply(host, 'diagnosis', { batch, failures: 0 });
  expect([brief.failures, brief.causes[0].total]).toEqual([[], failures.length]);
});

test('a cancelled report is not kept, and a cancelled replay leaves no batch', async () => {
  const { host, batch } = await withBatch();
  const cancelledAt = (stage) => {
    const stopping = new AbortController();
    const onProgress = (it) => it.stage.en === stage && it.done === 1 && stopping.abort();
    return { signal: stopping.signal, onProgress };
  };
  const report = host.reports.onBatch('diagnosis', { batch }, cancelledAt('Examining the runs'));
  await expect(report).rejects.toThrow('cancelled');
  expect((await reply(host, 'diagnosis', { batch })).runs).toBe(3);

  const replay = host.workers.run(
    'replay',
    { batch, settings: {} },
    cancelledAt('Searching again'),
  );
  await expect(replay).rejects.toThrow('cancelled');
  expect([host.batches.list().length, host.workspace.list().length]).toEqual([1, 3]);
});
