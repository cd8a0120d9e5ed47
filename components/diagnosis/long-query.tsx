import { useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { Button, Empty, FailureMessage, Loading, WorkStatus } from '@/components/ui';
import { useT } from '@/lib/client/language';
import type { WorkState } from '@/lib/client/use-work';
import { isCancelled, type Work } from '@/lib/core';

/** By query, since several components may wait for one request. */
const useUnderWay = create<Record<string, WorkState | undefined>>(() => ({}));

export type LongQuery<T> = UseQueryResult<T> & { workKey: string };

/** `useQuery` for a reply that may take long. Give the result to `Awaiting` until it has data. */
export function useLongQuery<T>(
  options: Omit<UseQueryOptions<T>, 'queryFn'>,
  read: (work: Work) => Promise<T>,
): LongQuery<T> {
  const workKey = JSON.stringify(options.queryKey);
  const query = useQuery<T>({
    ...options,
    async queryFn({ signal }) {
      const stopping = new AbortController();
      const cancel = (): void => stopping.abort();
      signal.addEventListener('abort', cancel);
      try {
        return await read({
          signal: stopping.signal,
          onProgress: (progress) =>
            useUnderWay.setState({ [workKey]: { isWorking: true, progress, cancel } }),
        });
      } finally {
        useUnderWay.setState(({ [workKey]: over, ...others }) => others, true);
      }
    },
  });
  return { ...query, workKey };
}

interface AwaitingProps {
  query: LongQuery<unknown>;
  /** An earlier reply is still shown, so only a long wait needs a word. */
  quiet?: boolean;
}

/** Stands in for a reply that has not come: how far it is, with Cancel, or why it will not come. */
export function Awaiting({ query, quiet }: AwaitingProps): ReactNode {
  const t = useT();
  const work = useUnderWay((all) => all[query.workKey]);
  if (work) {
    return (
      <WorkStatus work={work} label={t('Loading', '加载中')} className="mx-auto max-w-xl py-6" />
    );
  }
  if (quiet) return null;
  if (!query.error || query.isFetching) return <Loading />;
  if (!isCancelled(query.error)) return <FailureMessage error={query.error} />;
  const goOn = (
    <Button autoFocus onClick={() => void query.refetch()}>
      {t('Go on', '继续')}
    </Button>
  );
  return (
    <Empty title={t('Cancelled', '已取消')} actions={goOn}>
      {t('The runs themselves are unchanged.', '各次运行本身没有改变。')}
    </Empty>
  );
}
