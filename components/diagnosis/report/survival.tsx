import type { ReactNode } from 'react';
import { Bars, ChartFigure, Plot } from '@/components/chart';
import { useT } from '@/lib/client/language';
import { formatPercent, type Rate, type Selection } from '@/lib/diagnosis';
import { depthName, rateInWords } from '../names';
import { CARD, Section } from '../section';
import { barFor, type ReportPartProps } from './parts';

const MOST_BARS = 8;

export function Survival({ report, open }: ReportPartProps): ReactNode {
  const t = useT();
  const { survival, simulated } = report;
  // A line that falls for want of knowledge would be read as the proposer's doing.
  if (survival.length === 0 || report.truth.unknown > 0) return null;
  const proposed = t('One was proposed', '提出过');
  const kept = t('One was kept', '保留了');
  const point = (name: string, depth: number, rate: Rate, group: Selection['group']) => ({
    x: depth,
    y: rate.value ?? 0,
    interval: [rate.low, rate.high] as [number, number],
    label: `${t(depthName(depth))}, ${name}: ${t(rateInWords(rate))}`,
    onOpen: () => open({ thoughts: { group, depth, truth: 'viable' } }),
  });
  const runsTitle = t('Runs that still have a viable thought', '仍有可行想法的运行');
  const keptTitle = t('Viable thoughts that were kept', '被保留的可行想法');
  const depths = survival.map(({ depth }) => depth);
  return (
    <Section
      title={t('How deep does the answer survive?', '答案能存活到第几层？')}
      lead={t(
        'A drop from one depth to the next is the proposer’s doing. A gap between the two lines is the cut’s.',
        '层与层之间的下降来自提议器；两条线之间的差距来自剪枝。',
      )}
    >
      <div className="grid gap-4 md:grid-cols-2">
        <ChartFigure title={runsTitle} file="survival" simulated={simulated} className={CARD}>
          <Plot
            label={runsTitle}
            height={130}
            x={{
              label: t('Depth', '深度'),
              ticks: depths.length <= MOST_BARS ? depths : undefined,
            }}
            y={{ label: t('Share of runs', '运行的比例'), max: 1, format: formatPercent }}
            series={[
              {
                ...{ name: proposed, tone: 1, line: true, dashed: true },
                points: survival.map((it) => point(proposed, it.depth, it.runsProposed, 'steps')),
              },
              {
                ...{ name: kept, tone: 0, line: true },
                points: survival.map((it) => point(kept, it.depth, it.runsKept, 'kept')),
              },
            ]}
          />
        </ChartFigure>
        <ChartFigure title={keptTitle} file="viable-kept" simulated={simulated} className={CARD}>
          <Bars
            label={keptTitle}
            max={1}
            rows={survival.slice(0, MOST_BARS).map((level) => ({
              ...barFor(t(depthName(level.depth)), level.kept, t),
              onOpen: () => open(level.kept),
            }))}
          />
        </ChartFigure>
      </div>
    </Section>
  );
}
