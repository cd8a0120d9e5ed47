import {
  clip,
  joinPhrases,
  say,
  USUAL_SCORING,
  validate,
  type Phrase,
  type Scoring,
  type Work,
} from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { documentsOf, type Documents } from '../documents';
import { RunCache } from '../run-cache';
import { taskOf } from '../truth';
import { askJudge, casesAt, type CaseToGrade, type Probed } from './ask-judge';
import { USUAL_CONCURRENCY, type Asker } from './asker';
import { assignmentsFor } from './assignments';
import { withStates } from './cases';
import { forEachRun, leftOut } from './each-run';
import { COUNTING, estimate, type Estimate } from './estimate';
import type { Scores } from './graded-run';
import {
  gradingRequestSchema,
  type Assignment,
  type Grading,
  type GradingRequest,
} from './grading';
import { joinScores, type ScoresRow } from './join-scores';
import { judgeFor, planJudge, type Judge } from './judge';
import { labelRun, type LabelledRun } from './labelled-run';
import { PaidJobs } from './paid-jobs';

interface Setup {
  request: GradingRequest;
  judge: Judge;
  assignments: Assignment[];
}

type GradingPlan = Setup & { estimate: Estimate };

/** Has judges score a batch's cases, and keeps what they said. */
export class Gradings extends PaidJobs<Grading> {
  readonly labelled: RunCache<LabelledRun>;
  private readonly assignments: Documents<Assignment[]>;

  constructor(workspace: Workspace) {
    super(workspace, 'grading', say('grading', '评测'));
    this.labelled = new RunCache(workspace, labelRun);
    this.assignments = documentsOf(workspace.store, 'grading-assignments');
  }

  /** What a grading would ask and cost. It makes no call. */
  async plan(given: unknown, defaultModel: string, work?: Work): Promise<GradingPlan> {
    const setup = await this.read(given, defaultModel, work);
    return { ...setup, estimate: await this.estimateOf(setup, work) };
  }

  async create(given: unknown, defaultModel: string): Promise<Grading> {
    return this.begin(await this.plan(given, defaultModel));
  }

  begin({ request, judge, assignments, estimate }: GradingPlan): Grading {
    const { batch, fresh, budget = {}, concurrency = USUAL_CONCURRENCY } = request;
    const fields = {
      ...{ batch, run: null, judge, fresh, budget, concurrency },
      name: request.name || this.nameFor(judge, batch),
      scoring: { ...USUAL_SCORING, ...request.scoring },
      estimate,
    };
    return this.start(fields, (id) => this.assignments.put(id, assignments));
  }

  /** Keeps scores that were given elsewhere, such as a reward model's. */
  async fromFile(
    batch: string,
    file: {
      name: string;
      rows: readonly ScoresRow[];
      warnings: Phrase[];
      scoring?: Partial<Scoring>;
    },
    work?: Work,
  ): Promise<Grading> {
    const { scores, notes } = joinScores(await this.labelled.of(batch, work), file.rows);
    const told = [...file.warnings, ...notes];
    const notice = told.length > 0 ? joinPhrases(...told) : null;
    const fields = {
      ...{ batch, run: null, name: clip(file.name, 200), judge: null, estimate: null },
      ...{ scoring: { ...USUAL_SCORING, ...file.scoring }, budget: {}, concurrency: 1 },
      ...{ notice, result: { runs: scores.size } },
    };
    return this.start(fields, (id) => {
      for (const [run, own] of scores) this.scoresOf(id).put(run, own);
    });
  }

  /** By run. */
  scoresOf(id: string): Documents<Scores & Probed> {
    return documentsOf(this.workspace.store, `grading-scores:${id}`);
  }

  /** A judge's reasons quote the run, so they go with it. */
  forgetRun(run: string): void {
    for (const { id } of this.list({})) this.scoresOf(id).delete(run);
  }

  protected forget(id: string): void {
    this.assignments.delete(id);
    this.scoresOf(id).clear();
  }

  protected async work(
    { id, judge }: Grading,
    asker: Asker,
    onProgress: (done: number) => void,
  ): Promise<Partial<Grading>> {
    const { workspace } = this;
    const assignments = this.assignments.get(id) ?? [];
    let done = 0;
    const onJudged = (count: number): void => onProgress((done += count));
    const runs = await forEachRun({ workspace, asker }, assignments, async (it, dropped) => {
      const cases = this.casesOf(it);
      const plan = planJudge(cases[0].tree.spec, judge as Judge, workspace.environment);
      this.scoresOf(id).put(it.run, await askJudge(cases, { asker, plan, dropped, onJudged }));
    });
    return { result: { runs: runs.length }, notice: leftOut(workspace.store, assignments) };
  }

  private async read(given: unknown, defaultModel: string, work?: Work): Promise<Setup> {
    const request = validate(gradingRequestSchema, given);
    const assignments = assignmentsFor(await this.labelled.of(request.batch, work), request);
    const judge = judgeFor(request.evaluator, this.workspace.get(assignments[0].run), {
      defaultModel,
      catalogue: this.workspace.environment.catalogue,
    });
    return { request, judge, assignments };
  }

  private estimateOf({ request, judge, assignments }: Setup, work?: Work): Promise<Estimate> {
    const { budget, fresh } = request;
    return estimate(
      this.eachRun(assignments, work),
      { ...judge, budget, fresh },
      this.workspace,
      askJudge,
    );
  }

  private *eachRun(assignments: Assignment[], work?: Work): Generator<CaseToGrade[]> {
    for (const [done, assignment] of assignments.entries()) {
      work?.onProgress?.({ stage: COUNTING, done, total: assignments.length });
      yield this.casesOf(assignment);
    }
  }

  private casesOf({ run, nodes, probed }: Assignment): CaseToGrade[] {
    const tree = this.workspace.tree(run);
    const task = taskOf(tree.spec, this.workspace.environment.catalogue);
    const cases = casesAt(withStates(tree, task), nodes);
    return cases.map((it) => ({ ...it, probed: probed.includes(it.step.id) }));
  }

  private nameFor({ evaluator, model }: Judge, batch: string): string {
    const { evaluators } = this.workspace.environment.catalogue;
    const asks = evaluators.find(({ id }) => id === evaluator.kind)?.asksModel;
    const name = asks ? `${evaluator.kind}, ${model}` : evaluator.kind;
    const taken = new Set(this.list({ batch }).map((it) => it.name));
    let number = 1;
    const numbered = (): string => (number === 1 ? name : `${name} (${number})`);
    while (taken.has(numbered())) number += 1;
    return numbered();
  }
}
