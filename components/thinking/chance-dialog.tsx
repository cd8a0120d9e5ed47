import { useContext, type ReactElement } from 'react';
import { ChartFigure, Plot, type PlotSeries } from '@/components/chart';
import { Dialog, SimulatorLabel } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { modelName } from '@/lib/client/run-names';
import { formatCount, PRACTICE_MODEL, say } from '@/lib/core';
import { formatPercent } from '@/lib/diagnosis/figures';
import { describeChance, describePoint, type ChanceCurve } from '@/lib/diagnosis/rollouts/along';
import type { Trace } from '@/lib/thinking';
import { RolloutSourceContext } from './chance-source';

export const CHANCE = say('Chance of ending right', '答对的概率');

/** More would be too many stops for a keyboard, and too close together for a pointer. */
const MOST_MARKERS = 40;

interface ChanceDialogProps {
  trace: Trace;
  chances: ChanceCurve[];
  onSelect(node: number): void;
  onClose(): void;
}

export function ChanceDialog({
  trace,
  chances,
  onSelect,
  onClose,
}: ChanceDialogProps): ReactElement {
  const t = useT();
  const { Measure } = useContext(RolloutSourceContext);
  const series = chances.map(({ points, turn, model }, index): PlotSeries => {
    const isEnd = (place: number): boolean => place === turn?.last || place + 1 === turn?.first;
    return {
      name: model ? t(modelName(model)) : t('From the file', '来自文件'),
      ...{ tone: index === 0 ? 0 : 1, line: true, crowded: true },
      points: points.map((point) => ({
        ...{ x: point.place, y: point.chance, interval: point.interval },
        label: t(describePoint(point)),
        tag:
          points.length > MOST_MARKERS && isEnd(point.place)
            ? formatPercent(point.chance)
            : undefined,
        unmarked: points.length > MOST_MARKERS && !isEnd(point.place),
        onOpen() {
          onSelect(point.node);
          onClose();
        },
      })),
    };
  });
  const hasIntervals = chances.some(({ points }) => points.some(({ interval }) => interval));
  return (
    <Dialog
      wide
      title={t('Where was it won or lost?', '成败在哪一句？')}
      description={t(
        'A rollout goes on from the end of a sentence to an answer, which is then checked. A real model sees neither the expected answer nor the rest of the trace.',
        '一次推演，是让模型从某一句的结尾接着想到给出答案，再检验这个答案。真实模型看不到预期答案，也看不到后面的思考。',
      )}
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        {chances.map((chance) => (
          <p key={chance.model} className="text-sm wrap-anywhere">
            {chance.model === PRACTICE_MODEL && <SimulatorLabel className="mr-2 align-middle" />}
            {t(describeChance(chance, trace))}
          </p>
        ))}
        {chances.length > 0 && (
          <ChartFigure
            title={t(CHANCE)}
            file="chance"
            simulated={chances.some(({ model }) => model === PRACTICE_MODEL)}
            caption={
              hasIntervals
                ? t('The upright lines are 95% intervals.', '竖线是 95% 置信区间。')
                : undefined
            }
          >
            <Plot
              label={t(CHANCE)}
              height={160}
              x={{
                label: t('Sentences kept', '保留的句数'),
                max: trace.sentences.length,
                format: (tick) => (Number.isInteger(tick) ? formatCount(tick) : ''),
              }}
              y={{
                label: t('Rollouts that ended right', '答对的推演'),
                max: 1,
                format: formatPercent,
              }}
              series={series}
            />
          </ChartFigure>
        )}
        {Measure && <Measure trace={trace} />}
      </div>
    </Dialog>
  );
}
