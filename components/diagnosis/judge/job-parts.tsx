import type { ReactElement, ReactNode } from 'react';
import { Disclosure, Notice, Progress } from '@/components/ui';
import { formatCost } from '@/lib/client/figures';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { counted, formatCount, type MethodSpec } from '@/lib/core';
import type { PaidJob } from '@/lib/diagnosis/grading/paid-jobs';
import { JobControls } from '../job-controls';

/** When a job began, and what it has used. */
export function Spent({ job: { createdAt, usage, cost } }: { job: PaidJob }): ReactElement {
  const t = useT();
  const when = new Date(createdAt).toLocaleString(t('en', 'zh'), {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  return (
    <span className="text-xs text-muted">
      {when} · {t(counted(usage.calls, 'call'), `${formatCount(usage.calls)} 次调用`)} ·{' '}
      {cost === null ? t('cost unknown', '花费未知') : formatCost(cost)}
    </span>
  );
}

/** How far the scoring has come. Without a path for `commands`, it can only be watched. */
export function JobProgress(props: {
  job: PaidJob;
  total: number;
  commands?: string;
}): ReactElement {
  const { job, total, commands } = props;
  const { status, pausing, notice, done, budget } = job;
  const t = useT();
  return (
    <>
      {notice && (
        <Notice tone="warn">
          {t(notice)} {t('Stored replies are not paid for again.', '已保存的回复不会重复付费。')}
        </Notice>
      )}
      <div className="flex flex-wrap items-center gap-3 text-xs text-muted tabular-nums">
        <Progress label={t('Thoughts scored', '已评分的想法')} done={done} total={total} />
        {formatCount(done)} / {formatCount(total)}
      </div>
      {commands && (
        <JobControls
          status={pausing ? 'pausing' : status}
          caps={budget}
          send={(type, changes) => api.post(commands, { type, budget: changes })}
        />
      )}
    </>
  );
}

export function JudgeSettings({ evaluator }: { evaluator: MethodSpec }): ReactNode {
  const t = useT();
  const { prompt, ...options } = evaluator;
  return (
    <Disclosure title={t('Its settings', '它的设置')}>
      <pre className="rounded-lg bg-sunken p-3 font-mono text-xs wrap-anywhere whitespace-pre-wrap">
        {[prompt, JSON.stringify(options)].filter(Boolean).join('\n\n')}
      </pre>
    </Disclosure>
  );
}
