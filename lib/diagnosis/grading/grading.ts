import { z } from 'zod';
import { capsSchema, LIMITS, specInputSchema, type Scoring } from '@/lib/core';
import type { Estimate } from './estimate';
import type { Judge } from './judge';
import { targetSchema } from './labelled-run';
import type { PaidJob } from './paid-jobs';

export const gradingRequestSchema = z.strictObject({
  batch: z.string(),
  /** As in a run spec. Its kind defaults to the one that the runs used, or to `score`. */
  evaluator: specInputSchema.shape.evaluator.unwrap(),
  name: z.string().trim().max(200).optional(),
  scoring: specInputSchema.shape.scoring,
  ...targetSchema.partial().shape,
  /** Only this many problems, drawn at random but the same each time. */
  problems: z.int().positive().optional(),
  /** Asks about a few steps again: unchanged, padded, and with their rivals in another order. */
  probe: z.boolean().optional(),
  /** Takes no reply from the shared journal. */
  fresh: z.boolean().optional(),
  budget: capsSchema.optional(),
  concurrency: z.int().positive().max(LIMITS.concurrency).optional(),
});
export type GradingRequest = z.infer<typeof gradingRequestSchema>;

/** One judge's scores for a batch. The truth is looked up afresh whenever they are graded. */
export interface Grading extends PaidJob {
  batch: string;
  name: string;
  /** Both are null for scores that came in a file. */
  judge: Judge | null;
  estimate: Estimate | null;
  scoring: Scoring;
  result: { runs: number } | null;
}

/** The thoughts of a run that are to be scored, and those among them that are probed. */
export interface Assignment {
  run: string;
  nodes: number[];
  probed: number[];
}
