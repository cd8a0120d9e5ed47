import { z } from 'zod';
import { activityShape } from './activity';
import { branchSchema } from './branch';
import type { Phrase } from './phrase';
import { phraseSchema } from './phrase-schema';
import { pictureSchema } from './picture';
import { sentenceSchema, thinkingRecordSchema } from './sentence';
import { jsonSchema } from './validate';

export const thoughtId = z.int().nonnegative();
export const scoreSchema = z.number().min(0).max(1);

/** Where a thought or a score was read: a journal entry, one of its samples, and the characters. */
export const originSchema = z.object({
  call: z.string(),
  sample: z.int().nonnegative(),
  span: z.tuple([z.int(), z.int()]).optional(),
});
export type Origin = z.infer<typeof originSchema>;

export const THOUGHT_KINDS = [
  'problem',
  'step',
  'answer',
  'tally',
  'merge',
  'refine',
  'thought',
  'action',
  'observation',
  'attempt',
  'critique',
  'revision',
  'message',
] as const;
export type ThoughtKind = (typeof THOUGHT_KINDS)[number];

const count = z.int().nonnegative();

/** How some trials of an agent ended. `unknown` counts those with no verdict. */
export const passesSchema = z.object({ passed: count, failed: count, unknown: count });
export type Passes = z.infer<typeof passesSchema>;

/** What a data set says of a step. No search and no judge is shown it. */
export const recordedSchema = z.object({
  /** Whether the step itself is right, whatever it leads to. */
  correct: z.boolean().optional(),
  /** The share of its continuations that ended right, and how many there were. */
  successRate: scoreSchema.optional(),
  rollouts: z.int().positive().optional(),
  /** Where an agent's trials are merged: how those that came this way ended. */
  trials: passesSchema.optional(),
});

/** On the last step of a sample or a labelled chain. Solutions may share all their other steps. */
export const solutionSchema = z.object({
  /** Its place among the problem's solutions, from 0. */
  index: z.int().nonnegative(),
  /** Its own recorded scores, from 0 to 1: one for each step, or else parts that only combine. */
  scores: z.array(scoreSchema.nullable()).optional(),
  /** Whether the data set found every step right. */
  sound: z.boolean().optional(),
  /** The source's own id for it. */
  id: z.string().optional(),
});

/** What is fixed when a thought is born. */
export const birthSchema = z.object({
  id: thoughtId,
  /** All older than the thought. The first one places it in the drawing. */
  parents: z.array(thoughtId),
  /** Earlier thoughts that it draws on without descending from them, such as a criticism. */
  refs: z.array(thoughtId).optional(),
  kind: z.enum(THOUGHT_KINDS),
  text: z.string(),
  /** Shown on the card in place of the text, when the picture says the rest. */
  headline: z.string().optional(),
  picture: pictureSchema.optional(),
  /** The task's state after this thought, and a key that is equal for equal states. */
  state: jsonSchema.optional(),
  key: z.string().optional(),
  /** In place of `state`: its `StateChange` from the nearest state up its first parents. */
  stateChange: z
    .object({
      keep: z.int().nonnegative(),
      add: z.array(z.string()).optional(),
      rest: z.record(z.string(), jsonSchema).optional(),
    })
    .optional(),
  /** What the task's rules made of it. The search acts on this. */
  ruling: z.enum(['illegal', 'duplicate', 'dead-end', 'solved']).optional(),
  /** The reason for the ruling, or a flaw that is shown but that the search does not act on. */
  remark: phraseSchema.optional(),
  /** Set when the thought ends its line. */
  final: z
    .object({
      answer: z.string(),
      /** Null when nothing can check the answer, or the check cannot tell. */
      right: z.boolean().nullable(),
      /** What it was compared with, and how. No model is shown these. */
      expected: z.string().optional(),
      how: phraseSchema.optional(),
    })
    .optional(),
  /** Equal for answers that count as one vote. With null, the answer has no vote. */
  meaning: z.string().nullable().optional(),
  recorded: recordedSchema.optional(),
  solution: solutionSchema.optional(),
  sentence: sentenceSchema.optional(),
  thinking: thinkingRecordSchema.optional(),
  branch: branchSchema.optional(),
  ...activityShape,
  origin: originSchema.optional(),
  /** Rows for the inspector, such as what an imported log recorded. */
  facts: z.array(z.object({ label: phraseSchema, value: z.string() })).optional(),
  /** The strategy's or importer's own data. */
  meta: z.record(z.string(), jsonSchema).optional(),
});
export type Birth = z.infer<typeof birthSchema>;

