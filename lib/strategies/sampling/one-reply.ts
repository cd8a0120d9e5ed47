import { z } from 'zod';
import { say, type Phrase, type Strategy } from '@/lib/core';
import { checkClaim } from '../lines/answers';
import { readAddedStep } from '../lines/chain';
import { guideFor, markStep, SET_ASIDE_LINE } from '../lines/guide';
import { ownPrompt } from '../lines/prompting';
import { AT_ONCE, examplesOption, STEP_BY_STEP } from './prompt-styles';
import { followStep, sampler, type PromptStyle } from './sampler';

export const END_LINE = {
  id: 'end',
  indent: 0,
  text: say('return the answer, checked if the task can', '返回答案；任务能检验就检验'),
};

function oneReply(
  promptStyle: PromptStyle,
  ask: Phrase,
  why: Phrase,
): Omit<Strategy, 'title' | 'summary' | 'options'> {
  return {
    id: promptStyle.id,
    pseudocode: [{ id: 'ask', indent: 0, text: ask }, SET_ASIDE_LINE, END_LINE],
    searches: false,
    roles: ['proposer'],
    backtracking: 'abandon',
    performers: { ask: sampler(promptStyle), claim: checkClaim },
    readAdded: readAddedStep,
    next(tree) {
      const guide = guideFor(tree);
      return markStep(tree.thoughts, guide.wantedMark) ?? followStep(guide, why);
    },
  };
}

const CHAIN_OF_THOUGHT = {
  title: 'Chain-of-Thought Prompting Elicits Reasoning in Large Language Models',
  arxiv: '2201.11903',
};

export const direct: Strategy = {
  ...oneReply(
    AT_ONCE,
    say('answer ← model(problem)', '答案 ← 模型(题目)'),
    say('Ask for the answer alone, in 1 call.', '用 1 次调用，只要答案。'),
  ),
  title: say('Direct answer', '直接回答'),
  summary: say(
    'One call, and the answer alone: the baseline for the rest.',
    '一次调用，只要答案：其他策略的基线。',
  ),
  paper: CHAIN_OF_THOUGHT,
  differs: say(
    'This is the paper’s standard prompting, with no examples. A reasoning model may still think before it replies.',
    '即论文中的标准提示，但不给示例。推理模型仍可能先思考再回答。',
  ),
  options: z.strictObject({}),
  prompts: () => ({ proposer: ownPrompt(AT_ONCE) }),
};

export const cot: Strategy = {
  ...oneReply(
    STEP_BY_STEP,
    say('steps, answer ← model(problem, "step by step")', '步骤, 答案 ← 模型(题目, “一步一步想”)'),
    say('Ask for the steps and the answer, in 1 call.', '用 1 次调用，要步骤和答案。'),
  ),
  title: say('Chain of thought', '思维链'),
  summary: say(
    'One reply that writes its steps down. Nothing goes back on a wrong one.',
    '在一次回复中写出每个步骤。走错一步也不会回头。',
  ),
  paper: CHAIN_OF_THOUGHT,
  differs: say(
    'It gives no examples unless asked, and then two where the paper has eight. The first step that breaks the task’s rules is marked; the model is not told.',
    '默认不给示例；开启后给两个，论文用的是八个。第一个违反任务规则的步骤会被标出，但不告诉模型。',
  ),
  options: z.strictObject({ examples: examplesOption }),
  prompts: () => ({ proposer: ownPrompt(STEP_BY_STEP, 'examples') }),
};
