import { z } from 'zod';
import { rule, say, type BatchView, type Run } from '@/lib/core';
import { queryInt, readQuery } from './requests';
import type { Call } from './route';

const UNKNOWN_ZONE = say(
  'expected a time zone such as Asia/Shanghai',
  '应为时区，例如 Asia/Shanghai',
);

export const batchListQuery = z.object({
  limit: queryInt.optional(),
  search: z.string().trim().optional(),
  timeZone: z.string().refine(isTimeZone, rule(UNKNOWN_ZONE)).optional(),
});
export const runListQuery = batchListQuery.extend({ batch: z.string().optional() });

export function listRuns({ host, query }: Call): Run[] | Promise<Run[]> {
  const { batch: given, search, timeZone, limit } = readQuery(query, runListQuery);
  const batch = given === 'none' ? null : given;
  if (typeof batch === 'string') host.batches.stored(batch);
  if (search) return host.search.findRuns(batch, { search, timeZone, limit });
  return host.workspace.find({ batch, limit });
}

export function listBatches({ host, query }: Call): BatchView[] | Promise<BatchView[]> {
  const { search, timeZone, limit } = readQuery(query, batchListQuery);
  return search ? host.search.findBatches({ search, timeZone, limit }) : host.batches.list(limit);
}

/** The last that was good. Asking `Intl` takes longer than the rest of a search. */
let knownZone = 'UTC';

function isTimeZone(timeZone: string): boolean {
  try {
    if (timeZone !== knownZone) new Intl.DateTimeFormat('en', { timeZone });
    knownZone = timeZone;
    return true;
  } catch {
    return false;
  }
}
