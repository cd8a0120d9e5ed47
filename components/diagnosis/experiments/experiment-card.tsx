import { Trash2 } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { ConfirmDialog, Disclosure, IconButton, Notice, SimulatorLabel } from '@/components/ui';
import { formatCost, formatMoment } from '@/lib/client/figures';
import { api } from '@/lib/client/http';
import { useLanguage, useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { modelName } from '@/lib/client/run-names';
import { formatCount } from '@/lib/core';
import { type Experiment } from '@/lib/diagnosis';
import { CATALOGUE } from '@/lib/engine/catalogue';
import { JobControls } from '../job-controls';
import { Progress } from '../progress';
import { useChange } from '../queries';
import { CARD } from '../section';
import { SCOPE_NAMES } from './draft';
import { Outcome } from './outcome';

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
  const { id, evaluator, model, scope, usage, cost, estimate, result } = experiment;
  const t = useT();
  const { language } = useLanguage();
  const mayChange = !useViewOnly();
  const [deleting, setDeleting] = useState(false);
  const card = useRef<HTMLElement>(null);
  const ended = result !== null;
  useEffect(() => {
    if (fresh) card.current?.scrollIntoView({ block: 'start' });
  }, [fresh, ended]);
  const remove = useChange(() => api.delete(`/api/experiments/${id}`));
  const method = CATALOGUE.evaluators.find((it) => it.id === evaluator.kind);
  const { name, number = place, createdAt } = experiment;
  const title = name ?? t(`Experiment ${number}`, `实验 ${number}`);
  const setting = [
    method ? t(method.title) : evaluator.kind,
    method?.asksModel && t(modelName(model)),
    evaluator.prompt !== undefined && t('own prompt', '自定义提示词'),
    t(SCOPE_NAMES[scope]),
  ].filter(Boolean);
  const calls = formatCount(usage.calls);
  const { kind, model: own, prompt, ...options } = evaluator;

  return (
    <article ref={card} aria-label={title} className={`${CARD} flex scroll-mt-24 flex-col gap-3`}>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <div className="min-w-0 grow basis-48 wrap-anywhere">
          <h3 className="text-sm font-semibold">{title}</h3>
          <p className="text-xs text-muted">
            <time dateTime={new Date(createdAt).toISOString()}>
              {formatMoment(createdAt, language)}
            </time>
            {` · ${setting.join(' · ')}`}
          </p>
        </div>
        {estimate.caution && <SimulatorLabel />}
        <span className="text-xs text-muted">
          {t(`${calls} calls`, `${calls} 次调用`)} ·{' '}
          {cost === null ? t('cost unknown', '花费未知') : formatCost(cost)}
        </span>
        {mayChange && (
          <IconButton
            size="sm"
            icon={Trash2}
            label={t('Delete the experiment', '删除实验')}
            onClick={() => setDeleting(true)}
          />
        )}
      </div>
      {estimate.caution && prompt !== undefined && (
        <Notice tone="warn">{t(estimate.caution)}</Notice>
      )}
      {result && experiment.notice && <Notice tone="warn">{t(experiment.notice)}</Notice>}
      {result ? (
        <Outcome experiment={experiment} result={result} unfolded={latest} />
      ) : (
        <UnderWay experiment={experiment} mayChange={mayChange} />
      )}
      {(prompt !== undefined || Object.keys(options).length > 0) && (
        <Disclosure title={t('Its settings', '实验设置')}>
          <pre className="rounded-lg bg-sunken p-3 font-mono text-xs wrap-anywhere whitespace-pre-wrap">
            {[prompt, JSON.stringify({ kind, ...options })].filter(Boolean).join('\n\n')}
          </pre>
        </Disclosure>
      )}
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

function UnderWay(props: { experiment: Experiment; mayChange: boolean }): ReactElement {
  const { id, status, pausing, notice, done, estimate, budget } = props.experiment;
  const t = useT();
  const [some, all] = [done, estimate.thoughts].map(formatCount);
  return (
    <>
      {notice && (
        <Notice tone="warn">
          {t(notice)} {t('Stored replies are not paid for again.', '已保存的回复不会重复付费。')}
        </Notice>
      )}
      <div className="flex flex-wrap items-center gap-3 text-xs text-muted tabular-nums">
        <Progress
          label={t('Thoughts scored', '已评分的想法')}
          done={done}
          total={estimate.thoughts}
        />
        {some} / {all}
      </div>
      {props.mayChange && (
        <JobControls
          status={pausing ? 'pausing' : status}
          caps={budget}
          send={(type, changes) =>
            api.post(`/api/experiments/${id}/commands`, { type, budget: changes })
          }
        />
      )}
    </>
  );
}
