import Link from 'next/link';
import type { ReactElement } from 'react';
import { StatePicture } from '@/components/picture';
import { Badge, buttonClass, Disclosure, SimulatorLabel } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { RUN_STATUS_NAMES } from '@/lib/client/run-names';
import { counted } from '@/lib/core';
import { formatAuc } from '@/lib/diagnosis';
import { percent, IMPROVE_VERDICT_NAMES } from '@/lib/diagnosis/improve/conclusion';
import type { Improvement } from '@/lib/diagnosis/improve/improvement';
import { CARD } from '../section';
import { JudgeDownloads } from './judge-downloads';

export function ImprovementCard({ improvement }: { improvement: Improvement }): ReactElement {
  const t = useT();
  const { run, name, createdAt, status, verdict, summary, test, changes, usage } = improvement;
  const graded = improvement.candidates.filter(({ score }) => score !== null).length;
  const date = new Date(createdAt).toLocaleString(t('en', 'zh'), {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  return (
    <article aria-label={name} className={`${CARD} flex flex-col gap-3`}>
      <header className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <Badge tone={verdict === 'better' ? 'good' : verdict ? 'neutral' : 'accent'}>
          {t(verdict ? IMPROVE_VERDICT_NAMES[verdict] : RUN_STATUS_NAMES[status])}
        </Badge>
        <h3 className="min-w-0 font-semibold wrap-anywhere">{name}</h3>
        {improvement.simulated && <SimulatorLabel />}
        <span className="text-xs text-muted sm:ml-auto">
          {t(
            `${counted(graded, 'judge')} graded · ${counted(usage.calls, 'call')} · ${date}`,
            `已评 ${graded} 个评估器 · ${usage.calls} 次调用 · ${date}`,
          )}
        </span>
      </header>
      {summary && <p className="max-w-3xl text-sm leading-relaxed">{t(summary)}</p>}
      {test && <Figures test={test} />}
      {changes.length > 0 && (
        <Disclosure title={t('What changed', '改动')} defaultOpen>
          <div className="flex flex-col gap-2">
            {changes.map((picture, index) => (
              <StatePicture key={index} picture={picture} large />
            ))}
          </div>
        </Disclosure>
      )}
      <div className="flex flex-wrap gap-2">
        <JudgeDownloads {...improvement} />
        <Link prefetch={false} href={`/runs/${run}`} className={buttonClass('secondary', 'sm')}>
          {t('Open the search', '打开这次搜索')}
        </Link>
      </div>
    </article>
  );
}

function Figures({ test }: { test: NonNullable<Improvement['test']> }): ReactElement {
  const t = useT();
  const rows = [
    { name: t('The original', '原来的'), ...test.before },
    { name: t(`The best in training, #${test.node}`, `训练中最好的 #${test.node}`), ...test.after },
  ];
  return (
    <table className="w-full max-w-lg text-sm tabular-nums">
      <thead className="text-xs text-muted">
        <tr className="*:py-1 *:font-medium">
          <th className="text-left">{t('On held-out problems', '在留出的题目上')}</th>
          <th className="text-right">{t('Balanced accuracy', '平衡准确率')}</th>
          <th className="pl-4 text-right">AUC</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, accuracy, auc }) => (
          <tr key={name} className="border-t border-line *:py-1.5">
            <th className="text-left font-normal">{name}</th>
            <td className="text-right font-semibold">{percent(accuracy)}</td>
            <td className="text-right">{formatAuc(auc)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
