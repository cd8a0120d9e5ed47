import { z } from 'zod';
import {
  Fault,
  HUMAN_MODEL,
  inLanguage,
  InputError,
  modelFor,
  say,
  type Context,
  type Evaluator,
  type Judgement,
  type Phrase,
  type Rehearsal,
  type Sample,
  type Thought,
} from '@/lib/core';
import { rehearseRamble } from '../practice/opinion';
import { promptVariables } from '../prompts/defaults';
import { promptFor } from '../prompts/prompt-for';
import { checkTemplate } from '../prompts/template';
import { readConfidence } from '../replies/confidence';
import { replyBody } from '../replies/lines';
import { JUDGE_TEMPERATURE, wordingAbout } from './by-model';
import { listCandidates, opinionOf } from './subject';

const ID = 'confidence';
const ALTERNATIVES = 10;
/** Room for a label or for Markdown before the word. */
const REPLY_TOKENS = 4;
const FORMAT = say('Reply with one word: Yes or No.', '只回答一个字：是或否。');

export const confidence: Evaluator = {
  id: ID,
  title: say('Confidence', '置信度'),
  summary: say(
    'The model answers yes or no in one word, and the score is the probability of yes. The server must give token probabilities.',
    '模型只用一个字回答是或否，分数就是“是”的概率。需要服务器提供词元概率。',
  ),
  options: z.strictObject({}),
  asksModel: true,
  verify({ spec, task }) {
    checkTemplate(spec.evaluator.prompt, promptVariables(task.problem, ID), 'evaluator.prompt');
    if (modelFor(spec, 'evaluator') !== HUMAN_MODEL) return;
    throw new InputError(
      say(
        'evaluator.kind: confidence reads token probabilities, and a typed reply has none. To give the scores yourself, choose the evaluator "human".',
        'evaluator.kind：confidence 需要词元概率，而手动输入的回复没有。想亲自打分，请选择评估器 human。',
      ),
    );
  },
  judge: (context, { thoughts, round }) =>
    Promise.all(thoughts.map((thought) => judgeOne(context, thought, round))),
};

async function judgeOne(context: Context, thought: Thought, round: number): Promise<Judgement> {
  const { spec } = context;
  const { cues, ...wording } = wordingAbout(context, ID, thought);
  const { template, asked } = promptFor(context, thought, {
    ...wording,
    variables: {
      format: inLanguage(FORMAT, spec.language),
      candidates: () => listCandidates(context, [thought]),
    },
    // The practice model has the same hunch about a thought as it has for a verdict.
    cues: { ...cues, format: 'value format' },
  });
  const [reply] = await context.ask({
    role: 'evaluator',
    ...asked,
    temperature: JUDGE_TEMPERATURE,
    maxTokens: REPLY_TOKENS,
    alternatives: ALTERNATIVES,
    round,
    rehearse: (stage) => rehearse(context, stage, thought),
  });
  // Either would be so for every thought, so the run stops here and pays for no more.
  const model = modelFor(spec, 'evaluator');
  const said = replyBody(reply.text).text;
  if (!said && (reply.reasoning || reply.text.trim())) throw new Fault(thinksFirst(model));
  if (said && !reply.tokens?.length) throw new Fault(givesNone(model));

  const { why, span, ...reading } = readConfidence(reply, template);
  const readings = [{ ...reading, origin: { ...reply.origin, span } }];
  return { evaluator: ID, score: reading.value, readings, why };
}

function givesNone(model: string): Phrase {
  return say(
    `${model} gave no token probabilities (logprobs), which the confidence evaluator needs. Fork the run with another evaluator, such as value, or with a model that gives them.`,
    `${model} 没有提供词元概率（logprobs），而置信度评估器需要它。请创建分叉，改用其他评估器（如 value），或改用能提供概率的模型。`,
  );
}

function thinksFirst(model: string): Phrase {
  return say(
    `${model} thinks before it replies, and never came to the one word whose probability the confidence evaluator reads. Fork the run with its thinking turned off, with a higher evaluator.maxTokens, or with another evaluator, such as value.`,
    `${model} 会先思考再回复，没来得及写出置信度评估器要读取概率的那个字。请创建分叉，并关闭它的思考、调高 evaluator.maxTokens，或改用其他评估器（如 value）。`,
  );
}

const WORDS = { en: ['Yes', 'No', 'There'], zh: ['是', '否', '这'] };

/** The simulator's opinion as probabilities. Now and then it would rather start a sentence. */
function rehearse(context: Context, stage: Rehearsal, thought: Thought): Sample {
  const { language } = context.spec;
  const { worth } = opinionOf(context, stage, thought);
  const stray = rehearseRamble(stage, language) ? 0.8 : 0.02;
  const shares = [worth * (1 - stray), (1 - worth) * (1 - stray), stray];
  const alternatives = WORDS[language].map((text, i) => ({ text, probability: shares[i] }));
  const { text } = alternatives[shares.indexOf(Math.max(...shares))];
  return { text, tokens: [{ text, alternatives }] };
}
