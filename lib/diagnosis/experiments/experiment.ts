import { z } from 'zod';
import { capsSchema, LIMITS, specInputSchema } from '@/lib/core';
import type { Estimate } from '../grading/estimate';
import type { Judge } from '../grading/judge';
import type { PaidJob } from '../grading/paid-jobs';
import type { ExperimentResult } from './comparison';

export const experimentRequestSchema = z.strictObject({
  name: z.string().trim().max(200).optional(),
  batch: z.string().optional(),
  run: z.string().optional(),
  /** One run, the levels where a batch's runs were lost to a score or a tie, or the whole batch. */
  scope: z.enum(['run', 'lost', 'batch']).optional(),
  /** As in a run spec. Its kind defaults to the one that the runs used. */
  evaluator: specInputSchema.shape.evaluator.unwrap(),
  budget: capsSchema.optional(),
  concurrency: z.int().positive().max(LIMITS.concurrency).optional(),
});
export type ExperimentRequest = z.infer<typeof experimentRequestSchema>;
export type Scope = NonNullable<ExperimentRequest['scope']>;

/** A run at the moment that it was frozen, and the one depth to score if not all. */
export interface ExperimentTarget {
  run: string;
  at: number;
  depth?: number;
}

/** Its `done` counts the thoughts scored so far, out of the estimate's. */
export interface Experiment extends PaidJob, Judge {
  name?: string;
  /** Counts the experiments on its batch or run, from 1. */
  number?: number;
  scope: Scope;
  estimate: Estimate;
  result: ExperimentResult | null;
}
