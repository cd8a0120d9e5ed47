import { ArrowRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactElement, ReactNode } from 'react';
import { Bars, ChartFigure } from '@/components/chart';
import { Button } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { CAUSES, isAboutScores, type FailedRun } from '@/lib/diagnosis';
import { momentOf } from '../queries';
import { CARD } from '../section';
import { barFor, type ReportPartProps } from './parts';

const SHOWN_ADVICE = 4;

export function Causes({
  report,
  open,
  onTryFix,
}: ReportPartProps & { onTryFix?(): void }): ReactNode {
  const t = useT();
  const { causes, simulated } = report;
  if (causes.length === 0) return null;
  const mendable = causes.reduce(
    (sum, { cause, count }) => sum + (isAboutScores(cause) ? count : 0),
    0,
  );
  const rows = causes.map(({ cause, ...rate }) => ({
    ...barFor(t(CAUSES[cause].title), rate, t),
    tone: isAboutScores(cause) ? (1 as const) : (0 as const),
    onOpen: () => open({ cause }),
  }));
  return (
    <div className="grid gap-x-10 gap-y-6 pb-8 md:grid-cols-2">
      <ChartFigure
        title={t('Why the runs failed', '失败的原因')}
        caption={t(
          'Ties and low scores are the evaluator’s doing. Every bar opens what is behind it; whiskers and brackets are 95% intervals.',
          '平分和评分过低要算在评估器头上。点击任意一条即可查看明细；须线和括号内是 95% 置信区间。',
        )}
        file="causes"
        simulated={simulated}
        className={CARD}
      >
        <Bars label={t('Causes', '原因')} rows={rows} max={1} />
      </ChartFigure>
      <div className="flex flex-col items-start gap-4 md:py-2">
        <dl className="flex flex-col gap-3 text-sm">
          {causes.slice(0, SHOWN_ADVICE).map(({ cause }) => (
            <div key={cause}>
              <dt className="font-medium">{t(CAUSES[cause].title)}</dt>
              <dd className="text-muted">{t(CAUSES[cause].advice)}</dd>
            </div>
          ))}
        </dl>
        {mendable > 0 && onTryFix && (
          <Button variant="primary" icon={ArrowRight} onClick={onTryFix}>
            {t(
              `Try a fix on the ${mendable} lost to scores`,
              `对因分数丢失的 ${mendable} 次运行试试修正`,
            )}
          </Button>
        )}
      </div>
    </div>
  );
}

export function FailureList({ failures }: { failures: FailedRun[] }): ReactElement {
  const t = useT();
  return (
    <ul className="divide-y divide-line">
      {failures.map((failure) => (
        <li key={failure.run}>
          <Link
            href={momentOf(failure)}
            prefetch={false}
            className="block rounded-lg p-2 text-sm -outline-offset-2 hover:bg-sunken"
          >
            <span className="block truncate font-medium">
              {[failure.label, failure.input].filter(Boolean).join(' · ')}
            </span>
            <span className="wrap-anywhere text-muted">{t(failure.why)}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
