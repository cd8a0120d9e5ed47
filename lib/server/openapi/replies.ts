import { z } from 'zod';
import {
  activityShape,
  effectSchema,
  answerCheckSchema,
  capsSchema,
  outcomeSchema,
  personEditSchema,
  phraseSchema,
  trialSchema,
  runEventSchema,
  scoreSchema,
  THOUGHT_KINDS,
  thoughtId,
  type BatchResults,
  type BatchView,
  type ErrorBody,
  type Feedback,
  type LessonFile,
  type CallPiece,
  type LiveMessage,
  type Receipt,
  type Run,
  type TreeView,
} from '@/lib/core';
import { causeSchema, type Diagnosis } from '@/lib/diagnosis';
import { thinkingReportSchema } from '@/lib/diagnosis/thinking';
import { callSchema } from '@/lib/formats/import/native-json';
import { NATIVE_FORMAT, NATIVE_VERSION } from '@/lib/formats/native';
import type { SolveReply } from '../solve-handler';
import { bestOfNReply, selectionReply } from './selection-replies';
import { trialsReply } from './trial-replies';

/**
 * The schema of a reply's public fields. The compiler checks it against the type that the handler
 * returns. A reply may have further fields, which serve the page.
 */
export function publicPart<Reply>() {
  return <Shape extends z.ZodRawShape>(
    shape: Shape & (Reply extends z.infer<z.ZodObject<Shape>> ? unknown : never),
  ): z.ZodObject<Shape> => z.object(shape as Shape);
}

export const status = z.enum(['running', 'pausing', 'paused', 'ended']);
const outcome = outcomeSchema.nullable();
export const text = z.string().nullable();
export const unknownIfNull = z.number().nullable().describe('Null when it is not known.');
export const usage = z.object({
  calls: z.int(),
  inputTokens: unknownIfNull,
  outputTokens: unknownIfNull,
});
const runUsage = usage.extend({
  calls: z.int().nullable().describe('Null when someone else made them, and did not record it.'),
});
const simulated = z.boolean().describe('Some of it came from the practice model, a simulator.');
const check = answerCheckSchema.optional().describe('How the last answer was checked.');
const wrong = z.int().describe('Runs that ended on a wrong answer.');
const undecided = z
  .int()
  .describe('Runs whose answer could not be compared with the expected one.');

export const errorReply = publicPart<ErrorBody>()({
  error: z.object({ code: z.string(), message: z.string(), phrase: phraseSchema }),
});

export const runReply = publicPart<Run>()({
  id: z.string(),
  status,
  outcome,
  answer: text,
  check,
  notice: text,
  seq: z.int(),
  usage: runUsage,
  cost: unknownIfNull,
  duration: unknownIfNull.optional().describe('For someone else’s run, in milliseconds.'),
  failed: z
    .boolean()
    .optional()
    .describe('An agent’s run ended in an error, or its grader failed it.'),
  trial: trialSchema.optional(),
  name: z.string(),
  mode: z.enum(['driven', 'external', 'imported']),
  task: z.string(),
  input: z.string(),
  strategy: z.string(),
  model: z.string(),
  thoughts: z.int(),
  simulated,
  batch: text,
  capsFrom: z.string().optional().describe('For a fork: the batch whose caps it stays under.'),
  heldBy: z.string().optional().describe('The batch whose cap has paused it.'),
  label: text,
  effect: effectSchema.optional().describe('After an edit: what will come of it.'),
});

export const treeReply = publicPart<TreeView>()({
  seq: z.int(),
  focus: thoughtId,
  thoughts: z.array(
    z.object({
      id: thoughtId,
      parents: z.array(thoughtId),
      depth: z.int(),
      text: z.string(),
      score: scoreSchema.nullable(),
      status: z.enum(['open', 'pruned', 'dormant', 'illegal', 'duplicate', 'solved']),
      kind: z.enum(THOUGHT_KINDS).optional().describe('This and the rest come with `details`.'),
      raw: z.number().optional(),
      ...activityShape,
    }),
  ),
});

type Live<Kind> = Extract<LiveMessage, { live: Kind }>;

const growth = z
  .object({ at: z.int(), add: z.string() })
  .describe('Cut the text to `at` characters, then add `add`.');

