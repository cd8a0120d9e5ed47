import { Trash2 } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { ConfirmDialog, IconButton, Notice, SimulatorLabel } from '@/components/ui';
import { api } from '@/lib/client/http';
import { useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { modelName } from '@/lib/client/run-names';
import { type Experiment } from '@/lib/diagnosis';
import { CATALOGUE } from '@/lib/engine/catalogue';
import { JobProgress, JudgeSettings, Spent } from '../judge/job-parts';
import { useChange } from '../queries';
import { CARD } from '../section';
import { SCOPE_NAMES } from './experiment-form';
import { ExperimentOutcome } from './outcome';

interface ExperimentCardProps {
  experiment: Experiment;
  /** Its place in the list, for one that was stored without a number. */
  place: number;
  latest: boolean;
  /** It was just started here, below a form that may fill the screen. */
  fresh: boolean;
}

export function ExperimentCard(props: ExperimentCardProps): ReactElement {
  const { experiment, place, latest, fresh } = props;
  const { id, evaluator, model, scope, estimate, result } = experiment;
  const t = useT();
  const mayChange = !useViewOnly();
  const [deleting, setDeleting] = useState(false);
  const card = useRef<HTMLElement>(null);
  const ended = result !== null;
  useEffect(() => {
    if (fresh) card.current?.scrollIntoView({ block: 'start' });
  }, [fresh, ended]);
  const remove = useChange(() => api.delete(`/api/experiments/${id}`));
  const method = CATALOGUE.evaluators.find((it) => it.id === evaluator.kind);
  const { name, number = place } = experiment;
  const title = name ?? t(`Experiment ${number}`, `实验 ${number}`);
  const setting = [
    method ? t(method.title) : evaluator.kind,
    method?.asksModel && t(modelName(model)),
    evaluator.prompt !== undefined && t('own prompt', '自定义提示词'),
    t(SCOPE_NAMES[scope]),
  ].filter(Boolean);

  return (
    <article ref={card} aria-label={title} className={`${CARD} flex scroll-mt-24 flex-col gap-3`}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <div className="min-w-0 grow basis-48 wrap-anywhere">
          <h3 className="text-sm font-semibold">{title}</h3>
          <p className="text-xs text-muted">{setting.join(' · ')}</p>
        </div>
        {estimate.caution && <SimulatorLabel />}
        <Spent job={experiment} />
        {mayChange && (
          <IconButton
            size="sm"
            icon={Trash2}
            label={t('Delete the experiment', '删除实验')}
            onClick={() => setDeleting(true)}
          />
        )}
      </div>
      {estimate.caution && evaluator.prompt !== undefined && (
        <Notice tone="warn">{t(estimate.caution)}</Notice>
      )}
      {result && experiment.notice && <Notice tone="warn">{t(experiment.notice)}</Notice>}
      {result ? (
        <ExperimentOutcome experiment={experiment} result={result} unfolded={latest} />
      ) : (
        <JobProgress
          job={experiment}
          total={estimate.thoughts}
          commands={mayChange ? `/api/experiments/${id}/commands` : undefined}
        />
      )}
      <JudgeSettings evaluator={evaluator} />
      {deleting && (
        <ConfirmDialog
          title={t('Delete this experiment?', '删除这个实验？')}
          action={t('Delete', '删除')}
          onConfirm={remove.mutate}
          onClose={() => setDeleting(false)}
        >
          {t(
            'Its scores and stored replies go too. The runs stay.',
            '它的分数和已保存的回复会一并删除，运行不受影响。',
          )}
        </ConfirmDialog>
      )}
    </article>
  );
}
