import { z } from 'zod';
import {
  field,
  inLanguage,
  InputError,
  merged,
  say,
  type Answer,
  type Context,
  type Evaluator,
  type Method,
  type Phrase,
  type Question,
  type Rehearsal,
  type Thought,
} from '@/lib/core';
import { rehearseRamble, rehearseReason } from '../practice/opinion';
import { generalTemplate, promptVariables } from '../prompts/defaults';
import { BREAK, CLAUSE } from '../prompts/grammar';
import { promptFor, type Wording } from '../prompts/prompt-for';
import { checkTemplate, namesIn } from '../prompts/template';
import { findSections } from '../replies/sections';
import { judgementFrom, readSample, type RatingMethod, type SampleReading } from './rating-method';
import { commonGround, isAnswer, listCandidates, opinionOf } from './subject';

interface Sampling {
  samples: number;
  together: boolean;
  stopEarly: boolean;
}

/** A question about some thoughts, and how to read one sample's view of each. */
interface Inquiry {
  question: Pick<Question, 'messages' | 'cue' | 'replyGrammar' | 'replySchema' | 'rehearse'>;
  read(answer: Answer): SampleReading[];
}

export const JUDGE_TEMPERATURE = 0.7;
/** Two samples agree when they differ by no more than this share of the larger. */
const AGREEMENT = 0.15;
const FIRST_SAMPLES = 2;

export const thriftOptions = {
  together: z
    .boolean()
    .default(false)
    .meta(
      field(
        say('Judge siblings together', '兄弟节点一起评估'),
        say(
          'One request judges all of a thought’s children.',
          '一次请求评估一个想法的所有子节点。',
        ),
      ),
    ),
  stopEarly: z
    .boolean()
    .default(false)
    .meta(
      field(
        say('Stop when samples agree', '样本一致即停止'),
        say(
          'Takes two samples, and the rest only if those differ.',
          '先取两个样本，两者不一致时才取其余的。',
        ),
      ),
    ),
  keepFormat: z
    .boolean()
    .optional()
    .meta(
      field(
        say('Hold my prompt to the format', '自定义提示词也限定格式'),
        say(
          'With {{format}} in your prompt, replies get the built-in grammar or schema. Small models need it.',
          '提示词含 {{format}} 时，回复沿用内置的语法或结构约束。小模型需要它。',
        ),
      ),
    ),
};

/** An evaluator that has a model rate each thought by one method, and averages the samples. */
export function ratingEvaluator<Options extends Sampling>(
  method: Omit<Method<Options>, 'verify'>,
  methodFor: (options: Options, context: Pick<Context, 'spec'>) => RatingMethod,
): Evaluator<Options> {
  // A plan's options are one object, so its grammars and formats are written once.
  const methods = new WeakMap<Options, { spec: Context['spec']; method: RatingMethod }>();
  const methodIn = (options: Options, context: Context): RatingMethod => {
    const { spec } = context;
    if (methods.get(options)?.spec !== spec) {
      methods.set(options, { spec, method: methodFor(options, context) });
    }
    return methods.get(options)!.method;
  };
  return {
    ...method,
    asksModel: true,
    grouping: ({ together }) => (together ? 'siblings' : 'each'),
    verify({ spec, task }, { together }) {
      const { prompt } = spec.evaluator;
      checkTemplate(prompt, promptVariables(task.problem, method.id), 'evaluator.prompt');
      if (together) requireCandidates(prompt);
    },
    async judge(context, { thoughts, round }, options) {
      const method = methodIn(options, context);
      const inquiries = options.together
        ? [aboutSeveral(context, method, thoughts)]
        : thoughts.map((thought) => aboutOne(context, method, thought));
      const asked = inquiries.map((it) => inquire(context, it, round, options));
      const readings = asked.length === 1 ? await asked[0] : (await Promise.all(asked)).flat();
      return readings.map((samples) => judgementFrom(method, samples));
    },
  };
}

export function requireCandidates(prompt: string | undefined): void {
  if (prompt === undefined || namesIn(prompt).includes('candidates')) return;
  throw new InputError(
    say(
      'evaluator.prompt: it needs {{candidates}}, or the model would not see what it is to compare.',
      'evaluator.prompt：需要包含 {{candidates}}，否则模型看不到要比较的内容。',
    ),
  );
}

