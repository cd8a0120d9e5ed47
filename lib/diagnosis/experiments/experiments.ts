import { InputError, say, type Judgement, type Work } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { allLanded } from '@/lib/runner';
import { documentsOf, type Documents } from '../documents';
import type { RunRecord } from '../examine';
import type { Asker } from '../grading/asker';
import type { Case } from '../grading/cases';
import { forEachRun, leftOut } from '../grading/each-run';
import { COUNTING, estimate, type Estimate } from '../grading/estimate';
import { judgeCases, planJudge, type Judge } from '../grading/judge';
import { PaidJobs } from '../grading/paid-jobs';
import type { RunCache } from '../run-cache';
import { summariseExperiment } from './comparison';
import type { Experiment, ExperimentTarget } from './experiment';
import { casesOf } from './frozen';
import { LearnedSince } from './learned';
import { pickAgain } from './pick-again';
import { CHANGES, compare, type Change, type Rescored } from './rescored';
import { freezeTarget, readExperimentRequest, type ExperimentSetup } from './setup';

type ExperimentPlan = ExperimentSetup & { estimate: Estimate };

/** Tries other evaluators on recorded candidates. The runs themselves are only ever read. */
export class Experiments extends PaidJobs<Experiment> {
  private readonly targets: Documents<ExperimentTarget[]>;
  private readonly rescored: Documents<Rescored[]>;
  private readonly learned = new Map<string, LearnedSince>();

  constructor(
    workspace: Workspace,
    private readonly diagnoses: RunCache<RunRecord>,
  ) {
    super(workspace, 'experiment', say('experiment', '实验'));
    this.targets = documentsOf(workspace.store, 'experiment-targets');
    this.rescored = documentsOf(workspace.store, 'experiment-thoughts');
  }

  /** What an experiment would ask and cost. It makes no call. */
  async plan(given: unknown, defaultModel: string, work?: Work): Promise<ExperimentPlan> {
    const setup = await readExperimentRequest(
      given,
      this.workspace,
      this.diagnoses,
      defaultModel,
      work,
    );
    return { ...setup, estimate: await this.estimateOf(setup, work) };
  }

  async create(given: unknown, defaultModel: string): Promise<Experiment> {
    return this.begin(await this.plan(given, defaultModel));
  }

  begin({ targets, trial, estimate, ...subject }: ExperimentPlan): Experiment {
    const earlier = super.list(subject.batch ? { batch: subject.batch } : { run: targets[0].run });
    const number = earlier.reduce((most, it) => Math.max(most, it.number ?? 0), earlier.length) + 1;
    const fields = { ...subject, ...trial, estimate, number };
    return this.start(fields, (id) => this.targets.put(id, targets));
  }

  override get(id: string): Experiment {
    return this.asKnownNow(super.get(id));
  }

  override list(subject: { batch?: string; run?: string }): Experiment[] {
    return super.list(subject).map((experiment) => this.asKnownNow(experiment));
  }

  /** Without what was learned since, which takes a look at every run. */
  listAsStored(subject: { batch?: string; run?: string }): Experiment[] {
    return super.list(subject);
  }

  thoughts(id: string, change: Change): Rescored[] {
    const thoughts = this.learnedSince(super.get(id).id).thoughts().filter(CHANGES[change]);
    return thoughts.sort((a, b) => Number(b.atTheLoss) - Number(a.atTheLoss));
  }

  protected forget(id: string): void {
    this.targets.delete(id);
    this.rescored.delete(id);
    this.learned.delete(id);
  }

  protected async work(
    { id, evaluator, model }: Experiment,
    asker: Asker,
    onProgress: (done: number) => void,
  ): Promise<Partial<Experiment>> {
    const { workspace } = this;
    const targets = this.targets.get(id) ?? [];
    let done = 0;
    const onJudged = (count: number): void => onProgress((done += count));
    const runs = await forEachRun({ workspace, asker }, targets, async (target, dropped) => {
      const frozen = freezeTarget(workspace, target);
      const plan = planJudge(frozen.tree.spec, { evaluator, model }, workspace.environment);
      const levels = frozen.groups.map(async (group) => {
        const fresh = new Map<number, Judgement>();
        await allLanded(
          casesOf(frozen, group, { evaluator, model }).map(async ({ cases, round }) => {
            const judged = await judgeCases(cases, { asker, plan, round, dropped, onJudged });
            cases.forEach(({ step }, index) => fresh.set(step.id, judged[index]));
          }),
        );
        return compare(frozen, group, fresh);
      });
      return pickAgain(frozen, (await allLanded(levels)).flat());
    });
    const thoughts = runs.flat();
    this.rescored.put(id, thoughts);
    return { result: summariseExperiment(thoughts), notice: leftOut(workspace.store, targets) };
  }

  private async estimateOf({ targets, trial }: ExperimentSetup, work?: Work): Promise<Estimate> {
    const found = await estimate(this.casesByRun(targets, trial, work), trial, this.workspace);
    if (found.thoughts > 0) return found;
    throw new InputError(
      say('There is no legal step here to score again.', '这里没有可以重新评分的合法步骤。'),
    );
  }

  /** One tree at a time, so that a large batch need not fit in memory. */
  private *casesByRun(targets: ExperimentTarget[], judge: Judge, work?: Work): Generator<Case[]> {
    for (const [done, target] of targets.entries()) {
      work?.onProgress?.({ stage: COUNTING, done, total: targets.length });
      if (!this.workspace.store.getRun(target.run)) continue;
      const frozen = freezeTarget(this.workspace, target);
      yield frozen.groups
        .flatMap((group) => casesOf(frozen, group, judge))
        .flatMap(({ cases }) => cases);
    }
  }

  private asKnownNow(experiment: Experiment): Experiment {
    if (!experiment.result) return experiment;
    const learned = this.learnedSince(experiment.id);
    const notice = leftOut(this.workspace.store, learned.targets);
    return { ...experiment, result: learned.result(), notice };
  }

  private learnedSince(id: string): LearnedSince {
    const learned =
      this.learned.get(id) ??
      new LearnedSince(
        this.workspace,
        this.targets.get(id) ?? [],
        () => this.rescored.get(id) ?? [],
      );
    this.learned.set(id, learned);
    return learned;
  }
}
