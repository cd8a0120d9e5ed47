import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { api } from '@/lib/client/http';
import type { FigurePreview } from '@/lib/formats/export/preview';
import type { ExportQuery, ExportSource } from './export-source';

export function usePreview(
  { url, local }: ExportSource,
  query: ExportQuery,
  enabled: boolean,
): UseQueryResult<FigurePreview> {
  // Only closing cancels. A cancelled drawing ends its thread, and the next would start from cold.
  const untilClosed = useRef<AbortController>(null);
  useEffect(() => {
    const open = (untilClosed.current = new AbortController());
    return () => open.abort();
  }, []);
  const path = `${url}?${new URLSearchParams({ ...query, preview: 'true' })}`;
  return useQuery({
    queryKey: ['export-preview', path],
    queryFn: () =>
      local?.preview(query) ??
      api.get<FigurePreview>(path, { signal: untilClosed.current?.signal }),
    placeholderData: keepPreviousData,
    enabled,
    retry: false,
    staleTime: Infinity,
    gcTime: 0,
  });
}
