import clsx from 'clsx';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import { useT } from '@/lib/client/language';
import { combinationSchema, formatCount, say, type Combination, type Phrase } from '@/lib/core';
import {
  figureFor,
  WAY_NAMES,
  waySchema,
  type BestOfN,
  type PickQuery,
  type Way,
} from '@/lib/diagnosis/selection';
import { rateInWords } from '../names';

const SHORT_NAMES: Record<Combination, Phrase> = {
  min: say('lowest', '最低'),
  last: say('last', '最后'),
  product: say('product', '乘积'),
  mean: say('mean', '平均'),
};

interface WaysTableProps {
  report: BestOfN;
  /** The one that is plotted. */
  combine: Combination;
  open(point: PickQuery): void;
}

/** The plot's last points, under every way of combining. Each count opens its problems. */
export function WaysTable({ report, combine, open }: WaysTableProps): ReactElement {
  const t = useT();
  const last = report.curve[report.curve.length - 1];
  const problems = formatCount(last.any?.total ?? 0);
  const cell = (way: Way, by: Combination, label?: string): ReactNode => {
    const rate = figureFor(last, { way, combine: by });
    if (!rate) return <span className="px-2 text-xs text-muted">{t('not known', '无法得知')}</span>;
    const said = `${[t(WAY_NAMES[way]), label].filter(Boolean).join(', ')}: ${t(rateInWords(rate))}`;
    return (
      <button
        type="button"
        title={said}
        aria-label={said}
        className={clsx(
          'min-h-7 min-w-9 cursor-pointer rounded-lg px-2 py-0.5 font-semibold tabular-nums hover:bg-sunken',
          label && by === combine && 'bg-accent-soft text-accent',
        )}
        onClick={() => open({ way, combine: by, n: last.n })}
      >
        {formatCount(rate.count)}
        {label && <span className="block text-xs font-normal">{label}</span>}
      </button>
    );
  };
  return (
    <div className="grow">
      <p className="mb-2 text-sm leading-7 font-semibold">
        {t(
          `Right out of ${problems}, at N = ${last.n}`,
          `N = ${last.n} 时，${problems} 道题中答对的题数`,
        )}
      </p>
      <dl className="grid grid-cols-[1fr_auto] items-center gap-y-1 text-sm">
        {waySchema.options.map((way) => {
          const scored = way === 'best' || way === 'weighted';
          const varies = report.stepwise && scored && figureFor(last, { way, combine });
          return (
            <Fragment key={way}>
              <dt className={clsx('text-muted', varies && 'col-span-2')}>{t(WAY_NAMES[way])}</dt>
              <dd className={varies ? 'col-span-2 mb-1.5 grid grid-cols-4' : 'text-right'}>
                {varies
                  ? combinationSchema.options.map((by) => (
                      <Fragment key={by}>{cell(way, by, t(SHORT_NAMES[by]))}</Fragment>
                    ))
                  : cell(way, combine)}
              </dd>
            </Fragment>
          );
        })}
      </dl>
    </div>
  );
}
