import { modelFor, PRACTICE_MODEL, say, type Budget, type Model, type Phrase } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { roughTokens } from '@/lib/models/practice';
import { yieldToEventLoop } from '@/lib/runner';
import { Asker, USUAL_CONCURRENCY } from './asker';
import type { Case } from './cases';
import { judgeCases, planJudge, type Judge, type Judging } from './judge';
import { passingJournal } from './shared-journal';

export interface Estimate {
  runs: number;
  thoughts: number;
  /** Requests to a model. Equal prompts share one, and what the journal holds needs none. */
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
export async function estimate<C extends Case>(
  /** The cases of one run at a time. */
  runs: Iterable<readonly C[]>,
  judge: Judge & { budget?: Budget; fresh?: boolean },
  workspace: Workspace,
  ask: (cases: readonly C[], judging: Judging) => Promise<unknown> = judgeCases,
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
  const journal = passingJournal(workspace, { fresh: judge.fresh });
  const asker = Asker.inMemory({ budget: {}, concurrency: USUAL_CONCURRENCY }, journal);
  let asksPractice = false;

  for (const cases of runs) {
    counts.runs += 1;
    counts.thoughts += cases.length;
    await yieldToEventLoop();
    if (cases.length === 0) continue;
    const plan = planJudge(cases[0].tree.spec, judge, workspace.environment);
    if (!plan.evaluator.asksModel) continue;
    const name = modelFor(plan.spec, 'evaluator');
    asksPractice = name === PRACTICE_MODEL;
    const model = listener(plan.model(name).price);
    await ask(cases, { asker, plan: { ...plan, model: () => model } });
  }
  await asker.close();
  const { calls, inputTokens, outputTokens, cost, unpriced } = asker.spent;
  return {
    ...{ ...counts, calls, inputTokens, outputTokens },
    cost: unpriced > 0 ? null : cost,
    caution: asksPractice ? practiceCaution(judge) : null,
  };
}

export function practiceCaution({ evaluator }: Judge): Phrase {
  return evaluator.prompt === undefined
    ? say(
        'The practice model is a simulator. This shows how a judge is tried, and is no evidence about a real model.',
        '练习模型是模拟器。这只是演示测试评判器的做法，不能说明真实模型的表现。',
      )
    : say(
        'The practice model does not read prompts, so any change that you see is chance and says nothing about your prompt. Choose a real model to test it.',
        '练习模型不会读提示词，所以看到的任何变化都只是随机的，与你的提示词无关。请选择真实模型来测试。',
      );
}

export const COUNTING = say('Counting the calls', '正在统计调用次数');
