import { keepPreviousData } from '@tanstack/react-query';
import { useLongQuery, type LongQuery } from './long-query';
import { withQuery } from './queries';
import { api } from '@/lib/client/http';
import type { Diagnosis, OutcomeQuery, Outcomes } from '@/lib/diagnosis';

/** A stretch of a batch's runs, read again whenever the report that it belongs to has changed. */
export function useOutcomes(
  batch: string,
  { runs, solved, causes, undiagnosed, cost }: Diagnosis,
  query: OutcomeQuery,
): LongQuery<Outcomes> {
  const path = withQuery(`/api/batches/${batch}/outcomes`, query);
  const queryKey = ['outcomes', path, [runs, solved, causes, undiagnosed, cost.total]];
  return useLongQuery({ queryKey, placeholderData: keepPreviousData }, (work) =>
    api.get<Outcomes>(path, work),
  );
}
