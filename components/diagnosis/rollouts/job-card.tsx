import { Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { SmallModelLabel } from '@/components/local-model/small-model-label';
import { ConfirmDialog, IconButton, Notice, SimulatorLabel } from '@/components/ui';
import { formatCost, formatMoment } from '@/lib/client/figures';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { modelName } from '@/lib/client/run-names';
import { counted, say } from '@/lib/core';
import type { RolloutJob } from '@/lib/diagnosis/rollouts';
import { JobControls } from '../job-controls';
import { Progress } from '../progress';
import { useChange } from '../queries';
import { CARD } from '../section';
import { isSimulated } from './jobs';

export function JobCard({ job }: { job: RolloutJob }): ReactElement {
  const { id, createdAt, status, pausing, notice, done, usage, cost, estimate, result } = job;
  const t = useT();
  const mayChange = !useViewOnly();
  const [deleting, setDeleting] = useState(false);
  const remove = useChange(() => api.delete(`/api/rollouts/${id}`));
  const facts = [
    t(say(formatMoment(createdAt, 'en'), formatMoment(createdAt, 'zh'))),
    ...estimate.models.map((model) => t(modelName(model))),
    t(counted(usage.calls, 'call'), `${usage.calls} 次调用`),
    cost === null ? t('cost unknown', '花费未知') : formatCost(cost),
  ];
  return (
    <article aria-label={facts[0]} className={`${CARD} flex flex-col gap-3`}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <p className="min-w-0 grow basis-48 text-xs wrap-anywhere text-muted">
          {facts.join(' · ')}
        </p>
        {isSimulated(job) && <SimulatorLabel />}
        <SmallModelLabel models={estimate.models} />
        {mayChange && (
          <IconButton
            size="sm"
            icon={Trash2}
            label={t('Delete these rollouts', '删除这些推演')}
            onClick={() => setDeleting(true)}
          />
        )}
      </div>
      <p role="status" className="font-medium wrap-anywhere">
        {result
          ? t(result.headline)
          : status === 'running'
            ? t('The model is finishing solutions…', '模型正在推演解答…')
            : t('Paused. What was learned so far is kept.', '已暂停，目前的结果都已保存。')}
      </p>
      {notice && <Notice tone="warn">{t(notice)}</Notice>}
      {!result && estimate.runs > 1 && (
        <div className="flex items-center gap-3 text-xs text-muted tabular-nums">
          <Progress label={t('Runs done', '已完成的运行')} done={done} total={estimate.runs} />
          {done} / {estimate.runs}
        </div>
      )}
      {!result && mayChange && (
        <JobControls
          status={pausing ? 'pausing' : status}
          caps={job.budget}
          send={(type, budget) => api.post(`/api/rollouts/${id}/commands`, { type, budget })}
        />
      )}
      {deleting && (
        <ConfirmDialog
          title={t('Delete these rollouts?', '删除这些推演？')}
          action={t('Delete', '删除')}
          onConfirm={remove.mutate}
          onClose={() => setDeleting(false)}
        >
          {t(
            'Their replies go, and the diagnosis no longer counts them. The runs stay.',
            '它们的回复会被删除，诊断也不再计入它们。运行不受影响。',
          )}
        </ConfirmDialog>
      )}
    </article>
  );
}