/** What became of a run's answer. `unknown` counts neither as solved nor as wrong. */
export const answerCheckSchema = z.object({
  verdict: z.enum(['same', 'different', 'unknown']),
  given: z.string(),
  /** Missing when the task's rules decide, and no one answer is expected. */
  expected: z.string().optional(),
  how: phraseSchema,
});
export type AnswerCheck = z.infer<typeof answerCheckSchema>;

/** One sample of an evaluator. `value` is from 0 to 1, or null when it could not be read. */
export const readingSchema = z.object({
  value: scoreSchema.nullable(),
  /** What was read: "sure", "8/10". */
  label: z.string().optional(),
  flag: phraseSchema.optional(),
  /** The tokens that might have stood in the verdict's place, and what each counts as. */
  alternatives: z
    .array(z.object({ text: z.string(), probability: scoreSchema, value: scoreSchema.nullable() }))
    .optional(),
  origin: originSchema.optional(),
});
export type Reading = z.infer<typeof readingSchema>;

export const judgementSchema = z.object({
  evaluator: z.string(),
  /** Null when no sample could be read. */
  score: scoreSchema.nullable(),
  /** The figure before it was scaled to 0 to 1. */
  raw: z.number().optional(),
  readings: z.array(readingSchema).optional(),
  why: phraseSchema.optional(),
});
export type Judgement = z.infer<typeof judgementSchema>;

export const MARK_CAUSES = [
  'cut',
  'tie',
  'threshold',
  'depth',
  'twin',
  'exhausted',
  'abandoned',
  'chosen',
  'user',
] as const;

/** `kept` is a person's; `open` lifts the mark that its author had set. */
export const markGroupSchema = z.object({
  nodes: z.array(thoughtId),
  mark: z.enum(['pruned', 'duplicate', 'kept', 'open']),
  cause: z.enum(MARK_CAUSES),
  why: phraseSchema.optional(),
});
export type MarkGroup = z.infer<typeof markGroupSchema>;

export interface Mark extends Omit<MarkGroup, 'nodes'> {
  seq: number;
}

/** One time that a thought was asked for children. */
export interface Expansion {
  seq: number;
  via?: string;
  born: number[];
  /** Lines of the reply that were not steps. */
  ignored: string[];
  calls: string[];
  why?: Phrase;
}

export interface Simulation {
  reward: number;
  rollout: string[];
  calls: string[];
  why?: Phrase;
}

export interface Thought extends Omit<Birth, 'stateChange'> {
  depth: number;
  children: number[];
  bornAt: number;
  byUser: boolean;
  expansions: Expansion[];
  /** A backtrack returned here, so it may be asked for children again. */
  retry: boolean;
  judgement: Judgement | null;
  /** The journal entries behind the judgement. */
  judgedBy: string[];
  timesJudged: number;
  userScore: number | null;
  /** The strategy's mark and the person's. The person's wins until it is lifted. */
  mark: Mark | null;
  userMark: Mark | null;
  dormant: boolean;
  /** The run ended with this thought as its checked answer. */
  won: boolean;
  /** The latest simulation that started here. */
  simulation: Simulation | null;
  /** Simulations in the subtree and the sum of their rewards, without branches a person pruned. */
  visits: number;
  reward: number;
}