export const liveReply = z
  .discriminatedUnion('live', [
    publicPart<Live<'status'>>()({ live: z.literal('status'), run: runReply }),
    publicPart<Live<'call'>>()({
      live: z.literal('call'),
      key: z.string(),
      role: z.string(),
      nodes: z.array(thoughtId),
      text: z.string(),
      over: z.boolean(),
    }),
    publicPart<CallPiece>()({
      live: z.literal('piece').describe('In place of `call`, with `?pieces=true`.'),
      key: z.string(),
      role: z.string(),
      nodes: z.array(thoughtId),
      text: growth.optional().describe('Left out while the text is the thinking.'),
      thinking: growth.optional(),
      over: z.boolean(),
    }),
    publicPart<Live<'deleted'>>()({ live: z.literal('deleted') }),
  ])
  .describe('Sent as `event: live`, with no `id:`, and never stored.');
export const streamReply = z.union([runEventSchema, liveReply]);

export const callReply = callSchema;
export const logReply = z.object({
  format: z.literal(NATIVE_FORMAT),
  version: z.literal(NATIVE_VERSION),
  name: z.string(),
  events: z.array(runEventSchema),
  calls: z.array(callReply),
});

export const feedbackReply = publicPart<Feedback>()({
  run: runReply,
  edits: z.array(personEditSchema),
});
export const receiptReply = publicPart<Receipt>()({
  ...feedbackReply.shape,
  ids: z.array(thoughtId),
});

export const batchReply = publicPart<BatchView>()({
  id: z.string(),
  name: z.string(),
  status,
  runs: z.int(),
  ended: z.int(),
  solved: z.int(),
  wrong,
  undecided,
  usage: runUsage,
  cost: unknownIfNull,
  simulated,
  models: z.array(z.string()),
  limits: capsSchema.extend({ concurrency: z.int() }).nullable(),
  charged: z
    .object({ cost: z.number(), calls: z.number(), tokens: z.number() })
    .optional()
    .describe('What its caps have counted: also deleted runs, forks, and calls cut off.'),
});

const row = {
  input: z.string(),
  id: z.string().optional().describe('The row’s id in its sheet.'),
  cells: z.record(z.string(), z.string()).optional().describe('The sheet’s own columns.'),
};

export const resultsReply = publicPart<BatchResults>()({
  batch: z.string(),
  runs: z.int(),
  solved: z.int(),
  wrong,
  undecided,
  usage: runUsage,
  simulated,
  columns: z.array(z.string()).optional(),
  results: z.array(
    z.union([
      z.object({ run: z.string(), ...row, problem: z.string(), outcome, answer: text, check }),
      z.object({ ...row, error: z.string() }),
    ]),
  ),
});

export const diagnosisReply = publicPart<Diagnosis>()({
  runs: z.int(),
  solved: z.int(),
  failures: z.array(
    z.object({
      run: z.string(),
      label: text,
      input: z.string(),
      cause: causeSchema,
      depth: z.int(),
      node: thoughtId,
    }),
  ),
  evaluator: z.object({
    byDepth: z.array(
      z.object({ depth: z.int(), scored: z.int(), viable: z.int(), auc: unknownIfNull }),
    ),
  }),
  selection: selectionReply,
  bestOfN: bestOfNReply,
  thinking: thinkingReportSchema.nullable().describe('Null unless the runs are traces.'),
  trials: trialsReply,
  simulated,
});

export const solutionReply = publicPart<SolveReply>()({
  success: z.boolean(),
  solution: text,
  steps: z.array(z.string()),
  error_message: text,
  run: z.string(),
  simulated,
});

export const importReply = z.object({
  batch: z.string(),
  runs: z.array(z.string()),
  warnings: z.array(phraseSchema),
  fields: z
    .object({ map: z.record(z.string(), z.array(z.string())), guessed: z.boolean() })
    .optional(),
});
export const lessonsReply: z.ZodType<LessonFile[]> = z.array(
  z.union([
    z.object({ name: z.string(), text: z.string() }),
    z.object({ name: z.string(), error: phraseSchema }),
  ]),
);
export const descriptionReply = z.object({
  openapi: z.string(),
  info: z.object({ title: z.string(), version: z.string() }),
  paths: z.record(z.string(), z.looseObject({})),
});
export const deletedReply = z.object({ deleted: z.string() });
export const healthReply = z.object({ status: z.literal('healthy') });
