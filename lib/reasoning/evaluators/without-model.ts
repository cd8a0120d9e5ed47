import { z } from 'zod';
import {
  InputError,
  parentOf,
  say,
  type Context,
  type Evaluator,
  type Judgement,
  type Oracle,
  type Thought,
} from '@/lib/core';
import { stateOf } from '../prompts/variables';
import { isAnswer, truthOf } from './subject';

const NO_OPTIONS = z.strictObject({});

export const none: Evaluator = {
  id: 'none',
  title: say('None', '不评估'),
  summary: say(
    'No score and no call: thoughts are tried in the order proposed. The baseline to beat.',
    '不打分也不调用模型：按提出的顺序尝试想法。这是评估器要超越的基线。',
  ),
  options: NO_OPTIONS,
  asksModel: false,
  judge: async (_, { thoughts }) => thoughts.map(() => ({ evaluator: 'none', score: null })),
};

export const ruleEvaluator: Evaluator = {
  id: 'rule',
  title: say('Rule of thumb', '经验规则'),
  summary: say('The task’s own cheap guess. No call.', '使用任务自带的简单启发式，不调用模型。'),
  options: NO_OPTIONS,
  asksModel: false,
  verify({ spec, task }) {
    if (task.problem.heuristic) return;
    throw new InputError(
      say(
        `evaluator.kind: ${spec.task} has no rule of thumb. Choose another evaluator, such as score.`,
        `evaluator.kind：${spec.task} 没有经验规则。请换一个评估器，例如 score。`,
      ),
    );
  },
  async judge(context, { thoughts }) {
    return thoughts.map((thought) => {
      // An answer is worth what the line that it sums up is worth.
      const known = thought.state !== undefined || isAnswer(thought);
      const guess = known ? context.problem.heuristic?.(stateOf(context, thought)) : undefined;
      return { evaluator: 'rule', score: guess ?? null };
    });
  },
};

const TRUTHS = {
  yes: { score: 1, why: say('A solution can be reached from here.', '从这里可以得到解。') },
  detour: {
    score: 0.5,
    why: say('It can still be solved, but this step is a detour.', '仍然有解，但这一步绕了远路。'),
  },
  no: { score: 0, why: say('No solution can be reached from here.', '从这里无法得到解。') },
  unknown: { score: null, why: say('The truth is not known here.', '这里的真实情况未知。') },
} satisfies Record<string, Omit<Judgement, 'evaluator'>>;

export const oracle: Evaluator = {
  id: 'oracle',
  title: say('Oracle', '真值'),
  summary: say(
    'The exact truth, to show the best that any evaluator could do.',
    '直接使用真实答案，展示评估器能达到的最好情形。',
  ),
  options: NO_OPTIONS,
  asksModel: false,
  verify({ spec, task }) {
    if (task.oracle) return;
    throw new InputError(
      say(
        `evaluator.kind: the truth of this ${spec.task} problem cannot be computed, so there is no oracle. Choose another evaluator.`,
        `evaluator.kind：这个 ${spec.task} 题目的真值无法计算，不能使用 oracle。请换一个评估器。`,
      ),
    );
  },
  async judge(context, { thoughts }) {
    const { oracle: ask = () => 'unknown' } = context;
    return thoughts.map((thought) => {
      const truth = truthOf(context, ask, thought);
      const wanders = truth === 'yes' && isDetour(context, ask, thought);
      return { evaluator: 'oracle', ...TRUTHS[wanders ? 'detour' : truth] };
    });
  },
};

function isDetour(context: Context, { stepsLeft }: Oracle, thought: Thought): boolean {
  const parent = parentOf(context.tree, thought);
  if (!stepsLeft || !parent || thought.state === undefined) return false;
  return (stepsLeft(thought.state) ?? 0) >= (stepsLeft(stateOf(context, parent)) ?? Infinity);
}
