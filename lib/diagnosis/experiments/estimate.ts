import { modelFor, PRACTICE_MODEL, say, type Model, type Phrase } from '@/lib/core';
import type { Environment } from '@/lib/engine';
import { roughTokens } from '@/lib/models/practice';
import { breathe } from '@/lib/runner';
import { Bench, planTrial, type Trial } from './bench';
import type { FrozenRun } from './frozen';

export interface Estimate {
  runs: number;
  thoughts: number;
  /** Requests to a model. Equal states share one, and so do the samples of one state. */
  calls: number;
  /** A server that ignores `n` takes a request for each. */
  samples: number;
  inputTokens: number;
  outputTokens: number;
  /** Null when the model has no price. */
  cost: number | null;
  caution: Phrase | null;
}

/** A verdict with a few lines of reasons, when no token limit says less. */
const USUAL_REPLY_TOKENS = 150;

/** Counts by running the real evaluator against a model that only listens. */
export async function estimate(
  runs: Iterable<FrozenRun>,
  trial: Trial,
  environment: Environment,
): Promise<Estimate> {
  const counts = { runs: 0, thoughts: 0, samples: 0 };
  const listener = (price: Model['price']): Model => ({
    price,
    async complete({ messages, samples, maxTokens = Infinity }) {
      counts.samples += samples;
      return {
        samples: Array.from({ length: samples }, () => ({ text: '' })),
        inputTokens: roughTokens(messages.map(({ content }) => content).join('\n')),
        outputTokens: samples * Math.min(maxTokens, USUAL_REPLY_TOKENS),
      };
    },
  });
  const bench = Bench.inMemory({ ...trial, budget: {} });
  let asksPractice = false;

  for (const { tree, contests } of runs) {
    const plan = planTrial(tree.spec, trial, environment);
    counts.runs += 1;
    for (const { rivals } of contests) counts.thoughts += rivals.length;
    if (!plan.evaluator.asksModel) continue;
    const name = modelFor(plan.spec, 'evaluator');
    asksPractice = name === PRACTICE_MODEL;
    const model = listener(plan.model(name).price);
    const dry = { ...plan, model: () => model };
    for (const { rivals } of contests) await bench.judge(dry, tree, rivals);
    await breathe();
  }
  const { calls, inputTokens, outputTokens, cost, unpriced } = bench.spent;
  return {
    ...{ ...counts, calls, inputTokens, outputTokens },
    cost: unpriced > 0 ? null : cost,
    caution: asksPractice ? practiceCaution(trial) : null,
  };
}

export function practiceCaution({ evaluator }: Trial): Phrase {
  return evaluator.prompt === undefined
    ? say(
        'The practice model is a simulator. This shows how an experiment works, and is no evidence about a real model.',
        '练习模型是模拟器。这只是演示实验的做法，不能说明真实模型的表现。',
      )
    : say(
        'The practice model does not read prompts, so any change that you see is chance and says nothing about your prompt. Choose a real model to test it.',
        '练习模型不会读提示词，所以看到的任何变化都只是随机的，与你的提示词无关。请选择真实模型来测试。',
      );
}
