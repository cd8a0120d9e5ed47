import { InputError, say } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { allLanded } from '@/lib/runner';
import { shelf, type Shelf } from '../documents';
import type { Asker } from '../grading/asker';
import { casesAmong, type Case } from '../grading/cases';
import { forEachRun, leftOut } from '../grading/each-run';
import { estimate, type Estimate } from '../grading/estimate';
import { judgeCases, planJudge } from '../grading/judge';
import { PaidJobs } from '../grading/paid-jobs';
import type { Studies } from '../studies';
import { CHANGES, compare, summarise, type Change, type Rescored } from './comparison';
import type { Experiment, Target } from './experiment';
import { freezeEach, readRequest, type Setup } from './setup';

/** Tries other evaluators on recorded candidates. The runs themselves are only ever read. */
export class Experiments extends PaidJobs<Experiment> {
  private readonly targets: Shelf<Target[]>;
  private readonly rescored: Shelf<Rescored[]>;

  constructor(
    workspace: Workspace,
    private readonly studies: Studies,
  ) {
    super(workspace, 'experiment', say('experiment', '实验'));
    this.targets = shelf(workspace.store, 'experiment-targets');
    this.rescored = shelf(workspace.store, 'experiment-thoughts');
  }

  /** What an experiment would ask and cost. It makes no call. */
  async estimate(given: unknown, defaultModel: string): Promise<Estimate> {
    return this.estimateOf(await readRequest(given, this.workspace, this.studies, defaultModel));
  }

  async create(given: unknown, defaultModel: string): Promise<Experiment> {
    const setup = await readRequest(given, this.workspace, this.studies, defaultModel);
    const { targets, trial, ...subject } = setup;
    const fields = { ...subject, ...trial, estimate: await this.estimateOf(setup) };
    return this.start(fields, (id) => this.targets.put(id, targets));
  }

  thoughts(id: string, change: Change): Rescored[] {
    const thoughts = (this.rescored.get(this.get(id).id) ?? []).filter(CHANGES[change]);
    return thoughts.sort((a, b) => Number(b.atTheLoss) - Number(a.atTheLoss));
  }

  protected forget(id: string): void {
    this.targets.delete(id);
    this.rescored.delete(id);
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
      const [frozen] = freezeEach(workspace, [target]);
      const plan = planJudge(frozen.tree.spec, { evaluator, model }, workspace.environment);
      const levels = frozen.contests.map(async (contest) => {
        const cases = casesAmong(frozen.tree, contest.rivals);
        const judged = await judgeCases(cases, { asker, plan, dropped, onJudged });
        return compare(frozen, contest, judged);
      });
      return (await allLanded(levels)).flat();
    });
    const thoughts = runs.flat();
    this.rescored.put(id, thoughts);
    return { result: summarise(thoughts), notice: leftOut(workspace.store, targets) };
  }

  private async estimateOf({ targets, trial }: Setup): Promise<Estimate> {
    const found = await estimate(this.casesOf(targets), trial, this.workspace);
    if (found.thoughts > 0) return found;
    throw new InputError(
      say('There is no legal step here to score again.', '这里没有可以重新评分的合法步骤。'),
    );
  }

  private *casesOf(targets: Target[]): Generator<Case[]> {
    for (const { tree, contests } of freezeEach(this.workspace, targets)) {
      yield contests.flatMap(({ rivals }) => casesAmong(tree, rivals));
    }
  }
}
