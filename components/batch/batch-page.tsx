'use client';

import { keepPreviousData } from '@tanstack/react-query';
import Link from 'next/link';
import { useParams } from 'next/navigation';
import type { ReactElement } from 'react';
import { Awaiting, useLongQuery } from '@/components/diagnosis/long-query';
import { useServed } from '@/components/diagnosis/queries';
import { buttonClass, FailureMessage, Loading, useDocumentTitle } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import type { BatchView, Run } from '@/lib/core';
import type { Diagnosis } from '@/lib/diagnosis';
import { BatchHeader } from './batch-header';
import { BatchTabs } from './batch-tabs';

const REFRESH_MS = 2000;

export function BatchPage(): ReactElement {
  const t = useT();
  const { id } = useParams<{ id: string }>();
  const { data: batch, error } = useServed<BatchView>(`/api/batches/${id}`, isAtWork);
  useDocumentTitle(batch?.name);
  if (batch) return <Loaded key={id} batch={batch} />;
  if (!error) return <Loading />;
  const wayBack = (
    <Link href="/evaluators" className={buttonClass()}>
      {t('See all reports', '查看所有报告')}
    </Link>
  );
  return <FailureMessage error={error} actions={wayBack} />;
}

function isAtWork({ status }: BatchView): boolean {
  return status === 'running' || status === 'pausing';
}

function Loaded({ batch }: { batch: BatchView }): ReactElement {
  const { id, status } = batch;
  const query = useLongQuery(
    {
      queryKey: ['diagnosis', id, status],
      placeholderData: keepPreviousData,
      refetchInterval: isAtWork(batch) && REFRESH_MS,
    },
    // Nothing that grows with the batch is read until it is shown.
    async (work) => {
      const [report, runs] = await Promise.all([
        api.get<Diagnosis>(`/api/batches/${id}/diagnosis?failures=0`, work),
        api.get<Run[]>(`/api/runs?batch=${id}&limit=1`),
      ]);
      return { report, firstRun: runs.at(0) };
    },
  );
  const { data } = query;
  return (
    <div className="relative min-h-0 grow overflow-y-auto">
      <div className="mx-auto max-w-5xl px-4 py-6 sm:px-8 sm:py-8">
        <BatchHeader batch={batch} report={data?.report} />
        {data && <BatchTabs batch={batch} {...data} />}
        {!data && <Awaiting query={query} />}
      </div>
    </div>
  );
}
