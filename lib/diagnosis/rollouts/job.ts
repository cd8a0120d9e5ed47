import { z } from 'zod';
import { capsSchema, LIMITS, roleShape, thoughtId, type Phrase } from '@/lib/core';
import type { Cause } from '../causes';
import type { Estimate } from '../grading/estimate';
import type { PaidJob } from '../grading/paid-jobs';
import type { ChanceCurve } from './along/chance';

/** With fewer than the least, that none ended right would say too little. */
export const ROLLOUTS_EACH = { usual: 8, least: 4, most: 64 };

export const rolloutRequestSchema = z.strictObject({
  batch: z.string().optional().describe('Its undiagnosed runs, and its traces that ended wrong.'),
  run: z.string().optional(),
  node: thoughtId.optional().describe('With `run`: this thought, in place of the run’s cause.'),
  through: thoughtId
    .optional()
    .describe(
      'With `run`, a trace: the text that passes through this thought. The default is the newest.',
    ),
  model: roleShape.model.describe('The default is each run’s proposer. An import has none.'),
  samples: z
    .int()
    .min(ROLLOUTS_EACH.least)
    .max(ROLLOUTS_EACH.most)
    .default(ROLLOUTS_EACH.usual)
    .describe('Rollouts of each thought.'),
  maxTokens: roleShape.maxTokens,
  budget: capsSchema.default({}),
  concurrency: z.int().positive().max(LIMITS.concurrency).optional(),
});
export type RolloutRequest = z.input<typeof rolloutRequestSchema>;
export type RolloutSettings = Pick<
  z.infer<typeof rolloutRequestSchema>,
  'node' | 'through' | 'model' | 'samples' | 'maxTokens' | 'budget'
>;

/** A run at the moment that it was priced, and the most thoughts that may be tried in it. */
export interface RolloutTarget {
  run: string;
  at: number;
  most: number;
}

export interface RolloutEstimate extends Estimate {
  /** The figures are the most that it can take: it stops as soon as it knows. */
  atMost: boolean;
  models: string[];
  /** How many of the runs are traces, along which the chance of ending right is measured. */
  traces?: number;
  /** The batch's undiagnosed runs that cannot be continued, by reason. */
  skipped: { runs: number; why: Phrase }[];
}

export interface RolloutTally {
  right: number;
  /** The replies whose answer could be checked. */
  total: number;
  /** The others, which count neither way. */
  unchecked: number;
}

export interface RolloutResult extends RolloutTally {
  headline: Phrase;
  thoughts: number;
  /** Each run's cause when the job ended; null where it still had none. A trace has a `turn`. */
  runs: { run: string; cause: Cause | null; why: Phrase; turn?: ChanceCurve['turn'] }[];
}

/** One press of "Find out". `done` counts runs. */
export interface RolloutJob extends PaidJob, RolloutSettings {
  /** Higher than that of any job before it, so that the practice model draws new samples too. */
  round: number;
  estimate: RolloutEstimate;
  result: RolloutResult | null;
}
