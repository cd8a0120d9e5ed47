import {
  clip,
  HUMAN_MODEL,
  InputError,
  modelFor,
  say,
  type Budget,
  type Catalogue,
  type Context,
  type Judgement,
  type MethodSpec,
  type Run,
  type RunSpec,
  type Thought,
} from '@/lib/core';
import { planEvaluator, type Environment } from '@/lib/engine';
import { allLanded, type EvaluatorPlan } from '@/lib/runner';
import type { Asker } from './asker';
import type { Case } from './cases';
import { requireThought } from './shows-thought';

/** An evaluator as a run spec gives it, and the model that it asks unless it names its own. */
export interface Judge {
  evaluator: MethodSpec;
  model: string;
}

/** A judge that names no kind is of the kind that a run used, if that asked a model. */
export function judgeFor(
  given: Partial<MethodSpec>,
  run: Run,
  { defaultModel, catalogue }: { defaultModel: string; catalogue: Catalogue },
): Judge {
  const used = catalogue.evaluators.find(({ id, asksModel }) => asksModel && id === run.evaluator);
  return {
    evaluator: { ...given, kind: given.kind ?? used?.id ?? 'score' },
    model: given.model ?? defaultModel,
  };
}

export interface Judged extends Judgement {
  /** The start of the model's reply, where the evaluator kept no reason apart. */
  reply?: string;
  /** Where the step stood among those shown with it, from 0 for the first to 1 for the last. */
  shownAt?: number;
}

const BY_HAND = say(
  'evaluator: a judge on trial cannot wait for a person. To judge thoughts yourself, label them.',
  'evaluator：受测的评判器无法等待人工回答。想亲自评判想法，请直接给它们加标注。',
);

/** Looks the judge up for one problem, and refuses, before any call, what cannot work. */
export function planJudge(
  problem: RunSpec,
  { evaluator, model, budget = {} }: Judge & { budget?: Budget },
  environment: Environment,
): EvaluatorPlan {
  const spec = { ...problem, evaluator, model, budget };
  if (evaluator.kind === 'human') throw new InputError(BY_HAND);
  const plan = planEvaluator(spec, environment);
  if (plan.evaluator.asksModel && modelFor(spec, 'evaluator') === HUMAN_MODEL) {
    throw new InputError(BY_HAND);
  }
  requireThought(plan);
  return plan;
}

export interface Judging {
  asker: Pick<Asker, 'within' | 'confirm'>;
  plan: EvaluatorPlan;
  /** Above 0, the judge is asked again and not answered from the journal. */
  round?: number;
  /** Halts these cases alone. */
  dropped?: AbortSignal;
  onJudged?(count: number): void;
}

/**
 * A judgement for each case of one problem, in order. Experiments, pins, grades and `improve` all
 * come here. A judge that compares is shown each case's rivals, whether or not they are cases.
 */
export async function judgeCases(cases: readonly Case[], judging: Judging): Promise<Judged[]> {
  const { asker, plan, round = 0, dropped, onJudged } = judging;
  const wanted = new Set(cases.map(({ step }) => step));
  const judged = new Map<Thought, Judged>();
  const work = requestsFor(cases, plan).map(({ tree, thoughts }) =>
    asker.within({ plan, tree, dropped }, async (context) => {
      const judgements = await judgeTogether(context, plan, thoughts, round);
      thoughts.forEach((thought, index) => judged.set(thought, judgements[index]));
      onJudged?.(thoughts.filter((thought) => wanted.has(thought)).length);
    }),
  );
  await allLanded(work).finally(() => asker.confirm());
  return cases.map(({ step }) => judged.get(step) as Judged);
}

/** Whether the judge sees a step beside its rivals. */
export function compares({ evaluator, evaluatorOptions }: EvaluatorPlan): boolean {
  return (evaluator.grouping?.(evaluatorOptions) ?? 'each') !== 'each';
}

function requestsFor(
  cases: readonly Case[],
  { evaluator, evaluatorOptions }: EvaluatorPlan,
): { tree: Case['tree']; thoughts: Thought[] }[] {
  const grouping = evaluator.grouping?.(evaluatorOptions) ?? 'each';
  const asked = new Set<Thought>();
  return cases.flatMap(({ tree, step, rivals }) => {
    if (asked.has(step)) return [];
    const thoughts =
      grouping === 'each'
        ? [step]
        : rivals.filter(({ parents }) => grouping === 'all' || parents[0] === step.parents[0]);
    for (const thought of thoughts) asked.add(thought);
    return [{ tree, thoughts }];
  });
}

const REPLY_LENGTH = 400;

async function judgeTogether(
  context: Context,
  { evaluator, evaluatorOptions, task }: EvaluatorPlan,
  thoughts: Thought[],
  round: number,
): Promise<Judged[]> {
  const replies = new Map<string, string>();
  const places = thoughts.map((): number[] => []);
  const ask: Context['ask'] = async (question) => {
    if (thoughts.length > 1) notePlaces(question.messages.at(-1)?.content ?? '', thoughts, places);
    const answers = await context.ask(question);
    for (const { origin, text } of answers) replies.set(`${origin.call} ${origin.sample}`, text);
    return answers;
  };
  const lent = { ...context, ask, oracle: task.oracle };
  const judgements = await evaluator.judge(lent, { thoughts, round }, evaluatorOptions);
  return judgements.map((judgement, index) => {
    const origin = judgement.readings?.[0]?.origin;
    const reply = origin && replies.get(`${origin.call} ${origin.sample}`);
    const shown = places[index];
    return {
      ...judgement,
      ...(reply && { reply: clip(reply.trim(), REPLY_LENGTH) }),
      ...(shown.length > 0 && { shownAt: shown.reduce((a, b) => a + b) / shown.length }),
    };
  });
}

/** Read from the prompt itself, so that it holds for anyone's evaluator. */
function notePlaces(prompt: string, thoughts: Thought[], places: number[][]): void {
  const shown = thoughts
    .map(({ text }, index) => ({ index, at: prompt.lastIndexOf(text) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  if (shown.length < 2) return;
  shown.forEach(({ index }, place) => places[index].push(place / (shown.length - 1)));
}
