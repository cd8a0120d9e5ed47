import { expect, test } from 'vitest';
import type { Share } from './evaluator-report';
import { setLabel } from './labels';
import { aucInterval } from './statistics';
import { openAnalysis } from './testing/open-analysis';
import { loggedRun } from './testing/search-log';

async function reportOn(log?: unknown) {
  const opened = openAnalysis();
  const imported = opened.importLog(log);
  return { ...opened, ...imported, report: await opened.analysis.diagnose(imported.batch) };
}

test('each failure of a log has its cause, its depth and its thought', async () => {
  const { report } = await reportOn();
  expect(report).toMatchObject({ runs: 7, solved: 1 });
  expect(report.failures.map((it) => `${it.label} ${it.cause} ${it.depth} #${it.node}`)).toEqual([
    '2 evaluator 1 #2',
    '3 tie 1 #2',
    '4 generator 1 #0',
    '5 format 1 #0',
    '6 answer 4 #5',
    '7 unsolvable 0 #0',
  ]);
  expect(report.failures[0].why.en).toBe(
    'The only viable thought at depth 1, “4 × 7 = 28”, scored 0.003 against a cut of 3 on the log’s own scale (<0.001 against 0.05 on the canvas).',
  );
});

test('the moment of a loss is the event that pruned the thought', async () => {
  const { report, workspace } = await reportOn();
  const [{ run, seq, node }] = report.failures;
  expect(workspace.tree(run, seq - 1).thoughts[node].mark).toBeNull();
  expect(workspace.tree(run, seq).thoughts[node].mark?.mark).toBe('pruned');
});

test('lines that are not steps are counted, with the places that they took', async () => {
  const { report } = await reportOn();
  expect(report.candidates.notSteps.count).toBe(2);
  expect(report.beam?.notSteps).toMatchObject({ count: 1, total: 14 });
});

test('a repeated path counts once, and a step beneath an illegal one not at all', async () => {
  const { report } = await reportOn([
    loggedRun(1, '4 7 9 13', [
      ['4 * 7 = 28 (left: 9 13 28)', 3],
      ['4 * 7 = 28 (left: 9 13 28)', 0],
      ['4 + 7 = 11 (left: 9 11 13)', 0.003],
      ['9 - 7 = 2 (left: 2 4 8)', 60, [['2 + 4 = 6 (left: 6 8)', 3, []]]],
    ]),
  ]);
  expect(report.evaluator.byDepth).toMatchObject([{ depth: 1, scored: 2, viable: 1, auc: 1 }]);
});

test('a beam drawn at random may lose a viable thought to a lower score', async () => {
  const { report } = await reportOn([
    loggedRun(1, '4 7 9 13', [
      ['4 * 7 = 28 (left: 9 13 28)', 22],
      ['4 + 7 = 11 (left: 9 11 13)', 3, []],
    ]),
  ]);
  expect(report.failures[0].why.en).toMatch(/scored 22.*lost its place to a thought that scored 3/);
});

test('what a log does not record is null, not zero', async () => {
  const { report } = await reportOn();
  expect(report.evaluator.samples).toBeNull();
  expect(report.cost).toEqual({
    total: { calls: null, inputTokens: null, outputTokens: null, cost: null },
    byRole: null,
  });
});

test('every bar and cell opens as many thoughts as it counts', async () => {
  const { report, analysis, batch } = await reportOn();
  const { candidates, beam, survival, evaluator, ties } = report;
  const shares = [
    ...Object.values({ ...candidates, total: undefined }),
    ...Object.values({ ...beam, places: undefined }),
    ...survival.map(({ kept }) => kept),
    ...evaluator.calibration.map(({ viable }) => viable),
    ...evaluator.byDepth.flatMap(({ scores }) => scores.flatMap((it) => [it.viable, it.dead])),
    ties?.viable,
  ].filter(Boolean) as Share[];
  expect(shares.length).toBeGreaterThan(40);
  for (const { count, thoughts } of shares) {
    expect(await analysis.thoughts(batch, thoughts)).toHaveLength(count);
  }
});

test('a batch of our own has its samples, its ignored lines and its cost by role', async () => {
  const { analysis, runBatch } = openAnalysis();
  const specs = ['4 5 6 10', '4 7 9 13'].map((input) => ({
    task: 'game24',
    input,
    practice: { unreadable: 10 },
  }));
  const { batch, runs } = await runBatch(...specs);
  const { evaluator, cost, simulated } = await analysis.diagnose(batch);
  expect(simulated).toBe(true);
  expect(evaluator.samples?.unreadable.count).toBeGreaterThan(0);
  expect(cost.byRole?.map(({ role }) => role)).toEqual(['proposer', 'evaluator']);
  expect(cost.total.calls).toBe(runs[0].usage.calls + runs[1].usage.calls);
});

test('without an oracle the report waits for labels, then uses them and counts them', async () => {
  const { analysis, workspace, batch, runs, report } = await reportOn([
    { id: 'a', parent: null, text: 'Name the cafe' },
    { id: 'b', parent: 'a', text: 'Bean There', score: 0.2 },
    { id: 'c', parent: 'a', text: 'Cafe 1', score: 0.9 },
  ]);
  expect(report).toMatchObject({ failures: [], truth: { labelled: 0, unknown: 2 } });
  setLabel(workspace, runs[0], { node: 1, label: 'good' });
  setLabel(workspace, runs[0], { node: 2, label: 'bad' });
  expect(await analysis.diagnose(batch)).toMatchObject({
    truth: { labelled: 2, unknown: 0 },
    evaluator: { byDepth: [{ depth: 1, scored: 2, viable: 1, auc: 0 }] },
  });
  expect(() => setLabel(workspace, runs[0], { node: 9, label: 'bad' })).toThrow(/from 1 to 2/);
});

test('a label does not overrule the oracle', async () => {
  const { analysis, workspace, runs } = await reportOn();
  setLabel(workspace, runs[1], { node: 2, label: 'bad' });
  expect(analysis.diagnoseRun(runs[1])).toMatchObject({
    labels: {},
    finding: { cause: 'evaluator' },
  });
});

test('an AUC’s interval counts problems, where their thoughts only repeat each other', async () => {
  const { analysis, workspace, importLog } = openAnalysis();
  const problems = Array.from({ length: 10 }, (_, problem) => [
    { id: 'root', parent: null, text: `Problem ${problem}` },
    ...Array.from({ length: 20 }, (_, i) => {
      const ranksHigh = i % 2 === (problem < 7 ? 0 : 1);
      return { id: i, parent: 'root', text: `Step ${i}`, score: ranksHigh ? 0.9 : 0.1 };
    }),
  ]);
  const logs = problems.map((rows) => workspace.log(importLog(rows).runs[0]));
  const labels = Object.fromEntries(
    Array.from({ length: 20 }, (_, i) => [i + 1, i % 2 === 0 ? 'good' : 'bad'] as const),
  );
  const labelled = logs.map((log) => ({ ...log, annotations: { labels } }));
  const [level] = (await analysis.diagnose(workspace.import('all', labelled).batch)).evaluator
    .byDepth;
  expect(level).toMatchObject({ auc: expect.closeTo(0.7), problems: 10 });
  expect(aucInterval(0.7, 100, 100)[0]).toBeGreaterThan(0.6);
  expect(level.aucInterval?.[0]).toBeLessThan(0.5);
});
