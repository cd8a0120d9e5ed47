import type { ReactElement } from 'react';
import { ChartFigure, Plot, type ChartTone, type PlotSeries } from '@/components/chart';
import { Disclosure } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { formatCount, say, type Phrase } from '@/lib/core';
import {
  formatPercent,
  widthOf,
  type SweepJudge,
  type ReplaySettings,
  type Sweep,
  type SweepPoint,
} from '@/lib/diagnosis';
import { rateInWords } from '../names';
import { CARD } from '../section';

const JUDGES: Record<SweepJudge, { name: Phrase; tone: ChartTone }> = {
  recorded: { name: say('This evaluator', '这个评估器'), tone: 0 },
  none: { name: say('No evaluator', '不用评估器'), tone: 1 },
  oracle: { name: say('The oracle', '真值评估'), tone: 2 },
};

function searchName(point: SweepPoint): Phrase {
  const width = widthOf(point);
  return width ? say(`Beam of ${width}`, `束宽 ${width}`) : say('Depth first', '深度优先');
}

interface SweepPlotProps {
  sweep: Sweep;
  simulated: boolean;
  onReplay?(settings: ReplaySettings): void;
}

export function SweepPlot({ sweep, simulated, onReplay }: SweepPlotProps): ReactElement {
  const t = useT();
  const title = t('Solved against requests', '解出率与请求数');
  const judges = [...new Set(sweep.points.map(({ judge }) => judge))];
  const series = judges.map((judge): PlotSeries => {
    const name = t(JUDGES[judge].name);
    const points = sweep.points.filter((point) => point.judge === judge);
    return {
      ...{ name, tone: JUDGES[judge].tone, line: true, dashed: judge !== 'recorded' },
      points: points.map((point) => {
        const { solved, requests, settings } = point;
        const asked = t(`${formatCount(requests)} requests`, `${formatCount(requests)} 次请求`);
        return {
          x: requests,
          y: solved.value ?? 0,
          interval: [solved.low, solved.high],
          label: `${name}, ${t(searchName(point))}: ${t(rateInWords(solved))}, ${asked}`,
          tag: String(widthOf(point) ?? 'dfs'),
          apart: widthOf(point) === undefined,
          onOpen: onReplay && (() => onReplay(settings)),
        };
      }),
    };
  });
  const caption = [
    t(
      'Numbers are beam widths. The oracle’s own verdicts count as free. A state that was not recorded is a dead end, which lowers both the runs solved and the requests.',
      '数字是束宽。真值评估本身不计请求。没有记录的状态按走不通处理，这会同时压低解出率和请求数。',
    ),
    !sweep.hasOracle &&
      t('This task has no oracle to compare with.', '这个任务没有可供比较的真值。'),
  ];
  return (
    <div className={CARD}>
      <ChartFigure
        title={title}
        caption={caption.filter(Boolean).join(' ')}
        file="sweep"
        simulated={simulated}
      >
        <Plot
          label={title}
          height={260}
          x={{
            label: t('Requests (log scale)', '请求数（对数刻度）'),
            log: true,
            format: formatCount,
          }}
          y={{ label: t('Solved', '解出率'), max: 1, format: formatPercent }}
          series={series}
        />
      </ChartFigure>
      <Disclosure title={t('As a table', '以表格查看')} className="mt-2">
        <SweepTable points={sweep.points} />
      </Disclosure>
    </div>
  );
}

function SweepTable({ points }: { points: SweepPoint[] }): ReactElement {
  const t = useT();
  const heads = [t('Solved', '解出'), t('Requests', '请求数'), t('Unrecorded', '无记录')];
  return (
    <table className="w-full text-right text-xs tabular-nums sm:text-sm">
      <thead className="text-xs text-muted">
        <tr>
          <th className="py-1.5 text-left font-medium">{t('Search', '搜索')}</th>
          {heads.map((head) => (
            <th key={head} className="pl-2 font-medium">
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {points.map((point, index) => (
          <tr key={index} className="border-t border-line">
            <th scope="row" className="py-1.5 text-left font-normal">
              {t(searchName(point))} · {t(JUDGES[point.judge].name)}
            </th>
            <td className="pl-2">{t(rateInWords(point.solved))}</td>
            <td className="pl-2">{formatCount(point.requests)}</td>
            <td className="pl-2">{formatCount(point.unrecorded)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
