import { z } from 'zod';
import {
  InputError,
  jsonSchema,
  phraseSchema,
  runSpecSchema,
  say,
  scoringSchema,
  validate,
  type Phrase,
  type RunSpec,
} from '@/lib/core';

export const TASK = 'improve-judge';

/** What a judge is held to: each step's correctness, each step's viability, or whole solutions. */
export const improveTargetSchema = z.enum(['correct', 'viable', 'solutions']);
export type ImproveTarget = z.infer<typeof improveTargetSchema>;

export const GOOD_AND_BAD: Record<ImproveTarget, [Phrase, Phrase]> = {
  correct: [say('correct steps', '正确步骤'), say('wrong steps', '错误步骤')],
  viable: [say('viable steps', '可行步骤'), say('dead steps', '不可行步骤')],
  solutions: [say('good solutions', '正确解答'), say('bad solutions', '错误解答')],
};

/** A part of a run spec. Recorded scores that came from elsewhere have only `scoring`. */
export const judgeFileSchema = z.object({
  model: z.string().optional(),
  evaluator: runSpecSchema.shape.evaluator.optional(),
  scoring: scoringSchema.required(),
});
export type JudgeFile = z.infer<typeof judgeFileSchema>;

/** What can be changed with no new call. `options` are the evaluator's weights. */
export const tuningSchema = scoringSchema.required().extend({
  options: z.record(z.string(), jsonSchema).optional(),
});
export type Tuning = z.infer<typeof tuningSchema>;

/** A thought's state. Without `tuning` it is tuned when it is graded. */
export type CandidateJudge = { prompt?: string; tuning?: Tuning };

/** In steps to be judged: all that there are, and the fewest that are of use, if there are enough. */
const sideSchema = z.object({ problems: z.int(), steps: z.int(), least: z.int().nullable() });

/** The input of the run. It holds all that the strategy needs, and no problem's text. */
export const setupSchema = z.object({
  batch: z.string(),
  name: z.string(),
  /** The id of the stored examples. */
  examples: z.string(),
  target: improveTargetSchema,
  original: judgeFileSchema,
  /** The scores are read from the batch, and no judge is asked. */
  recorded: z.boolean(),
  /** No reply is taken from the shared journal. */
  fresh: z.boolean().optional(),
  /** Set when the judge has a prompt that a model reads. One of `showing` shows it the thought. */
  prompt: z
    .object({
      template: z.string(),
      variables: z.array(z.string()),
      showing: z.array(z.string()),
      /** Its replies are held to `{{format}}`, and so must a rewrite's be. */
      keepsFormat: z.boolean(),
    })
    .optional(),
  training: sideSchema,
  heldOut: sideSchema,
  /** Of judging one step. `samples` is the calls at a server that gives one sample a request. */
  price: z.object({ calls: z.number(), samples: z.number(), tokens: z.number(), cost: z.number() }),
  caution: phraseSchema.nullable(),
});
export type ImproveSetup = z.infer<typeof setupSchema>;

const NOT_TYPED = say(
  'this task is set up by "thoughtscope improve", or on the Improve tab of a batch.',
  '这个任务由“thoughtscope improve”或批次的“改进”页签来设置。',
);

export function readSetup(input: string): ImproveSetup {
  try {
    return validate(setupSchema, JSON.parse(input));
  } catch {
    throw new InputError(NOT_TYPED);
  }
}

const setups = new WeakMap<RunSpec, ImproveSetup>();

/** A log from elsewhere may name this task and be none of ours. */
export function isImproving(spec: RunSpec): boolean {
  try {
    return spec.task === TASK && Boolean(setupOf(spec));
  } catch {
    return false;
  }
}

export function setupOf(spec: RunSpec): ImproveSetup {
  const setup = setups.get(spec) ?? readSetup(spec.input);
  setups.set(spec, setup);
  return setup;
}

/** The original with another prompt and tuning, as the file that other commands read. */
export function judgeFile(setup: ImproveSetup, { prompt, tuning }: CandidateJudge): JudgeFile {
  const { model, evaluator, scoring } = setup.original;
  const { options, ...tuned } = tuning ?? { ...scoring, options: undefined };
  const rewritten = prompt !== undefined && prompt !== setup.prompt?.template;
  const wording = rewritten && { prompt, ...(setup.prompt?.keepsFormat && { keepFormat: true }) };
  return {
    ...(model !== undefined && { model }),
    ...(evaluator && { evaluator: { ...evaluator, ...options, ...wording } }),
    scoring: tuned,
  };
}
