import {
  clip,
  DEFAULT_BUDGET,
  InputError,
  say,
  validate,
  type Budget,
  type Catalogue,
  type Evaluator,
  type Run,
  type SpecInput,
} from '@/lib/core';
import { resolveSpec, type Workspace } from '@/lib/engine';
import type { Gradings } from '../grading/gradings';
import { byProblem } from '../grading/intervals';
import { deleteJournal } from '../grading/shared-journal';
import { allowanceFor, leastCalls, stepsPlanned, usualCalls } from './allowance';
import { describeTooFew } from './conclusion';
import { judgeExamples, firstOf } from './examples';
import { holderFor } from './grade-examples';
import {
  improvementOf,
  improveRequestSchema,
  type ImproveEstimate,
  type Improvement,
  type ImproveRequest,
} from './improvement';
import { gradeJudge, improvePerformers } from './performers';
import { prepare, type Preparation } from './prepare';
import { setupOf, TASK } from './setup';
import { improve, tune } from './strategy';
import { accuracyEvaluator, judgeTask } from './task';

/** Tokens of a rewriter's request and reply. */
const REWRITE = { input: 1500, output: 400 };

/** Searches for a better judge. Each is an ordinary run, of a task that only this can set up. */
export class Improvements {
  constructor(
    private readonly workspace: Workspace,
    private readonly gradings: Gradings,
  ) {
    workspace.environment.catalogue = withImproving(workspace);
  }

  async estimate(given: unknown, defaultModel: string): Promise<ImproveEstimate> {
    return (await this.plan(given, defaultModel)).estimate;
  }

  /** `onEstimate` hears the cost before the first call. */
  async create(
    given: unknown,
    defaultModel: string,
    onEstimate?: (estimate: ImproveEstimate) => void,
  ): Promise<Improvement> {
    const { spec, estimate, setup, examples } = await this.plan(given, defaultModel);
    onEstimate?.(estimate);
    judgeExamples(this.workspace.store, setup.batch).put(setup.examples, examples);
    return this.get(this.workspace.create(spec).id);
  }

  get(id: string): Improvement {
    const run = this.workspace.get(id);
    if (run.task === TASK) return improvementOf(run, this.workspace.tree(id));
    const shown = clip(id, 60);
    const why = say(`The run "${shown}" improves no judge.`, `运行“${shown}”不是在改进评判器。`);
    throw new InputError(why, 'not_found');
  }

  /** Newest first. */
  list(batch?: string): Improvement[] {
    const { workspace } = this;
    const isOnBatch = ({ id }: Run): boolean => setupOf(workspace.tree(id, 1).spec).batch === batch;
    return workspace
      .find({ task: TASK })
      .filter((run) => run.mode === 'driven' && (!batch || isOnBatch(run)))
      .map(({ id }) => this.get(id));
  }

  /** The runs stay, with what they found. One that is still at work pauses, and says why. */
  forget(batch: string): void {
    judgeExamples(this.workspace.store, batch).clear();
    deleteJournal(this.workspace.store, holderFor(batch));
  }

  private async plan(
    given: unknown,
    defaultModel: string,
  ): Promise<Preparation & { spec: SpecInput; estimate: ImproveEstimate }> {
    const request = validate(improveRequestSchema, given);
    const preparation = await prepare(this.workspace, this.gradings, request, defaultModel);
    const spec = specFor(request, preparation);
    const { budget } = resolveSpec(spec, this.workspace.environment).spec;
    return { ...preparation, spec, estimate: estimateFor(preparation, budget) };
  }
}

function withImproving(workspace: Workspace): Catalogue {
  const { tasks, strategies, evaluators, proposers } = workspace.environment.catalogue;
  const performers = improvePerformers(workspace);
  const accuracy: Evaluator = {
    ...accuracyEvaluator,
    verify({ spec }) {
      if (spec.task === TASK) return;
      const why =
        'evaluator.kind: balanced-accuracy grades judges, in a run that "improve" has started.';
      throw new InputError(
        say(why, 'evaluator.kind：balanced-accuracy 只用于在“improve”的运行中给评估器评分。'),
      );
    },
    judge: (context, { thoughts, round }) =>
      Promise.all(thoughts.map((thought) => gradeJudge(workspace, context, thought, round))),
  };
  const beside = <T extends { id: string }>(table: readonly T[], own: T[]): T[] => [
    ...table.filter((it) => !('unlisted' in it)),
    ...own.map((it) => ({ ...it, unlisted: true })),
  ];
  return {
    proposers,
    tasks: beside(tasks, [judgeTask]),
    strategies: beside(
      strategies,
      [improve, tune].map((it) => ({ ...it, performers })),
    ),
    evaluators: beside(evaluators, [accuracy]),
  };
}

function specFor(request: ImproveRequest, preparation: Preparation): SpecInput {
  const { setup, rewriter, rewrites, language } = preparation;
  const { concurrency, seed, paused, budget = {} } = request;
  const { model = setup.recorded ? 'recorded' : 'none' } = setup.original;
  const unlimited = Object.values(budget).every((limit) => limit === undefined);
  const calls = Math.min(DEFAULT_BUDGET.calls, usualCalls(setup, rewrites));
  return {
    ...{ task: TASK, input: JSON.stringify(setup), model, language, concurrency, seed, paused },
    budget: { ...(unlimited && { calls }), ...JSON.parse(JSON.stringify(budget)) },
    evaluator: { kind: accuracyEvaluator.id },
    ...(rewriter
      ? { strategy: improve.id, options: { rewrites }, proposer: { model: rewriter.name } }
      : { strategy: tune.id }),
  };
}

function estimateFor(preparation: Preparation, budget: Budget): ImproveEstimate {
  const { setup, examples, rewriter, rewrites, priced } = preparation;
  const { target, price, caution } = setup;
  const allowance = allowanceFor(setup, budget, rewrites);
  const { training = 0, heldOut = 0 } = allowance ?? {};
  const asked = allowance ? rewrites : 0;
  const steps = allowance ? stepsPlanned(allowance, rewrites) : 0;
  const { input = 0, output = 0 } = rewriter?.price ?? {};
  const cost =
    steps * price.cost + (asked * (REWRITE.input * input + REWRITE.output * output)) / 1e6;
  const tokens = steps * price.tokens + asked * (REWRITE.input + REWRITE.output);
  const capped = (figure: number, cap = Infinity): number => Math.min(figure, cap);
  return {
    target,
    problems: {
      training: byProblem(firstOf(examples.training, training)).length,
      heldOut: byProblem(firstOf(examples.heldOut, heldOut)).length,
    },
    rewrites: asked,
    calls: capped(Math.ceil(steps * price.samples) + asked, budget.calls),
    tokens: capped(Math.ceil(tokens), budget.tokens),
    cost: priced && (asked === 0 || rewriter?.price) ? capped(cost, budget.cost) : null,
    ...{ budget, caution },
    tooFew: allowance ? null : describeTooFew(setup, leastCalls(setup, rewrites)),
  };
}
