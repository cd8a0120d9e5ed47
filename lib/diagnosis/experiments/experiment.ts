import { z } from 'zod';
import {
  capsSchema,
  changesSchema,
  LIMITS,
  specInputSchema,
  type CallRecord,
  type Phrase,
  type Store,
  type Usage,
} from '@/lib/core';
import type { CallStore } from '@/lib/runner';
import { shelf } from '../documents';
import type { Trial } from './bench';
import type { Comparison } from './comparison';
import type { Estimate } from './estimate';

export const experimentRequestSchema = z.strictObject({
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

export const experimentCommandSchema = z.discriminatedUnion('type', [
  /** `stop` also gives up the calls in flight. */
  z.strictObject({ type: z.enum(['pause', 'stop']) }),
  /** `limit` changes the budget as `resume` does, and starts nothing. */
  z.strictObject({
    type: z.enum(['resume', 'limit']),
    budget: changesSchema(capsSchema).optional(),
  }),
]);

/** A run at the moment that it was frozen, and the one depth to score if not all. */
export interface Target {
  run: string;
  at: number;
  depth?: number;
}

export interface Experiment extends Trial {
  id: string;
  createdAt: number;
  batch: string | null;
  /** Set when the scope is one run. */
  run: string | null;
  scope: Scope;
  status: 'running' | 'paused' | 'ended';
  /** It is still `running` only for the calls in flight. */
  pausing?: boolean;
  /** Why it paused by itself, or what its result leaves out. */
  notice: Phrase | null;
  estimate: Estimate;
  /** Thoughts scored so far, out of the estimate's. */
  done: number;
  usage: Usage;
  cost: number | null;
  result: Comparison | null;
}

/** An experiment's journal. It belongs to no run, so it is kept as documents. */
export function journalOf(store: Store, experiment: string): CallStore & { clear(): void } {
  const calls = shelf<CallRecord>(store, `experiment-call:${experiment}`);
  return {
    listCalls: () => calls.list(),
    getCall: (_, key) => calls.get(key),
    putCall: (_, call) => calls.put(call.key, call),
    clear: calls.clear,
  };
}
