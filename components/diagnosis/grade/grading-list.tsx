import { Trash2 } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { ConfirmDialog, IconButton, SimulatorLabel } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import type { Grading } from '@/lib/diagnosis';
import { JobProgress, JudgeSettings, Spent } from '../judge/job-parts';
import { useChange } from '../queries';
import { CARD } from '../section';

export function GradingList(props: { gradings: Grading[]; mayChange: boolean }): ReactNode {
  return props.gradings.map((it) => <Item key={it.id} grading={it} mayChange={props.mayChange} />);
}

function Item({ grading, mayChange }: { grading: Grading; mayChange: boolean }): ReactElement {
  const t = useT();
  const { id, name, judge, estimate, result } = grading;
  const [deleting, setDeleting] = useState(false);
  const remove = useChange(() => api.delete(`/api/gradings/${id}`));
  return (
    <article aria-label={name} className={`${CARD} mt-3 flex flex-col gap-3`}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h3 className="min-w-0 grow basis-48 text-sm font-semibold wrap-anywhere">{name}</h3>
        {estimate?.caution && <SimulatorLabel />}
        <Spent job={grading} />
        {mayChange && (
          <IconButton
            size="sm"
            icon={Trash2}
            label={t('Delete these scores', '删除这些分数')}
            onClick={() => setDeleting(true)}
          />
        )}
      </div>
      {!result && (
        <JobProgress
          job={grading}
          total={estimate?.thoughts ?? 0}
          commands={mayChange ? `/api/gradings/${id}/commands` : undefined}
        />
      )}
      {judge && <JudgeSettings evaluator={judge.evaluator} />}
      {deleting && (
        <ConfirmDialog
          title={t('Delete these scores?', '删除这些分数？')}
          action={t('Delete', '删除')}
          onConfirm={remove.mutate}
          onClose={() => setDeleting(false)}
        >
          {t('Its stored replies go too. The runs stay.', '已保存的回复会一并删除，运行不受影响。')}
        </ConfirmDialog>
      )}
    </article>
  );
}
