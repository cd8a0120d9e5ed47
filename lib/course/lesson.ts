import { z } from 'zod';
import {
  inLanguage,
  INTERVENTIONS,
  MARK_CAUSES,
  MOVES,
  rule,
  say,
  scoreSchema,
  specInputSchema,
  THOUGHT_KINDS,
  type Language,
  type SpecInput,
} from '@/lib/core';
import { viabilitySchema } from '@/lib/diagnosis/truth';

const words = z.string().trim().min(1).max(4000);
const text = z.union([words, z.strictObject({ en: words, zh: words.optional() })], {
  error: 'Expected text, or {"en": …, "zh": …}',
});
/** The same words for everyone, or each language's own. */
export type Text = z.input<typeof text>;

const name = z
  .string()
  .regex(
    /^[a-z][a-zA-Z0-9]{0,39}$/,
    rule(say('expected a name such as firstSlip', '应为 firstSlip 这样的名称')),
  );
/** "calls < 20", "outcome == 'solved'". */
const condition = z.string().max(200);

/** Picks out thoughts of a run. A thought must pass every test that is given. */
const groupSchema = z.strictObject({
  kind: z.enum(THOUGHT_KINDS).optional(),
  depth: z.int().nonnegative().optional(),
  status: z.enum(['open', 'pruned', 'dormant', 'illegal', 'duplicate', 'solved']).optional(),
  cause: z.enum(MARK_CAUSES).optional(),
  truth: z.array(viabilitySchema).optional(),
  right: z.boolean().optional(),
  score: scoreSchema.optional(),
  winning: z.boolean().optional(),
  edited: z.boolean().optional(),
  flawed: z.boolean().optional(),
  visited: z.boolean().optional(),
  focus: z.boolean().optional(),
  branches: z.boolean().optional(),
  move: z.enum(MOVES).optional(),
  /** A sentence of thinking that puts such an answer forward. */
  candidate: z.enum(['right', 'wrong']).optional(),
  contains: text.optional(),
  childOf: name.optional(),
  parentOf: name.optional(),
  under: name.optional(),
  order: z.enum(['oldest', 'newest', 'highest', 'lowest', 'visits']).optional(),
  take: z.int().positive().optional(),
});
export type ThoughtGroup = z.input<typeof groupSchema>;

const exerciseSchema = z.strictObject({
  ask: text,
  do: z.enum(['prune', 'restore', 'backtrack', 'rescore', 'add', ...INTERVENTIONS]),
  on: name,
  /** Every thought of the group, where any one would otherwise do. */
  every: z.boolean().optional(),
  /** What "Do it for me" gives as the score, or writes as the thought or the sentence. */
  score: scoreSchema.optional(),
  text: text.optional(),
});
export type Exercise = z.input<typeof exerciseSchema>;

const predictionSchema = z.strictObject({
  ask: text,
  /** The run decides which is right. */
  choices: z
    .array(z.strictObject({ text, if: condition }))
    .min(2)
    .max(5),
});

const pageSchema = z.strictObject({
  title: text,
  say: text,
  predict: predictionSchema.optional(),
  try: exerciseSchema.optional(),
  /** The run goes on to the "end", or until a line of its pseudocode has been done `times` times. */
  until: z.string().optional(),
  times: z.int().positive().optional(),
  /** What happened. It is shown only if all the claims hold. */
  saw: text.optional(),
  claims: z.array(condition).max(20).optional(),
  /** What is true however the run went. */
  point: text.optional(),
  published: z
    .strictObject({ text, source: words, url: z.url({ protocol: /^https?$/ }) })
    .optional(),
  /** Once the run is there: a group to ring, and whether to show what can still be solved. */
  ring: name.optional(),
  truth: z.boolean().optional(),
});
export type LessonPage = z.input<typeof pageSchema>;

const setupSchema = specInputSchema.omit({
  ...{ input: true, seed: true, model: true },
  ...{ language: true, name: true, paused: true },
});

const runSchema = setupSchema.extend({
  input: text,
  /** The practice model's replies depend on the prompt, so each language may need its own seed. */
  seed: z.union([z.int(), z.strictObject({ en: z.int(), zh: z.int() })]).optional(),
});

const experimentSchema = z.strictObject({
  inputs: z.array(text).min(1).max(50),
  seeds: z.int().min(1).max(50),
  /** Names the arms' `x`. Without it, the plot is against tokens. */
  axis: text.optional(),
  /** Arms with the same label are joined by a line. */
  arms: z
    .array(z.strictObject({ id: name, label: text, x: z.number().optional(), run: setupSchema }))
    .min(1)
    .max(20),
});
export type LessonExperiment = z.input<typeof experimentSchema>;

/** One run, or one experiment, and the pages that talk about it. */
const sceneSchema = z.strictObject({
  id: name,
  title: text,
  run: runSchema.optional(),
  experiment: experimentSchema.optional(),
  speed: z.literal([1, 2, 4, 16]).optional(),
  groups: z.record(name, groupSchema).optional(),
  pages: z.array(pageSchema).min(1).max(20),
});
export type LessonScene = z.input<typeof sceneSchema>;

export const LESSON_VERSION = 1;

export const lessonSchema = z.strictObject({
  version: z.literal(LESSON_VERSION),
  id: z
    .string()
    .regex(
      /^[a-z0-9][a-z0-9-]{0,59}$/,
      rule(say('expected an id such as my-lesson', '应为 my-lesson 这样的 id')),
    ),
  title: text,
  question: text,
  minutes: z.int().positive().optional(),
  /** The strategy whose shape is drawn for the lesson. The default is that of its first run. */
  shape: z.string().optional(),
  scenes: z.array(sceneSchema).min(1).max(12),
  takeaways: z.array(text).max(8).optional(),
});
export type Lesson = z.input<typeof lessonSchema>;

export function wordsInLanguage(given: Text, language: Language): string {
  return typeof given === 'string' ? given : inLanguage(given, language);
}

/** A scene's run, not yet started. */
export function specOf(run: NonNullable<LessonScene['run']>, language: Language): SpecInput {
  const { input, seed, ...setup } = run;
  return {
    ...setup,
    input: wordsInLanguage(input, language),
    seed: typeof seed === 'object' ? seed[language] : seed,
    language,
    paused: true,
  };
}
