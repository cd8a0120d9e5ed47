import {
  useMutation,
  useQuery,
  useQueryClient,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useEffect } from 'react';
import type { LocalModelsView, LocalPlan } from '@/lib/core';
import { api } from './http';
import { useModels } from './queries';

const KEY = ['local-models'];
const PROGRESS_MS = 400;

export function isSettingUp(view: LocalModelsView | undefined): boolean {
  return Boolean(view?.setup && !view.setup.model && !view.setup.error);
}

/** It follows a set-up, and has the list of all models read again when it has ended. */
export function useLocalModels(): UseQueryResult<LocalModelsView> {
  const client = useQueryClient();
  // Neither a viewer nor a page with no server is told of a config file.
  const enabled = Boolean(useModels().data?.configFile);
  const query = useQuery({
    queryKey: KEY,
    queryFn: () => api.get<LocalModelsView>('/api/local-models'),
    enabled,
    staleTime: 0,
    refetchInterval: ({ state }) => isSettingUp(state.data) && PROGRESS_MS,
  });
  const added = query.data?.setup?.model;
  useEffect(() => {
    if (added) void client.invalidateQueries({ queryKey: ['models'] });
  }, [client, added]);
  return query;
}

/** With no name, the plan is for the best small model that can be had. */
export function useLocalPlan(
  name: string | undefined,
  enabled: boolean,
): UseQueryResult<LocalPlan> {
  return useQuery({
    queryKey: ['local-plan', name],
    queryFn: () => api.post<LocalPlan>('/api/local-models/plan', { name }),
    enabled,
    retry: false,
    staleTime: 0,
    gcTime: 0,
  });
}

type Change = { setUp: string } | { remove: string } | 'stop';

export function useLocalChange(): UseMutationResult<void, Error, Change> {
  const client = useQueryClient();
  return useMutation({
    async mutationFn(change: Change) {
      if (change === 'stop') await api.delete('/api/local-models/setup');
      else if ('setUp' in change) await api.post('/api/local-models/setup', { name: change.setUp });
      else await api.delete(`/api/local-models/${encodeURIComponent(change.remove)}`);
      void client.invalidateQueries({ queryKey: ['models'] });
      await client.invalidateQueries({ queryKey: KEY });
    },
  });
}
