import type { Run } from '@/lib/core';
import type { Cause } from './causes';
import type { RunRecord } from './examine';
import { failureOf, type FailedRun } from './report';

export interface OutcomeQuery {
  /** Only the runs that were lost to this. */
  cause?: Cause;
  offset?: number;
  limit?: number;
}

/** A stretch of a batch's runs, the lost ones first, each with the cause of its loss. */
export interface Outcomes {
  total: number;
  runs: { run: Run; failure?: FailedRun }[];
}

export function outcomesOf(records: readonly RunRecord[], query: OutcomeQuery): Outcomes {
  const { cause, offset = 0, limit = Infinity } = query;
  const all = records
    .map((record) => ({ run: record.run, failure: failureOf(record) }))
    .filter(({ failure }) => !cause || failure?.cause === cause)
    .sort((a, b) => Number(!a.failure) - Number(!b.failure));
  return { total: all.length, runs: all.slice(offset, offset + limit) };
}
