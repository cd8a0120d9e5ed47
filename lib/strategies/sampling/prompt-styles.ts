import { z } from 'zod';
import { field, inLanguage, say } from '@/lib/core';
import { answerGrammar, rehearseBoast, workedAnswerGrammar } from '@/lib/reasoning';
import { labelled } from '../lines/answers';
import { CHAIN_PROMPT, readAnswerOnly, readChain } from '../lines/chain';
import { erring, rehearseSolution, stateAfter } from '../lines/practice';
import type { PromptStyle } from './sampler';

/** How much more often the practice model errs when it may not write its steps down. */
export const IN_ITS_HEAD = 2.5;

export const AT_ONCE: PromptStyle = {
  id: 'direct',
  template: say(
    '{{problem}}\n\n{{notes}}Show no working. Reply with "Answer: " and then the answer, in this form: {{answerFormat}}',
    '{{problem}}\n\n{{notes}}不要写过程。请回复“答案：”，后面写出答案，格式：{{answerFormat}}',
  ),
  grammar: answerGrammar,
  read: (context, _, reply) => readAnswerOnly(context, reply),
  rehearse(stage, { problem, spec }, from, rejected) {
    const { answer } = rehearseSolution(erring(stage, IN_ITS_HEAD), problem, from, rejected);
    return labelled(answer, spec.language);
  },
};

export const examplesOption = z
  .boolean()
  .default(false)
  .meta(
    field(
      say('Show worked examples', '提供示例'),
      say(
        'Off asks for steps with no example (zero-shot).',
        '关闭时不给示例，直接要求分步作答（零样本）。',
      ),
    ),
  );

const EXAMPLES = say(
  `Here are two other problems, worked in small steps.

A shelf holds 4 rows of 9 jars, and 7 are taken. How many remain?
Jars at first: 4 × 9 = 36
Jars that remain: 36 - 7 = 29
Answer: 29

The red box is heavier than the blue, and the green is lighter than the blue. Which is lightest?
Red is heavier than blue, so red is not the lightest.
Green is lighter than blue, so blue is not the lightest.
Answer: the green box

Now the problem to solve.`,
  `下面是另外两道题的分步解答。

架子上有 4 排罐子，每排 9 个，拿走了 7 个。还剩几个？
原有的罐子：4 × 9 = 36
剩下的罐子：36 - 7 = 29
答案：29

红盒子比蓝盒子重，绿盒子比蓝盒子轻。哪个最轻？
红盒子比蓝盒子重，所以红盒子不是最轻的。
绿盒子比蓝盒子轻，所以蓝盒子不是最轻的。
答案：绿盒子

现在请解下面这道题。`,
);

export const STEP_BY_STEP: PromptStyle = {
  id: 'cot',
  template: say(`{{examples}}${CHAIN_PROMPT.en}`, `{{examples}}${CHAIN_PROMPT.zh}`),
  variables: ({ spec, problem }) => ({
    examples: spec.options.examples
      ? `${problem.prompts?.examples ?? inLanguage(EXAMPLES, spec.language)}\n\n`
      : '',
  }),
  grammar: workedAnswerGrammar,
  read: readChain,
  rehearse(stage, context, from, rejected) {
    const { problem, spec } = context;
    const { steps, answer } = rehearseSolution(stage, problem, from, rejected);
    const boast = rehearseBoast(stage, context, stateAfter(problem, from, steps));
    return [...steps, ...boast, labelled(answer, spec.language)].join('\n');
  },
};
