import type { Work } from '@/lib/core';
import type { Change, Finish, GradeQuery, Listing, OutcomeQuery, Selection } from '@/lib/diagnosis';
import type { PickQuery } from '@/lib/diagnosis/selection';
import type { Merging } from '@/lib/diagnosis/trials/merge';
import type { TaskContext } from '@/lib/workers';
import { batchCsv } from '../batch-files';
import type { Host } from '../host';
import { thinkingOf, treeViewOf } from '../run-views';

interface Page {
  offset: number;
  limit: number;
}

type OnBatch<More = object> = { batch: string } & More;
type OnRun<More = object> = { run: string } & More;
/** A request for a paid job, which has yet to be checked. */
type Asking = { given: unknown; defaultModel: string };

/** All that is worked out from the store, and may take long. None of it writes. */
export const REPORTS = {
  async diagnosis(
    { analysis }: Host,
    { batch, failures }: OnBatch<{ failures?: number }>,
    work: Work,
  ) {
    const report = await analysis.diagnose(batch, work);
    return { ...report, failures: report.failures.slice(0, failures) };
  },
  outcomes: ({ analysis }: Host, { batch, ...query }: OnBatch<OutcomeQuery>, work: Work) =>
    analysis.outcomes(batch, query, work),
  thoughts: async (host: Host, it: OnBatch<{ selection: Selection; page: Page }>, work: Work) =>
    pageOf(await host.analysis.thoughts(it.batch, it.selection, work), it.page),
  picks: (host: Host, it: OnBatch<{ query: PickQuery; page: Page }>, work: Work) =>
    host.analysis.picks(it.batch, it.query, it.page, work),
  trials: (host: Host, it: OnBatch<{ task: string; merging: Merging }>, work: Work) =>
    host.analysis.trials(it.batch, it.task, it.merging, work),
  grade: (host: Host, it: OnBatch<{ query: GradeQuery }>, work: Work) =>
    host.analysis.grade(it.batch, it.query, work),
  hasRecordedScores: (host: Host, { batch }: OnBatch, work: Work) =>
    host.analysis.hasRecordedScores(batch, work),
  results: ({ batches }: Host, { batch }: OnBatch) => batches.results(batch),
  resultsCsv: (host: Host, { batch }: OnBatch) => batchCsv(host, batch),
  sweep: (host: Host, it: OnBatch<{ finish: Finish }>) =>
    host.analysis.sweeps.get(it.batch, it.finish),

  tree: ({ workspace }: Host, it: OnRun<{ at?: number; details: boolean }>) =>
    treeViewOf(workspace, it.run, it),
  thinking: ({ workspace }: Host, it: OnRun<{ at?: number; node: number }>) =>
    thinkingOf(workspace, it.run, it),
  runDiagnosis: ({ analysis }: Host, { run }: OnRun) => analysis.diagnoseRun(run),

  experiments: ({ analysis }: Host, subject: { batch?: string; run?: string }) =>
    analysis.experiments.list(subject),
  rescored: ({ analysis }: Host, it: { id: string; change: Change; page: Page }) =>
    pageOf(analysis.experiments.thoughts(it.id, it.change), it.page),

  experimentPlan: ({ analysis }: Host, it: Asking, work: Work) =>
    analysis.experiments.plan(it.given, it.defaultModel, work),
  gradingPlan: ({ analysis }: Host, it: Asking, work: Work) =>
    analysis.gradings.plan(it.given, it.defaultModel, work),
  rolloutsPlan: ({ analysis }: Host, it: Asking, work: Work) =>
    analysis.rollouts.plan(it.given, work),
} satisfies Record<string, (host: Host, input: never, work: Work) => unknown>;

export type ComputedReportName = keyof typeof REPORTS;
export type ReportInput<Name extends ComputedReportName> = Parameters<(typeof REPORTS)[Name]>[1];
export type ComputedReport<Name extends ComputedReportName> = Awaited<
  ReturnType<(typeof REPORTS)[Name]>
>;

export async function makeReport(
  { name, input, asJson }: { name: ComputedReportName; input: unknown; asJson: boolean },
  context: TaskContext,
): Promise<unknown> {
  const report = await REPORTS[name](await context.host(), input as never, context);
  return asJson ? new TextEncoder().encode(JSON.stringify(report)) : report;
}

function pageOf<T>(all: T[], { offset, limit }: Page): Listing<T> {
  return { total: all.length, thoughts: all.slice(offset, offset + limit) };
}
