import { z } from 'zod';
import { labelSchema, phraseSchema, runSpecSchema, thoughtId } from '@/lib/core';
import {
  causeSchema,
  type Estimate,
  type Experiment,
  type ListedCandidate,
  type Rescored,
  type RunDiagnosis,
  type Sweep,
} from '@/lib/diagnosis';
import { pinFileSchema, pinSchema } from '@/lib/diagnosis/pins';
import { truthSourceSchema, viabilitySchema } from '@/lib/diagnosis/truth';
import {
  diagnosisReply,
  publicPart,
  resultsReply,
  runReply,
  status,
  text,
  unknownIfNull,
  usage,
} from './replies';

const notice = phraseSchema.nullable();
const rate = z
  .object({
    count: z.int(),
    total: z.int(),
    value: unknownIfNull,
    low: z.number(),
    high: z.number(),
  })
  .describe('A share, with its 95% interval.');

const verdict = z
  .object({
    value: z.boolean(),
    source: truthSourceSchema,
    rate: rate.optional().describe('Its rollouts that ended right.'),
    model: z.string().optional().describe('The model that wrote them.'),
    via: thoughtId.optional().describe('The thought below it that was shown viable.'),
  })
  .nullable();
const verdicts = z.object({ viable: verdict, correct: verdict });

export const runDiagnosisReply = publicPart<RunDiagnosis>()({
  seq: z.int(),
  spec: runSpecSchema,
  finding: z.union([
    z.object({
      is: z.literal('lost'),
      why: phraseSchema,
      cause: causeSchema,
      depth: z.int(),
      node: thoughtId,
      seq: z.int(),
      cited: z.array(thoughtId).optional(),
    }),
    z.object({
      is: z.literal('unknown'),
      why: phraseSchema,
      unsettled: z
        .array(thoughtId)
        .optional()
        .describe('Thoughts whose truth would give it a cause.'),
    }),
    z.object({ is: z.enum(['solved', 'alive', 'unchecked']), why: phraseSchema }),
  ]),
  truths: z.array(viabilitySchema).describe('Indexed by thought id.'),
  verdicts: z.array(verdicts).describe('The same with their sources, and whether each is correct.'),
  exact: z.boolean().describe('A solver judges every step.'),
  expected: text,
  labels: z.record(z.string(), labelSchema),
});

const listed = {
  run: z.string(),
  label: text,
  input: z.string(),
  node: thoughtId,
  depth: z.int(),
  seq: z.int(),
  text: z.string(),
  truth: viabilitySchema,
};
const standing = z.object({ score: unknownIfNull, kept: z.boolean().nullable() });

function listingOf(thought: z.ZodType): z.ZodType {
  return z.object({ total: z.int(), thoughts: z.array(thought) });
}

export const candidatesReply = listingOf(
  publicPart<ListedCandidate>()({
    ...listed,
    verdicts,
    score: unknownIfNull,
    fate: z.enum(['kept', 'cut', 'tie', 'aside']),
  }),
);
export const rescoredReply = listingOf(
  publicPart<Rescored>()({ ...listed, before: standing, after: standing }),
);

export const outcomesReply = z.object({
  total: z.int(),
  runs: z.array(
    z.object({ run: runReply, failure: diagnosisReply.shape.failures.element.optional() }),
  ),
});

export const replayReply = resultsReply.extend({
  unrecorded: z.int().describe('Requests that the recording could not answer.'),
});

export const sweepReply = publicPart<Sweep>()({
  status,
  notice,
  planned: z.int(),
  points: z.array(
    z.object({
      judge: z.enum(['recorded', 'none', 'oracle']),
      settings: z.object({ strategy: z.string().optional() }),
      solved: rate,
      requests: z.int(),
      unrecorded: z.int(),
    }),
  ),
});

export const estimateReply = publicPart<Estimate>()({
  runs: z.int(),
  thoughts: z.int(),
  calls: z.int(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cost: unknownIfNull,
  caution: notice,
});

export const experimentReply = publicPart<Experiment>()({
  id: z.string(),
  name: z.string().optional(),
  number: z.int().optional(),
  createdAt: z.number(),
  batch: text,
  run: text,
  scope: z.enum(['run', 'lost', 'batch']),
  status,
  pausing: z.boolean().optional().describe('It is still running only for the calls in flight.'),
  notice,
  model: z.string(),
  evaluator: runSpecSchema.shape.evaluator,
  budget: runSpecSchema.shape.budget,
  estimate: estimateReply,
  done: z.int(),
  usage,
  cost: unknownIfNull,
  result: z
    .object({
      headline: phraseSchema,
      flipped: rate,
      runsRescued: z.int(),
      runsEndangered: z.int(),
      warnings: z.array(phraseSchema),
      auc: z
        .object({
          of: z.enum(['viable', 'correct']),
          before: unknownIfNull,
          after: unknownIfNull,
          interval: z
            .tuple([z.number(), z.number()])
            .nullable()
            .describe('Of after − before, at 95%.'),
          problems: z.int(),
          verdict: z.enum(['better', 'worse', 'noise', 'too-few']),
        })
        .nullable(),
    })
    .nullable(),
});

export const pinReply = pinSchema;
export const pinsReply = pinFileSchema.extend({ pins: z.array(pinSchema) });
