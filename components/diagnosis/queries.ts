import {
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { toastError } from '@/components/ui';
import { api } from '@/lib/client/http';
import type { Listing, Pin, RunDiagnosis, Truth } from '@/lib/diagnosis';

const POLL_MS = 700;

/** A path with its query. What is undefined is left out. */
export function withQuery(path: string, query: object): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** A thought on the canvas, at the moment that settled its fate, with the truth shown. */
export function momentOf({ run, seq, node }: { run: string; seq: number; node: number }): string {
  return withQuery(`/runs/${run}`, { at: seq, node, truth: 1 });
}

/** Reads a path, and reads it again for as long as `busy` says that it is changing. */
export function useServed<T>(
  path: string,
  busy?: (data: T) => boolean,
  enabled = true,
): UseQueryResult<T> {
  return useQuery({
    enabled,
    queryKey: ['served', path],
    queryFn: () => api.get<T>(path),
    refetchInterval: ({ state }) =>
      state.data !== undefined && busy?.(state.data) ? POLL_MS : false,
  });
}

/** Sends a change, shows its failure, and then reads again whatever is on the screen. */
export function useChange<Given = void, Result = unknown>(
  send: (given: Given) => Promise<Result>,
  onSuccess?: (result: Result) => void,
): UseMutationResult<Result, Error, Given> {
  const client = useQueryClient();
  return useMutation<Result, Error, Given>({
    mutationFn: send,
    onError: toastError,
    async onSuccess(result) {
      onSuccess?.(result);
      await client.invalidateQueries();
    },
  });
}

export interface GrowingList<T> {
  /** Undefined until the first stretch has arrived. */
  total?: number;
  thoughts: T[];
  error: Error | null;
  more?(): void;
}

/** A long list of thoughts, fetched a stretch at a time. */
export function useListing<T>(path: string, query: object): GrowingList<T> {
  const { data, error, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ['listing', path, query],
    initialPageParam: 0,
    queryFn: ({ pageParam }) =>
      api.get<Listing<T>>(withQuery(path, { ...query, offset: pageParam })),
    getNextPageParam({ total, thoughts }, _, offset) {
      return offset + thoughts.length < total ? offset + thoughts.length : undefined;
    },
  });
  return {
    total: data?.pages[0].total,
    thoughts: data?.pages.flatMap((page) => page.thoughts) ?? [],
    error,
    more: hasNextPage ? () => void fetchNextPage({ cancelRefetch: false }) : undefined,
  };
}

export function usePins(): Pin[] {
  return useServed<{ pins: Pin[] }>('/api/pins').data?.pins ?? [];
}

export function sendLabel(
  run: string,
  node: number,
  label: string | null,
  about: keyof Truth,
): Promise<RunDiagnosis> {
  return api.post(`/api/runs/${run}/labels`, { node, label, about });
}
