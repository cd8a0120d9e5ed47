import type { ReactElement } from 'react';
import { ChartFigure, Plot } from '@/components/chart';
import type { Point } from '@/components/chart/plot';
import type { ChartTone } from '@/components/chart/tones';
import { useT } from '@/lib/client/language';
import { formatCount, formatShort } from '@/lib/core';
import { summariseArm, type LessonScene, type ArmRun } from '@/lib/course';
import { formatInterval, formatPercent } from '@/lib/diagnosis/figures';
import { useWords } from './words';

const TONES: ChartTone[] = [0, 1, 2, 3, 4];

interface ExperimentPlotProps {
  scene: LessonScene;
  trials: readonly ArmRun[];
  simulated: boolean;
}

export function ExperimentPlot({ scene, trials, simulated }: ExperimentPlotProps): ReactElement {
  const { arms, axis } = scene.experiment!;
  const t = useT();
  const words = useWords();
  const xLabel = axis ? words(axis) : t('Tokens for one problem', '每道题的词元数');
  const lines = new Map<string, Point[]>(arms.map(({ label }) => [words(label), []]));
  for (const [index, arm] of arms.entries()) {
    const { solved, tokens } = summariseArm(trials, index);
    const x = axis ? arm.x : tokens;
    if (solved.value === null || typeof x !== 'number') continue;
    const result = `${formatPercent(solved.value)} (${formatInterval(solved)})`;
    lines.get(words(arm.label))?.push({
      ...{ x, y: solved.value, interval: [solved.low, solved.high] },
      label: `${words(arm.label)}, ${xLabel} ${formatCount(Math.round(x))}: ${result}`,
    });
  }
  const title = words(scene.title);
  return (
    <ChartFigure
      {...{ title, simulated }}
      file={scene.id}
      className="my-auto rounded-2xl border border-line bg-surface p-4"
      caption={t('The upright lines are 95% intervals.', '竖线是 95% 置信区间。')}
    >
      <Plot
        label={title}
        height={280}
        x={{
          label: xLabel,
          log: !axis,
          ticks: axis ? [...new Set(arms.flatMap(({ x }) => x ?? []))] : undefined,
          format: (value) => formatShort(value),
        }}
        y={{ label: t('Solved', '解出比例'), max: 1, format: formatPercent }}
        series={[...lines].map(([name, points], index) => ({
          name,
          points,
          line: true,
          tone: TONES[index] ?? 'muted',
        }))}
      />
    </ChartFigure>
  );
}
