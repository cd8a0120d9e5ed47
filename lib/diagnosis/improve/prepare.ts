import {
  inField,
  InputError,
  modelFor,
  PRACTICE_MODEL,
  say,
  USUAL_SCORING,
  type Model,
  type Phrase,
  type RunSpec,
} from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { defaultPrompt, promptVariables } from '@/lib/reasoning';
import { generalTemplate } from '@/lib/reasoning/prompts/defaults';
import { yieldToEventLoop, journalKey, type EvaluatorPlan } from '@/lib/runner';
import { nothingKnown, targetOf } from '../grading/assignments';
import { estimate } from '../grading/estimate';
import { CHOSEN_BY_FAILURE } from '../grading/grade-sentences';
import { nodesToGrade, recordedScores, type Scores } from '../grading/graded-run';
import type { Gradings } from '../grading/gradings';
import { compares, judgeFor, planJudge, type Judge } from '../grading/judge';
import type { LabelledRun, LabelledStep } from '../grading/labelled-run';
import { showingVariables } from '../grading/shows-thought';
import { firstOf, gatherExamples, splitExamples, stepsIn, type Examples } from './examples';
import { byRun, exampleCases, treeOf } from './grade-examples';
import type { ImproveRequest } from './improvement';
import type { ImproveSetup } from './setup';
import { USUAL_REWRITES } from './strategy';
import { hasWeights } from './weights';

export interface Preparation {
  setup: ImproveSetup;
  examples: Examples;
  language: RunSpec['language'];
  /** Set when a prompt can be rewritten. */
  rewriter?: { name: string; price: Model['price'] };
  rewrites: number;
  priced: boolean;
}

const PRICED_ON = 60;
const FREE = { calls: 0, samples: 0, tokens: 0, cost: 0 };

const NO_SCORES = say(
  'Nothing here that is known to be good or bad has a recorded score. Name a judge to ask, or give a file of scores.',
  '已知好坏的内容都没有记录分数。请指定要调用的评判器，或提供分数文件。',
);
const BOTH = say(
  'scores: give either scores or a judge to ask, and not both.',
  'scores：分数和要调用的评判器只能二选一。',
);
const ONLY_TUNED = {
  recorded: say(
    'Recorded scores have no prompt, so only what is free is tuned. To rewrite a prompt, name a judge.',
    '记录的分数没有提示词，因此只做不花钱的调参。要改写提示词，请指定评判器。',
  ),
  promptless: say(
    'This evaluator has no prompt, so only what is free is tuned.',
    '这个评估器没有提示词，因此只做不花钱的调参。',
  ),
  practice: say(
    'The practice model is a simulator and reads no prompts, so only what is free is tuned. This is no evidence about a real model.',
    '练习模型是模拟器，不会读提示词，因此只做不花钱的调参。这不能说明真实模型的表现。',
  ),
  rewriter: say(
    'The practice model cannot write a prompt, so only what is free is tuned.',
    '练习模型不会写提示词，因此只做不花钱的调参。',
  ),
};

/** Checks a request and finds its examples. It stores nothing, and makes no call. */
export async function prepare(
  workspace: Workspace,
  gradings: Gradings,
  request: ImproveRequest,
  defaultModel: string,
): Promise<Preparation> {
  const { batch, unit, problems, fresh, seed = 1 } = request;
  const runs = await gradings.labelled.of(batch);
  const recorded = !request.evaluator;
  if (request.scores && !recorded) throw new InputError(BOTH);
  const scores = recorded ? await scoresFor(workspace, gradings, runs, request) : undefined;
  const truth = targetOf(runs, request);
  const { target, examples } = gatherExamples(runs, { truth, unit, problems, seed, scores });
  const first = examples.training.at(0) ?? examples.heldOut.at(0);
  if (!first) {
    const known = runs.some((run) => nodesToGrade(run, truth).length > 0);
    throw recorded && known ? new InputError(NO_SCORES) : nothingKnown(truth);
  }

  const { spec, source } = treeOf(workspace, first.run);
  const scoring = { ...USUAL_SCORING, ...request.scoring };
  const common = {
    ...{ batch, name: workspace.store.getBatch(batch)?.name ?? batch },
    ...{ examples: journalKey(examples), target, recorded, fresh, ...splitExamples(examples) },
  };
  const tuneOnly = { examples, language: spec.language, rewrites: 0, priced: true };
  if (recorded) {
    // Our own runs say which evaluator gave the scores, so its weights can be tuned too.
    const known = !source && !request.scores;
    const original = { ...(known && judgeIn(spec)), scoring };
    const simulated = !request.scores && runs.some((run) => run.simulated);
    const caution = simulated ? ONLY_TUNED.practice : ONLY_TUNED.recorded;
    return { ...tuneOnly, setup: { ...common, original, price: FREE, caution } };
  }

  const judge = judgeFor(request.evaluator ?? {}, workspace.get(first.run), {
    defaultModel,
    catalogue: workspace.environment.catalogue,
  });
  const plan = planJudge(spec, { ...judge, budget: request.budget }, workspace.environment);
  const { model, evaluator } = judgeIn(plan.spec);
  const original = { ...(plan.evaluator.asksModel && { model }), evaluator, scoring };
  const { price, priced } = await priceOfStep(workspace, examples, judge, plan);
  const prompt = model === PRACTICE_MODEL ? undefined : promptOf(plan);
  const name = request.rewriter ?? model;
  const caution = whyOnlyTuned(plan, model, name, prompt);
  const rolledOut = target === 'viable' && runs.some(({ steps }) => steps.some(byRollouts));
  const warning = caution ?? (rolledOut ? CHOSEN_BY_FAILURE : null);
  const setup = { ...common, original, prompt, price, caution: warning };
  if (!prompt) return { ...tuneOnly, setup, priced };
  if (caution) return { ...tuneOnly, setup, priced, rewriter: { name: model, price: undefined } };
  const rewriter = { name, price: inField('rewriter', () => plan.model(name)).price };
  return { ...tuneOnly, setup, priced, rewriter, rewrites: request.rewrites ?? USUAL_REWRITES };
}

