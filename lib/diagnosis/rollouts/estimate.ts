import { joinPhrases, PRACTICE_MODEL, say, type Phrase, type Thought } from '@/lib/core';
import { roughTokens } from '@/lib/models/practice';
import { priceOf } from '@/lib/runner/quote';
import { questionFor, type Continuation } from './continuation';
import type { RolloutEstimate, RolloutSettings, Target } from './job';

export interface RunPrice {
  target: Target;
  model: string;
  inputTokens: number;
  outputTokens: number;
  cost: number | null;
  /** The answer is one of a few, so a wrong path may end on it by luck. */
  guessable: boolean;
}

/** A short solution. Where the run's own were longer, they are the guide. */
const LEAST_REPLY_TOKENS = 150;
const ONE_OF_A_FEW = /^\(?(?:[a-h]|yes|no|true|false|是|否|对|错)\)?$/i;

const SIMULATED = say(
  'The practice model is a simulator. It is given the expected answer, so this shows how rollouts work, and is no evidence about these thoughts. A real model’s rollouts will replace these.',
  '练习模型是模拟器：它知道预期答案，所以这只是演示推演的做法，不能作为证据。真实模型的推演会取代这些结果。',
);
const GUESSABLE = say(
  'Some answers are one of a few choices, so a rollout may end right by luck. Read the counts before you trust a cause.',
  '有些答案是从少数几个选项中选出的，推演可能碰巧答对。请先看计数，再相信诊断的原因。',
);

/** Every thought is priced as the deepest, whose prompt is the longest. */
export async function priceRun(
  target: Target,
  continuation: Continuation,
  { samples, node, maxTokens = Infinity }: RolloutSettings,
): Promise<RunPrice> {
  const { plan, tree } = continuation;
  const promptTokens = (thought: Thought): number =>
    roughTokens(questionFor(continuation, thought).messages[0].content);
  const deepest = tree.thoughts.reduce((a, b) => (b.depth > a.depth ? b : a));
  const solution = promptTokens(deepest) - promptTokens(tree.thoughts[0]);
  const reply = Math.min(maxTokens, Math.max(LEAST_REPLY_TOKENS, solution));
  const tokens = {
    inputTokens: target.most * promptTokens(node === undefined ? deepest : tree.thoughts[node]),
    outputTokens: target.most * samples * reply,
  };
  const { model } = plan.spec;
  const { expected = '' } = await plan.task.problem.check('');
  const cost = priceOf(plan.model(model), tokens);
  return { target, model, ...tokens, cost, guessable: ONE_OF_A_FEW.test(expected) };
}

export function estimateOf(
  prices: RunPrice[],
  refusals: Phrase[],
  { samples, node }: RolloutSettings,
): RolloutEstimate {
  const sum = (of: (price: RunPrice) => number): number =>
    prices.reduce((total, price) => total + of(price), 0);
  const thoughts = sum(({ target }) => target.most);
  const models = [...new Set(prices.map(({ model }) => model))];
  const cautions = [
    ...(models.includes(PRACTICE_MODEL) ? [SIMULATED] : []),
    ...(prices.some(({ guessable }) => guessable) ? [GUESSABLE] : []),
  ];
  const reasons = new Map(refusals.map((why) => [why.en, why]));
  return {
    ...{ runs: prices.length, thoughts, calls: thoughts, samples: thoughts * samples, models },
    atMost: node === undefined || thoughts > 1,
    inputTokens: sum(({ inputTokens }) => inputTokens),
    outputTokens: sum(({ outputTokens }) => outputTokens),
    cost: prices.some(({ cost }) => cost === null) ? null : sum(({ cost }) => cost ?? 0),
    caution: cautions.length > 0 ? joinPhrases(...cautions) : null,
    skipped: [...reasons.values()].map((why) => ({
      runs: refusals.filter(({ en }) => en === why.en).length,
      why,
    })),
  };
}
