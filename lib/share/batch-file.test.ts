import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  agentTrials,
  correctedTrace,
  exported,
  imported,
  judgedSearch,
  openEmpty,
  openSender,
  reportsOn,
  unfinishedWork,
} from './testing/findings';

const FIXTURE = readFileSync(new URL('fixtures/batch-version-1.json', import.meta.url), 'utf8');

test.each(Object.entries({ judgedSearch, unfinishedWork, correctedTrace, agentTrials }))(
  'a batch gives the same reports where there is no provider, and starts nothing: %s',
  async (_, make) => {
    const [sender, receiver] = [openSender(), openEmpty()];
    const sent = await make(sender);
    const file = await exported(sender, sent);
    const { batch, runs, ...rest } = await imported(receiver, file);

    expect(await reportsOn(receiver, batch)).toEqual(await reportsOn(sender, sent));
    expect(rest).toEqual({ warnings: sender.batches.get(sent).warnings });
    expect(runs.map((id) => receiver.workspace.get(id).mode)).not.toContain('driven');
    expect(file).not.toContain(sender.dataDir);
  },
);

test('a file of version 1 opens whole, and a second copy shares nothing with the first', async () => {
  const host = openEmpty();
  const [first, second] = [await imported(host, FIXTURE), await imported(host, FIXTURE)];
  const reports = await reportsOn(host, second.batch);
  expect(reports).toMatchObject({
    diagnosis: { runs: 2, solved: 0, failures: [{ cause: 'evaluator' }, { cause: 'evaluator' }] },
    notes: { reports: { fix: 'One sentence mends it.' }, inRuns: [{ node: null }, { node: 1 }] },
    experiments: [{ status: 'ended', result: { runsRescued: 2 } }],
    gradings: [{ status: 'ended' }],
    rollouts: [{ status: 'ended' }],
  });
  expect(await reportsOn(host, first.batch)).toEqual(reports);

  await host.analysis.forget(first.batch, () => host.batches.delete(first.batch));
  expect(await reportsOn(host, second.batch)).toEqual(reports);
  expect(host.workspace.store.listDocuments('report-notes')).toHaveLength(2);
});

function changed(type: string, change: (record) => void) {
  const records = JSON.parse(FIXTURE);
  change(records.find((it) => it.type === type || it.format === type));
  return JSON.stringify(records);
}

test.each([
  ['cut off', FIXTURE.slice(0, -2000), /cut off|ends/],
  ['without a record', JSON.stringify(JSON.parse(FIXTURE).toSpliced(2, 1)), /written with \d+ rec/],
  ['without its end', JSON.stringify(JSON.parse(FIXTURE).slice(0, -1)), /last record is missing/],
  ['too new', changed('thoughtscope-batch', (it) => (it.version = 2)), /too new/],
  ['with a gap in a log', changed('run', (it) => it.events.splice(2, 1)), /record 2, Event 4/],
  [
    'with a wrong field',
    changed('grading', (it) => (it.job.scoring = 1)),
    /record \d+, job\.scoring: /,
  ],
  ['with a stray thought', changed('experiment', (it) => (it.thoughts[0].node = 99)), /thought 99/],
])('a file that is %s is refused whole, with the cause', async (_, file, cause) => {
  const host = openEmpty();
  await expect(imported(host, file)).rejects.toThrow(cause);
  const { store } = host.workspace;
  const kept = ['experiment', 'batch-plan', 'notes'].flatMap((it) => store.listDocuments(it));
  expect([...store.listBatches(), ...store.listRuns(), ...kept]).toEqual([]);
});
