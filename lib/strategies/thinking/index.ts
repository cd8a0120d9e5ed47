import { z } from 'zod';
import { counted, field, joinPhrases, say, type Step, type Strategy, type Tree } from '@/lib/core';
import { abandonedMarks, endsText, textInUse, type TextInUse } from '@/lib/thinking';
import { expandVia, ownPrompt } from '../lines/prompting';
import { END_LINE } from '../sampling/one-reply';
import { answerStep, endStep, quoted } from '../steps';
import { honours, readEdit } from './edits';
import { THINKING_PROMPT } from './question';
import { keepPart, think, type ThinkArgs } from './think';

const GO_ON = say(
  'It has no answer. At its last sentence, have the model answer now, or backtrack there to let it think on.',
  '它还没有答案。可以在最后一句让模型立即作答，或回溯到那里让它继续思考。',
);
const CUT_OFF = say('The thinking is cut off.', '思考被截断了。');

export const thinking: Strategy = {
  id: 'thinking',
  title: say('A model’s own thinking', '模型自己的思考'),
  summary: say(
    'One reply of a reasoning model, read as a tree. You can step in at any sentence.',
    '把推理模型的一次回复读成一棵树。你可以在任何一句介入。',
  ),
  paper: { title: 's1: Simple test-time scaling', arxiv: '2501.19393' },
  differs: say(
    'The paper adds “Wait”, or ends the thinking, by a budget of tokens. Here a person does, at any sentence. The tree is our reading of the text.',
    '论文按词元预算追加“Wait”或结束思考；这里由人在任意一句处决定。树的结构是我们对文字的解读。',
  ),
  options: z.strictObject({
    open: z
      .boolean()
      .default(false)
      .meta(
        field(
          say('Open <think> for the model', '替模型写好 <think>'),
          say(
            'For a model that does not think by itself, on a server that can continue a text. A local model needs no asking.',
            '用于本身不会思考的模型，要求服务器支持续写。本地模型无需设置。',
          ),
        ),
      ),
  }),
  pseudocode: [
    {
      id: 'think',
      indent: 0,
      text: say(
        'thinking, answer ← model(problem, text so far)',
        '思考, 答案 ← 模型(题目, 已有的文字)',
      ),
    },
    {
      id: 'read',
      indent: 0,
      text: say('prune each approach that the model left', '剪掉模型放弃的每条思路'),
    },
    END_LINE,
  ],
  searches: false,
  onText: true,
  roles: ['proposer'],
  prompts: () => ({ proposer: ownPrompt(THINKING_PROMPT) }),
  backtracking: 'keep',
  performers: { think },
  honours,
  readEdit,
  keepPart,
  next(tree) {
    const text = textInUse(tree);
    const { tip, sent } = text;
    const marks = readStep(tree, tip.id);
    if (marks) return marks;
    if (sent || !endsText(tip)) return thinkStep(tree, text);
    if (tip.final) return answerStep(tip);
    const why = joinPhrases(tip.remark ?? CUT_OFF, GO_ON);
    return endStep({ outcome: 'exhausted', node: tip.id, why });
  },
};

/** Makes the marks agree with the reading. Nothing is pruned that the text in use stands on. */
function readStep({ thoughts }: Tree, tip: number): Step | undefined {
  const goingOn = { id: thoughts.length, parents: [tip], final: { answer: '', right: null } };
  const marks = abandonedMarks([...thoughts, goingOn]);
  if (marks.length === 0) return undefined;
  const left = marks.find(({ mark }) => mark === 'pruned')?.nodes.length;
  const why = left
    ? say(
        `As we read it, the model left ${counted(left, 'line')} of thought for another.`,
        `按我们的解读，模型放弃了 ${left} 条思路。`,
      )
    : say('An approach that the model had left is taken up again.', '重新拾起模型曾放弃的思路。');
  return { line: 'read', why, actions: [{ do: 'prune', marks }] };
}

function thinkStep(tree: Tree, { tip, sent, intervention }: TextInUse): Step {
  const closed = intervention?.how === 'answer' || (!sent && !!tip.meta?.closed);
  const args: ThinkArgs = { ...intervention, ...(closed && { closed }) };
  const name = quoted(tip);
  const why = closed
    ? say(
        `End the thinking after ${name}, and ask for the answer.`,
        `在${name}之后结束思考，要求作答。`,
      )
    : tip.id > 0
      ? say(`Have the model think on from ${name}.`, `请模型从${name}接着思考。`)
      : say('Have the model think and answer, in 1 call.', '用 1 次调用，请模型思考并作答。');
  return { line: 'think', why, focus: tip.id, actions: [expandVia(tree, 'think', tip, args)] };
}
