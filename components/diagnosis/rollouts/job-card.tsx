import { Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { SmallModelLabel } from '@/components/local-model/small-model-label';
import { ConfirmDialog, IconButton, Notice, Progress, SimulatorLabel } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { modelName } from '@/lib/client/run-names';
import { counted, say, type Phrase } from '@/lib/core';
import type { RolloutJob, RolloutResult } from '@/lib/diagnosis/rollouts';
import { JobControls } from '../job-controls';
import { Spent } from '../judge/job-parts';
import { useChange } from '../queries';
import { CARD } from '../section';
import { isSimulated } from './jobs';

function isAlongTrace({ run, node, estimate }: RolloutJob): boolean {
  return run !== null && node === undefined && Boolean(estimate.traces);
}

/** What a trace's rollouts show stands above their chart, where it stays up to date. */
function describeMade({ total, unchecked }: RolloutResult): Phrase {
  const made = total + unchecked;
  return say(`Made ${counted(made, 'rollout')}.`, `已完成 ${made} 次推演。`);
}

export function JobCard({ job }: { job: RolloutJob }): ReactElement {
  const { id, status, pausing, notice, done, estimate, result } = job;
  const t = useT();
  const mayChange = !useViewOnly();
  const [deleting, setDeleting] = useState(false);
  const remove = useChange(() => api.delete(`/api/rollouts/${id}`));
  const models = estimate.models.map((model) => t(modelName(model))).join(', ');
  return (
    <article aria-label={models} className={`${CARD} flex flex-col gap-3`}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h3 className="min-w-0 grow basis-32 text-sm font-semibold wrap-anywhere">{models}</h3>
        <Spent job={job} />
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
      <p role="status" className="wrap-anywhere">
        {result
          ? t(isAlongTrace(job) ? describeMade(result) : result.headline)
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
