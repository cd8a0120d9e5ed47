import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api } from '@/lib/client/http';
import { refreshWhileWorking } from '@/lib/client/queries';
import type { BatchView, Run } from '@/lib/core';

const TYPING_MS = 120;

/** The start of a list that the server holds. */
export interface ListedRows<Row> {
  /** Undefined until the first reply. */
  rows?: Row[];
  /** The search that found `rows`, which trails what is being typed. */
  search: string;
  /** Undefined when all are shown. */
  showMore?: () => void;
  error: Error | null;
}

export function useBatchRows(search = ''): ListedRows<BatchView> {
  return useRows('/api/batches?', 20, search);
}

/** The runs of a batch, or with none those that are in no batch. */
export function useRunRows(search: string, batch?: BatchView): ListedRows<Run> {
  return useRows(`/api/runs?batch=${batch?.id ?? 'none'}&`, 50, search, batch);
}

function useRows<Row extends Run | BatchView>(
  path: string,
  pageSize: number,
  search: string,
  holder?: BatchView,
): ListedRows<Row> {
  const [asked, setAsked] = useState({ search, limit: pageSize });
  const limit = asked.search === search ? asked.limit : pageSize;
  const { data, error } = useQuery({
    // A batch's last runs may end after its rows were last read.
    queryKey: ['runs', path, search, limit, holder?.status],
    async queryFn({ signal }) {
      // One more than is shown tells whether there are more.
      const query = new URLSearchParams({ limit: String(limit + 1) });
      if (search) {
        if (!holder) await new Promise((rested) => setTimeout(rested, TYPING_MS));
        signal.throwIfAborted();
        query.set('search', search);
        query.set('timeZone', Intl.DateTimeFormat().resolvedOptions().timeZone);
      }
      let rows = await api.get<Row[]>(path + query);
      // A batch that was found by its own name shows all of its runs.
      if (holder && search && rows.length === 0) rows = await api.get(`${path}limit=${limit + 1}`);
      return { rows: rows.slice(0, limit), hasMore: rows.length > limit, search };
    },
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      refreshWhileWorking([...(state.data?.rows ?? []), ...(holder ? [holder] : [])]),
  });
  const showMore = (): void => setAsked({ search, limit: limit + pageSize });
  return {
    rows: data?.rows,
    search: data?.search ?? '',
    error,
    ...(data?.hasMore && { showMore }),
  };
}
