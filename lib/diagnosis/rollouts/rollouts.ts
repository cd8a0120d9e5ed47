import { joinPhrases, MEASURES, say, type Phrase, type Work } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { documentsOf, type Documents } from '../documents';
import type { RunRecord } from '../examine';
import type { Asker } from '../grading/asker';
import { forEachRun, leftOut } from '../grading/each-run';
import { PaidJobs } from '../grading/paid-jobs';
import { rolloutsOf } from '../labels';
import type { RunCache } from '../run-cache';
import { continuationOf } from './continuation';
import { alongTrace, intoCause } from './inquiry';
import type { RolloutJob, RolloutResult, RolloutTarget } from './job';
import {
  addSet,
  forgetReplies,
  setsOf,
  takeBack,
  tallyOf,
  type RolloutSet,
  type RunRollouts,
} from './replies';
import { rollOut } from './roll-out';
import { describeOneRun, describeRivals, describeRuns, describeTally } from './sentences';
import { examineFor, readRolloutRequest, type RolloutSetup } from './setup';

interface RunResult {
  run: RolloutResult['runs'][number];
  /** The job's own, in the order tried. */
  sets: RolloutSet[];
  notice?: Phrase;
}

/** "Find out": continues thoughts to learn whether they were viable. Runs are only ever read. */
export class Rollouts extends PaidJobs<RolloutJob> {
  private readonly targets: Documents<RolloutTarget[]>;

  constructor(
    workspace: Workspace,
    private readonly diagnoses: RunCache<RunRecord>,
  ) {
    super(workspace, 'rollouts', say('rollout job', '推演任务'));
    this.targets = documentsOf(workspace.store, 'rollout-targets');
  }

  /** What it would ask and cost. It makes no call. */
  plan(given: unknown, work?: Work): Promise<RolloutSetup> {
    return readRolloutRequest(given, this.workspace, (batch) => this.diagnoses.of(batch, work));
  }

  async create(given: unknown): Promise<RolloutJob> {
    return this.begin(await this.plan(given));
  }

  /** Asking for what is already under way, or paused, goes on with that job under the new caps. */
  begin({ targets, ...setup }: RolloutSetup): RolloutJob {
    const jobs = this.list({});
    const unfinished = jobs.find((it) => !it.result && askedOf(it) === askedOf(setup));
    if (unfinished) {
      const budget = Object.fromEntries(MEASURES.map((it) => [it, setup.budget[it] ?? null]));
      return this.command(unfinished.id, { type: 'resume', budget });
    }
    const round = jobs.reduce((last, it) => Math.max(last, it.round), 0) + 1;
    // Another job's replies would be counted twice.
    return this.start({ ...setup, round, fresh: true }, (id) => this.targets.put(id, targets));
  }

  /** A run's counts with the replies behind them, for all of its thoughts or for one. */
  of(run: string, node?: number, replies = true): RunRollouts {
    const { store } = this.workspace;
    const isAsked = (id: number): boolean => node === undefined || id === node;
    const counts = Object.entries(rolloutsOf(store, this.workspace.get(run).id));
    return {
      counts: Object.fromEntries(counts.filter(([id]) => isAsked(Number(id)))),
      sets: replies ? setsOf(store, run).filter((it) => isAsked(it.node)) : [],
    };
  }

  /** Deletes what was kept about a run that is gone. */
  async forgetRun(run: string): Promise<void> {
    await this.deleteAll({ run });
    forgetReplies(this.workspace.store, run);
  }

  protected forget(id: string): void {
    for (const { run } of this.targets.get(id) ?? []) takeBack(this.workspace.store, run, id);
    this.targets.delete(id);
  }

  protected async work(
    job: RolloutJob,
    asker: Asker,
    onProgress: (done: number) => void,
  ): Promise<Partial<RolloutJob>> {
    const { workspace } = this;
    const targets = this.targets.get(job.id) ?? [];
    let done = 0;
    const results = await forEachRun({ workspace, asker }, targets, async (target, deleted) => {
      const result = await this.workOn(target, job, asker, deleted, () => onProgress(done));
      onProgress((done += 1));
      return result;
    });
    const sets = results.flatMap((it) => it.sets);
    const figures = { ...tallyOf(sets), thoughts: sets.length, runs: results.map((it) => it.run) };
    const result = { ...figures, headline: headlineOf(job, figures, sets) };
    const notice = job.node === undefined ? results.find((it) => it.notice)?.notice : undefined;
    return { result, notice: leftOut(workspace.store, targets) ?? notice ?? null };
  }

  private async workOn(
    target: RolloutTarget,
    job: RolloutJob,
    asker: Asker,
    dropped: AbortSignal,
    onTried: () => void,
  ): Promise<RunResult> {
    const { workspace } = this;
    const { run, most } = target;
    const sets = setsOf(workspace.store, run).filter((it) => it.job === job.id);
    const continuation = await continuationOf(
      examineFor(workspace, target, job),
      job,
      workspace.environment,
    );
    const { plan, tree, isTrace } = continuation;
    const inquiry = isTrace
      ? alongTrace(workspace.store, run, continuation, job)
      : intoCause(workspace, target, job);

    while (sets.length < most) {
      const node = inquiry.next(sets);
      if (node === undefined) break;
      const pass = sets.filter((it) => it.node === node).length;
      const made = await asker.within({ plan, tree, dropped }, (context) =>
        rollOut(continuation, context, tree.thoughts[node], { ...job, pass }),
      );
      const set = { job: job.id, node, model: plan.spec.model, ...made };
      addSet(workspace.store, run, set);
      sets.push(set);
      onTried();
    }
    const { notice, ...found } = inquiry.result(sets);
    return { run: { run, ...found }, sets, notice };
  }
}

function askedOf({
  batch,
  run,
  node,
  through,
  model,
  samples,
  maxTokens,
}: Omit<RolloutSetup, 'targets'>): string {
  return JSON.stringify([batch, run, node, through, model, samples, maxTokens]);
}

function headlineOf(
  { run, node }: RolloutJob,
  figures: Omit<RolloutResult, 'headline'>,
  sets: RolloutSet[],
): Phrase {
  if (run === null || figures.runs.length === 0) return describeRuns(figures);
  if (node === undefined) return describeOneRun(figures);
  const [own, ...rivals] = sets.map((set) => tallyOf([set]));
  return joinPhrases(describeTally(own), ...describeRivals(rivals));
}