function byRollouts({ truth }: LabelledStep): boolean {
  return truth.viable?.source === 'rollouts';
}

/** By run: a stored grading's scores, or the batch's own with what their samples said. */
async function scoresFor(
  workspace: Workspace,
  gradings: Gradings,
  runs: readonly LabelledRun[],
  request: ImproveRequest,
): Promise<Map<string, Scores>> {
  const grading = request.scores && gradings.scoresOf(gradings.get(request.scores).id);
  const scores = new Map<string, Scores>();
  for (const labelled of runs) {
    await yieldToEventLoop();
    const own = grading ? grading.get(labelled.run) : recordedScores(labelled);
    scores.set(labelled.run, own ?? { steps: {} });
    const { mode, evaluator = '' } = workspace.store.getRun(labelled.run) ?? {};
    if (grading || !own || mode !== 'driven' || !hasWeights(evaluator)) continue;
    for (const { id, judgement } of workspace.tree(labelled.run).thoughts) {
      if (own.steps[id]) own.steps[id].readings = judgement?.readings;
    }
  }
  return scores;
}

function judgeIn(spec: RunSpec): Judge {
  const { model, ...evaluator } = spec.evaluator;
  return { model: modelFor(spec, 'evaluator'), evaluator: evaluator as Judge['evaluator'] };
}

function whyOnlyTuned(
  { evaluator }: EvaluatorPlan,
  model: string,
  rewriter: string,
  prompt: ImproveSetup['prompt'],
): Phrase | null {
  if (evaluator.asksModel && model === PRACTICE_MODEL) return ONLY_TUNED.practice;
  if (!prompt) return ONLY_TUNED.promptless;
  return rewriter === PRACTICE_MODEL ? ONLY_TUNED.rewriter : null;
}

function promptOf(plan: EvaluatorPlan): ImproveSetup['prompt'] {
  const { spec, task, evaluator } = plan;
  const { prompt, together, keepFormat } = spec.evaluator;
  const usual = together
    ? generalTemplate('together', spec.language)
    : defaultPrompt(task.problem, evaluator.id, spec.language);
  const template = prompt ?? usual;
  if (!evaluator.asksModel || template === undefined) return undefined;
  const variables = promptVariables(task.problem, evaluator.id);
  const showing = compares(plan) ? ['candidates'] : showingVariables(task.problem);
  const keepsFormat = 'keepFormat' in evaluator.options.shape && (!prompt || keepFormat === true);
  return { template, variables, showing, keepsFormat };
}

/** By a dry run on the first training examples, as if the journal held none of them. */
async function priceOfStep(
  workspace: Workspace,
  { training }: Examples,
  judge: Judge,
  plan: EvaluatorPlan,
): Promise<{ price: ImproveSetup['price']; priced: boolean }> {
  const sample = firstOf(training, Math.max(PRICED_ON, training[0]?.steps.length ?? 0));
  // The user's own code is no model, but it takes a request for each step all the same.
  if (plan.evaluator.id === 'http')
    return { price: { ...FREE, calls: 1, samples: 1 }, priced: true };
  const cases = byRun(sample).map((examples) => exampleCases(workspace, examples));
  const dry = await estimate(cases, { ...judge, fresh: true }, workspace);
  const each = (total: number): number => total / Math.max(1, stepsIn(sample));
  const price = {
    ...{ calls: each(dry.calls), samples: each(dry.samples) },
    ...{ tokens: each(dry.inputTokens + dry.outputTokens), cost: each(dry.cost ?? 0) },
  };
  return { price, priced: dry.cost !== null };
}
