import type { ReactElement } from 'react';
import { ChartFigure, Plot, type ChartTone, type PlotSeries } from '@/components/chart';
import { useT } from '@/lib/client/language';
import { COMBINATION_NAMES, type Combination } from '@/lib/core';
import { formatPercent } from '@/lib/diagnosis';
import {
  figureFor,
  WAY_NAMES,
  waySchema,
  type BestOfN,
  type PickQuery,
  type Way,
} from '@/lib/diagnosis/selection';
import { rateInWords } from '../names';
import { CARD } from '../section';
import { CombineField } from './combine-field';
import { PicksDialog } from './picks-dialog';
import { usePickView } from './use-pick-view';
import { WaysTable } from './ways-table';

const TONES: Record<Way, ChartTone> = { first: 'muted', majority: 1, best: 0, weighted: 3, any: 2 };
/** Pixels between the series, which would otherwise hide each other where they agree. */
const SPREAD = 6;

interface BestOfNProps {
  batch: string;
  report: BestOfN;
  simulated: boolean;
}

/** The top of the report on a batch of samples. */
export function BestOfNReport({ batch, report, simulated }: BestOfNProps): ReactElement {
  const t = useT();
  const { combine, point, setCombine, setPoint } = usePickView(report.combine);
  const { curve, stepwise, cautions } = report;
  return (
    <section aria-label={t('Best of N', 'N 选一')} className="flex flex-col gap-4 pb-8">
      {curve.length > 0 && (
        <div className="grid gap-4 lg:grid-cols-[minmax(0,1fr)_19rem]">
          <Curve {...{ report, combine, simulated }} open={setPoint} />
          <div className={`${CARD} flex min-w-0 flex-col gap-4`}>
            <WaysTable report={report} combine={combine} open={setPoint} />
            {stepwise && <CombineField value={combine} onChange={setCombine} />}
          </div>
        </div>
      )}
      {cautions.length > 0 && (
        <ul className="flex max-w-3xl flex-col gap-1 text-sm text-muted">
          {cautions.map((caution) => (
            <li key={caution.en}>{t(caution)}</li>
          ))}
        </ul>
      )}
      {point && curve.length > 0 && (
        <PicksDialog {...{ batch, report, point }} onChange={setPoint} />
      )}
    </section>
  );
}

interface CurveProps extends Omit<BestOfNProps, 'batch'> {
  combine: Combination;
  open(point: PickQuery): void;
}

function Curve({
  report: { curve, stepwise },
  combine,
  simulated,
  open,
}: CurveProps): ReactElement {
  const t = useT();
  const title = t('Accuracy against N', '准确率随 N 的变化');
  const ways = waySchema.options.filter((way) => figureFor(curve[0], { way, combine }));
  // Where every N is plotted they are evenly spaced, and otherwise each doubling is.
  const everyN = curve.every(({ n }, index) => n === index + 1);
  const placeOf = (n: number): number => (everyN ? n - 1 : Math.log2(n));
  const series = ways.map((way, index): PlotSeries => ({
    name: t(WAY_NAMES[way]),
    tone: TONES[way],
    line: true,
    dashed: way === 'first' || way === 'any',
    nudge: (index - (ways.length - 1) / 2) * SPREAD,
    crowded: true,
    points: curve.flatMap(({ n, ...figures }) => {
      const rate = figureFor(figures, { way, combine });
      if (!rate) return [];
      return {
        x: placeOf(n),
        y: rate.value ?? 0,
        interval: [rate.low, rate.high] as [number, number],
        label: `${t(WAY_NAMES[way])}, N = ${n}: ${t(rateInWords(rate))}`,
        onOpen: () => open({ way, combine, n }),
      };
    }),
  }));
  // The last N may lie just past a power of two, where two labels would overlap.
  const places = curve.map(({ n }) => placeOf(n));
  const end = places[places.length - 1];
  const ticks = places.filter((it) => it === end || end - it > end / 16);
  const by = t(COMBINATION_NAMES[combine]);
  const caption = [
    t(
      'Each problem’s first N samples, with 95% intervals. A point opens its problems.',
      '取每道题的前 N 个样本，须线是 95% 置信区间。点击任意一点可查看对应的题目。',
    ),
    stepwise && t(`A sample is scored by ${by}.`, `样本的分数取${by}。`),
  ];
  return (
    <ChartFigure
      title={title}
      caption={caption.filter(Boolean).join(t(' ', ''))}
      file="best-of-n"
      simulated={simulated}
      className={CARD}
    >
      <Plot
        label={title}
        x={{
          label: t('Samples (N)', '样本数（N）'),
          ticks,
          format: (x) => String(curve[places.indexOf(x)].n),
        }}
        y={{ label: t('Problems that end right', '答对的题目'), format: formatPercent }}
        series={series}
      />
    </ChartFigure>
  );
}
