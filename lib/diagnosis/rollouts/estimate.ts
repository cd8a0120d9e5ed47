import { joinPhrases, PRACTICE_MODEL, say, type Phrase, type Thought, type Tree } from '@/lib/core';
import { roughTokens } from '@/lib/models/practice';
import { priceOf } from '@/lib/runner/quote';
import { tokensAlong, traceFor } from './along/target';
import { questionFor, type RolloutPlan } from './continuation';
import type { RolloutEstimate, RolloutSettings, RolloutTarget } from './job';

export interface RunPrice {
  target: RolloutTarget;
  model: string;
  inputTokens: number;
  outputTokens: number;
  cost: number | null;
  /** The answer is one of a few, so a wrong path may end on it by luck. */
  guessable: boolean;
  isTrace: boolean;
  cautions: Phrase[];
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

const SUMMARY = say(
  'The provider did not show all of its thinking, so the rollouts go on from a text that the model did not write as it stands.',
  '提供方没有给出完整的思考，所以推演所接的文字并不是模型原样写下的。',
);
const TOO_SHORT = say(
  'The longest reply is shorter than this trace, so rollouts from its early sentences may be cut off.',
  '回复长度上限比这份思考记录还短，从靠前的句子开始的推演可能会被截断。',
);

type Tokens = Pick<RunPrice, 'inputTokens' | 'outputTokens'>;

export async function priceRun(
  target: RolloutTarget,
  continuation: RolloutPlan,
  settings: RolloutSettings,
): Promise<RunPrice> {
  const { plan, tree, isTrace } = continuation;
  const tokens = isTrace
    ? tokensOfTrace(continuation, settings)
    : tokensOfPaths(target, continuation, settings);
  const { model } = plan.spec;
  const { expected = '' } = await plan.task.problem.check('');
  const cost = priceOf(plan.model(model), tokens);
  const cautions = isTrace ? cautionsOnTrace(tree, settings) : [];
  return {
    target,
    model,
    ...tokens,
    cost,
    guessable: ONE_OF_A_FEW.test(expected),
    isTrace,
    cautions,
  };
}

/** A rollout is taken to think for as long as the rest of the trace did, and then to respond. */
function tokensOfTrace(continuation: RolloutPlan, settings: RolloutSettings): Tokens {
  const { samples, node, maxTokens = Infinity } = settings;
  const { tree } = continuation;
  const problem = roughTokens(
    questionFor(continuation, tree.thoughts[0])
      .messages.map((it) => it.content)
      .join('\n'),
  );
  const tokens = { inputTokens: 0, outputTokens: 0 };
  for (const { before, after } of tokensAlong(traceFor(tree, settings), node)) {
    tokens.inputTokens += problem + before;
    tokens.outputTokens += samples * Math.min(maxTokens, after + LEAST_REPLY_TOKENS);
  }
  return tokens;
}

function cautionsOnTrace(tree: Tree, settings: RolloutSettings): Phrase[] {
  const { node, maxTokens = Infinity } = settings;
  const isShort = tokensAlong(traceFor(tree, settings), node).some(
    ({ after }) => after > maxTokens,
  );
  const isSummary = tree.thoughts.some(
    ({ thinking }) => thinking?.shown === 'summary' || thinking?.shown === 'part',
  );
  return [...(isSummary ? [SUMMARY] : []), ...(isShort ? [TOO_SHORT] : [])];
}

/** Every thought is priced as the deepest, whose prompt is the longest. */
function tokensOfPaths(
  target: RolloutTarget,
  continuation: RolloutPlan,
  { samples, node, maxTokens = Infinity }: RolloutSettings,
): Tokens {
  const { tree } = continuation;
  const promptTokens = (thought: Thought): number =>
    roughTokens(questionFor(continuation, thought).messages[0].content);
  const deepest = tree.thoughts.reduce((a, b) => (b.depth > a.depth ? b : a));
  const solution = promptTokens(deepest) - promptTokens(tree.thoughts[0]);
  const reply = Math.min(maxTokens, Math.max(LEAST_REPLY_TOKENS, solution));
  return {
    inputTokens: target.most * promptTokens(node === undefined ? deepest : tree.thoughts[node]),
    outputTokens: target.most * samples * reply,
  };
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
    ...new Set(prices.flatMap((it) => it.cautions)),
  ];
  const traces = sum(({ isTrace }) => Number(isTrace));
  const reasons = new Map(refusals.map((why) => [why.en, why]));
  return {
    ...{ runs: prices.length, thoughts, calls: thoughts, samples: thoughts * samples, models },
    ...(traces > 0 && { traces }),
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
