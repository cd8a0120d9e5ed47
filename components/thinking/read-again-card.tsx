import type { ReactElement } from 'react';
import { JobControls } from '@/components/diagnosis/job-controls';
import { Spent } from '@/components/diagnosis/judge/job-parts';
import { CARD } from '@/components/diagnosis/section';
import { SmallModelLabel } from '@/components/local-model/small-model-label';
import { Notice, Progress } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import type { ReadingJob } from '@/lib/diagnosis/readings/job';

export function ReadingCard({ job }: { job: ReadingJob }): ReactElement {
  const t = useT();
  const { id, model, status, pausing, notice, done, estimate, result } = job;
  const failed = result?.unreadable.at(0);
  return (
    <article aria-label={model} className={`${CARD} flex flex-col gap-3`}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h3 className="min-w-0 grow basis-32 text-sm font-semibold wrap-anywhere">{model}</h3>
        <Spent job={job} />
        <SmallModelLabel models={[model]} />
      </div>
      <p role="status">
        {result
          ? t(result.headline)
          : status === 'running'
            ? t('The model is reading…', '模型正在解读…')
            : t('Paused. What it has read so far is kept.', '已暂停，已解读的部分都已保存。')}
      </p>
      {notice && <Notice tone="warn">{t(notice)}</Notice>}
      {failed && (
        <Notice tone="warn">
          {t('The first reply that could not be read: ', '第一条无法读取的回复：')}
          {t(failed.why)}
          <code className="mt-1 block text-xs wrap-anywhere">{failed.reply}</code>
        </Notice>
      )}
      {!result && (
        <>
          <div className="flex items-center gap-3 text-xs text-muted tabular-nums">
            <Progress label={t('Calls done', '已完成的调用')} done={done} total={estimate.calls} />
            {done} / {estimate.calls}
          </div>
          <JobControls
            status={pausing ? 'pausing' : status}
            caps={job.budget}
            send={(type, budget) => api.post(`/api/readings/${id}/commands`, { type, budget })}
          />
        </>
      )}
    </article>
  );
}
