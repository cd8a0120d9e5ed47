import { QueryClient, useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { useCallback } from 'react';
import type { ModelsView, Run } from '@/lib/core';
import { api } from './http';

// The server is usually on this machine, so it is asked even when the browser is offline.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** A list is read again this often while something in it is at work. */
const REFRESH_MS = 2000;

export function refreshWhileWorking(items: { status: string }[] = []): number | false {
  return items.some(({ status }) => status === 'running' || status === 'pausing') && REFRESH_MS;
}

const MODELS = { queryKey: ['models'], queryFn: () => api.get<ModelsView>('/api/models') };

export function useModels(): UseQueryResult<ModelsView> {
  return useQuery(MODELS);
}

export function prefetchModels(): Promise<void> {
  return queryClient.prefetchQuery(MODELS);
}

/** Whether this visitor may only watch. */
export function useViewOnly(): boolean {
  return useModels().data?.viewOnly ?? false;
}

/** The names that a provider's server lists. It is asked only once the provider is chosen. */
export function useProviderModels(provider: string | undefined): string[] {
  const { data } = useQuery({
    queryKey: ['provider-models', provider],
    queryFn: () => api.get<{ models: string[] }>(`/api/providers/${provider}/models`),
    enabled: provider !== undefined,
    staleTime: Infinity,
  });
  return data?.models ?? [];
}

export function useRuns(query = ''): UseQueryResult<Run[]> {
  return useQuery({
    queryKey: ['runs', query],
    queryFn: () => api.get<Run[]>(`/api/runs?${query}`),
    refetchInterval: ({ state }) => refreshWhileWorking(state.data),
  });
}

/** Call the result after changing runs or batches, and every list of them is read again. */
export function useRefreshRuns(): () => void {
  const client = useQueryClient();
  return useCallback(() => void client.invalidateQueries({ queryKey: ['runs'] }), [client]);
}
