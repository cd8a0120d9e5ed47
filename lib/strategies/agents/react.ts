import { z } from 'zod';
import { field, say, type Strategy } from '@/lib/core';
import { SET_ASIDE_LINE } from '../lines/guide';
import { ownPrompt } from '../lines/prompting';
import type { Calling } from './conversation';
import { nextAgentStep, readAddedTurn } from './loop';
import { agentShape, verifyToolboxes } from './options';
import { performersFor } from './performers';
import { judgeProgress, PROGRESS_PROMPT } from './progress';

const options = z.strictObject({
  calling: z
    .enum(['text', 'functions'])
    .default('text')
    .meta(
      field(
        say('How tools are called', '工具的调用方式'),
        say(
          'In lines of text, as in the paper, or by function calling, which allows several at once.',
          '像论文那样写成文本，或使用函数调用（可以同时调用多个）。',
        ),
      ),
    ),
  maxSteps: z
    .int()
    .min(1)
    .max(200)
    .default(10)
    .meta(field(say('Step limit', '步数上限'))),
  judge: z
    .boolean()
    .default(false)
    .meta(
      field(
        say('A model judges progress', '由模型评判进展'),
        say(
          'It costs one more call a step, to the critic’s model.',
          '每一步多一次调用，使用批评者的模型。',
        ),
      ),
    ),
  ...agentShape,
});

const BY_TEXT = say(
  `{{problem}}

You have these tools:
{{tools}}

{{notes}}To use one, write these three lines and stop. Its result comes back as an Observation.
Thought: what you need next
Action: the tool's name
Action Input: its arguments as JSON

Once you know the answer, write:
Thought: why you are done
Final Answer: the answer, in this form: {{answerFormat}}`,
  `{{problem}}

你可以使用这些工具：
{{tools}}

{{notes}}使用工具时，写出下面三行后停下。结果会以 Observation 的形式返回。
Thought: 接下来需要什么
Action: 工具的名称
Action Input: JSON 格式的参数

得出答案后，请写：
Thought: 为什么可以结束
Final Answer: 答案，格式：{{answerFormat}}`,
);
const BY_FUNCTIONS = say(
  '{{problem}}\n\n{{notes}}Use the tools for what you would otherwise have to guess, and say in a sentence why before each call. Calls that do not depend on each other can be made together.\nOnce you know the answer, write "Final Answer: " and then the answer, in this form: {{answerFormat}}',
  '{{problem}}\n\n{{notes}}凡是拿不准的，请使用工具，并在每次调用前用一句话说明原因。互不依赖的调用可以同时发出。\n得出答案后，写“Final Answer: ”，后面写出答案，格式：{{answerFormat}}',
);

export const react: Strategy<z.infer<typeof options>> = {
  id: 'react',
  title: say('ReAct', 'ReAct（推理与行动）'),
  summary: say(
    'Thought, action, observation, until a final answer. It believes its tools.',
    '思考、行动、观察，循环直到给出答案。它完全相信自己的工具。',
  ),
  paper: {
    title: 'ReAct: Synergizing Reasoning and Acting in Language Models',
    arxiv: '2210.03629',
  },
  differs: say(
    'The prompt describes the format and gives no examples, the tools are the task’s, and a loop that makes no progress is stopped.',
    '提示词只说明格式，不给示例；工具由任务提供；没有进展的循环会被停止。',
  ),
  options,
  pseudocode: [
    {
      id: 'turn',
      indent: 0,
      text: say(
        'repeat: thought, action ← model(problem, path)',
        '重复：思考, 行动 ← 模型(题目, 路径)',
      ),
    },
    {
      id: 'end',
      indent: 1,
      text: say('if it is a final answer, return it', '如果是最终答案，就返回'),
    },
    { id: 'act', indent: 1, text: say('observation ← tool(action)', '观察 ← 工具(行动)') },
    {
      id: 'judge',
      indent: 1,
      text: say('if asked to, a model judges the progress', '如已开启，由模型评判进展'),
    },
    SET_ASIDE_LINE,
    {
      id: 'stop',
      indent: 0,
      text: say('until it is stuck, or out of steps', '直到陷入循环或步数用完'),
    },
  ],
  searches: false,
  roles: ['proposer', 'critic'],
  backtracking: 'abandon',
  performers: {
    ...performersFor({
      id: 'react',
      thinks: false,
      calling: ({ spec }) => spec.options.calling as Calling,
      templates: { text: BY_TEXT, functions: BY_FUNCTIONS },
    }),
    judge: judgeProgress,
  },
  readAdded: readAddedTurn,
  prompts: ({ calling }) => ({
    proposer: ownPrompt(
      { id: 'react', template: calling === 'functions' ? BY_FUNCTIONS : BY_TEXT },
      'tools',
    ),
    critic: PROGRESS_PROMPT,
  }),
  verify: ({ services }, given) => verifyToolboxes(services, given),
  next: (tree, { maxSteps, judge }) =>
    nextAgentStep(tree, { most: maxSteps, option: 'maxSteps', judge }),
};
