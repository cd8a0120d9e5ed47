import type { ReactElement } from 'react';
import { ChartFigure, Plot, type PlotSeries } from '@/components/chart';
import { useT } from '@/lib/client/language';
import { clip, formatScore } from '@/lib/core';
import { formatPercent, type JudgeGrade } from '@/lib/diagnosis';
import { bandName, rateInWords } from '../names';
import { CARD } from '../section';

export function Calibration({ judges }: { judges: JudgeGrade[] }): ReactElement {
  const t = useT();
  const title = t('Calibration', '校准');
  const series = judges.map(({ name, calibration }, index): PlotSeries => ({
    ...{ name: clip(t(name), 32), tone: index === 0 ? 0 : 1, line: true, nudge: 3 * index },
    points: calibration.bands.map(({ meanScore, good, ...band }) => ({
      ...{ x: meanScore, y: good.value ?? 0, interval: [good.low, good.high] },
      label: `${t('Score', '分数')} ${bandName(band)}, ${t('good', '好')}: ${t(rateInWords(good))}`,
    })),
  }));
  const gaps = judges.map(({ calibration }) => formatScore(calibration.error));
  return (
    <ChartFigure
      title={title}
      caption={t(
        `On the dashed line a score is a true probability. The mean gap from it is ${gaps.join(', against ')}.`,
        `落在虚线上表示分数就是真实的概率。与虚线的平均差距为 ${gaps.join(' 对 ')}。`,
      )}
      file="calibration"
      simulated={judges.some(({ simulated }) => simulated)}
      className={CARD}
    >
      <Plot
        label={title}
        height={170}
        x={{ label: t('Mean score', '平均分'), max: 1, format: formatScore }}
        y={{ label: t('Share that is good', '好的比例'), max: 1, format: formatPercent }}
        series={[
          ...series,
          {
            ...{ name: t('Score as a probability', '分数即概率'), tone: 'muted', guide: true },
            points: [0, 1].map((end) => ({ x: end, y: end, label: '' })),
          },
        ]}
      />
    </ChartFigure>
  );
}