/** For each thought of the inquiry, its samples. */
async function inquire(
  context: Context,
  { question, read }: Inquiry,
  round: number,
  { samples, stopEarly }: Sampling,
): Promise<SampleReading[][]> {
  const ask = async (offset: number, count: number): Promise<SampleReading[][]> => {
    const settings = {
      role: 'evaluator' as const,
      temperature: JUDGE_TEMPERATURE,
      samples: count,
      offset,
      round,
    };
    return (await context.ask(merged(question, settings))).map(read);
  };
  const byThought = (bySample: SampleReading[][]): SampleReading[][] =>
    bySample[0].map((_, i) => bySample.map((sample) => sample[i]));

  const count = stopEarly ? Math.min(FIRST_SAMPLES, samples) : samples;
  const first = await ask(0, count);
  if (count === samples || byThought(first).every(agree)) return byThought(first);
  return byThought([...first, ...(await ask(count, samples - count))]);
}

function agree([{ value: a }, { value: b }]: SampleReading[]): boolean {
  return a !== null && b !== null && Math.abs(a - b) <= AGREEMENT * Math.max(a, b);
}

function aboutOne(context: Context, method: RatingMethod, thought: Thought): Inquiry {
  const { language } = context.spec;
  const { name, usual, own, cues } = wordingAbout(context, method.id, thought);
  const { asked } = promptFor(context, thought, {
    name,
    usual,
    own,
    variables: merged(method.variables ?? {}, {
      format: inLanguage(method.format, language),
      candidates: () => listCandidates(context, [thought]),
    }),
    keepFormat: context.spec.evaluator.keepFormat === true,
    grammar: method.grammar,
    schema: method.replySchema,
    cues: { template: cues?.template, format: `${method.id} format` },
  });
  return {
    question: merged(asked, {
      rehearse(stage: Rehearsal) {
        const opinion = opinionOf(context, stage, thought);
        const reason = rehearseReason(stage, opinion, language);
        return rehearseRamble(stage, language) ?? method.rehearse(opinion, reason);
      },
    }),
    read: (answer) => [readSample(method, answer)],
  };
}

/** A prompt about a state would say nothing of a thought that has none. */
export function wordingAbout({ spec }: Context, kind: string, thought: Thought): Wording {
  const own = spec.evaluator.prompt;
  // Where nothing but whole solutions is judged, a person's prompt was written for them.
  const isWhole = spec.options.scoring === 'whole';
  if (isAnswer(thought)) return { name: 'judgeAnswer', own: isWhole ? own : undefined };
  return thought.state === undefined
    ? { name: 'judgeNote', usual: generalTemplate(kind, spec.language), own }
    : { name: kind, own, cues: { template: 'judge' } };
}

const NOT_MENTIONED = say('The reply left this candidate out.', '回复中漏掉了这个候选。');

function aboutSeveral(context: Context, method: RatingMethod, thoughts: Thought[]): Inquiry {
  const { language, evaluator } = context.spec;
  const { asked } = promptFor(context, commonGround(context, thoughts), {
    name: 'together',
    own: evaluator.prompt,
    keepFormat: evaluator.keepFormat === true,
    variables: {
      ...method.variables,
      format: inLanguage(listFormat(method.lineFormat), language),
      candidates: () => listCandidates(context, thoughts),
    },
    grammar: thoughts
      .map((_, i) => `"${i + 1}: " (${CLAUSE} " ")? ${method.lineGrammar}`)
      .join(` ${BREAK} `),
    cues: { format: `${method.id} list` },
  });
  return {
    question: {
      ...asked,
      rehearse(stage) {
        const lines = thoughts.map((it) => method.rehearseLine(opinionOf(context, stage, it)));
        return (
          rehearseRamble(stage, language) ?? lines.map((it, i) => `${i + 1}: ${it}`).join('\n')
        );
      },
    },
    read: (answer) =>
      findSections(answer.text, thoughts.length).map((section) =>
        section
          ? readSample(method, answer, section)
          : { value: null, flag: answer.flag ?? NOT_MENTIONED, origin: answer.origin },
      ),
  };
}

function listFormat({ en, zh }: Phrase): Phrase {
  return say(
    `Write one line for each candidate: its number, a colon, a brief reason, and then ${en}.`,
    `每个候选写一行：先写编号和冒号，再写简短的理由，最后写${zh}。`,
  );
}
