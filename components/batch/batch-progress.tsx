import { Square } from 'lucide-react';
import { type ReactElement, type ReactNode } from 'react';
import { JobControls } from '@/components/diagnosis/job-controls';
import { useChange, useServed } from '@/components/diagnosis/queries';
import { CARD } from '@/components/diagnosis/section';
import { Button, Disclosure, Notice, Progress } from '@/components/ui';
import { formatCost } from '@/lib/client/figures';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { RUN_STATUS_NAMES } from '@/lib/client/run-names';
import { describeSpending } from '@/lib/client/spending';
import { counted, type BatchResults, type BatchView } from '@/lib/core';

/** How far a batch has come, and its controls, until it has ended. */
export function BatchProgress({ batch }: { batch: BatchView }): ReactNode {
  const { id, status, notice, runs, ended, usage, limits, charged } = batch;
  const t = useT();
  const viewOnly = useViewOnly();
  const send = (type: string, changes?: object): Promise<unknown> =>
    api.post(`/api/batches/${id}/commands`, { type, ...changes });
  const cancel = useChange(() => send('cancel'));
  if (status === 'ended') return null;
  return (
    <div className={`${CARD} flex flex-col gap-3`}>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-3">
        <div className="flex grow basis-64 flex-col gap-2">
          <p className="text-sm tabular-nums">
            <strong className="font-semibold">{t(RUN_STATUS_NAMES[status])}</strong>
            <span className="text-muted">
              {' · '}
              {t(`${ended} of ${runs} ended`, `已结束 ${ended} / ${runs}`)} ·{' '}
              {t(describeSpending({ ...usage, cost: batch.cost }))}
            </span>
          </p>
          <Progress label={t('Runs ended', '已结束的运行')} done={ended} total={runs} />
        </div>
        {!viewOnly && limits && (
          <JobControls {...{ status, send }} caps={limits}>
            <Button icon={Square} onClick={() => cancel.mutate()}>
              {t('Cancel', '取消')}
            </Button>
          </JobControls>
        )}
      </div>
      {charged && limits?.cost !== undefined && (
        <p className="text-xs text-muted tabular-nums">
          {t(
            `${formatCost(charged.cost)} of the cap of ${formatCost(limits.cost)} is used or held. Calls in flight or cut off count at their worst, and deleted runs and forks count too.`,
            `花费上限 ${formatCost(limits.cost)} 中已使用或预留 ${formatCost(charged.cost)}。进行中或被中断的调用按最坏情况计算，已删除的运行和分叉也计算在内。`,
          )}
        </p>
      )}
      {notice && <Notice tone="warn">{t(notice)}</Notice>}
    </div>
  );
}

/** The rows that got no run, each with its line and the reason. */
export function UnreadRows({ batch }: { batch: BatchView }): ReactElement {
  const t = useT();
  const count = batch.unreadable;
  const results = useServed<BatchResults>(`/api/batches/${batch.id}/results`).data?.results ?? [];
  return (
    <Notice tone="warn">
      <Disclosure
        defaultOpen={count <= 3}
        title={t(`${counted(count, 'row')} could not be read`, `有 ${count} 行无法读取`)}
      >
        <ul className="flex flex-col gap-1">
          {results.map((row, index) => 'error' in row && <li key={index}>{t(row.phrase)}</li>)}
        </ul>
      </Disclosure>
    </Notice>
  );
}
