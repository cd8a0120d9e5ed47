import type { ReactElement, ReactNode } from 'react';
import { ChartFigure, Histogram, Plot } from '@/components/chart';
import { useT } from '@/lib/client/language';
import { formatCount, formatScore, say } from '@/lib/core';
import { formatAuc, formatPercent, type DepthReport } from '@/lib/diagnosis';
import { bandName, depthName, rateInWords, TRUTH_NAMES } from '../names';
import { CARD, Section } from '../section';
import type { ReportPartProps } from './parts';

/** A deep search has a level for every move, and the first ones decide the most. */
const MOST_DEPTHS = 11;

export function ScoresPart({ report, open }: ReportPartProps): ReactNode {
  const t = useT();
  const { byDepth } = report.evaluator;
  const title = t('Can the evaluator tell viable from dead?', '评估器分得清可行与走不通吗？');
  if (byDepth.length === 0) {
    const lead = t(
      'This cannot be measured here: no thought has both a score and a known truth.',
      '这里无法衡量：没有哪个想法既有分数、又知道是否可行。',
    );
    return <Section title={title} lead={lead} />;
  }
  const left = byDepth.length - MOST_DEPTHS;
  const unknown = formatCount(report.truth.unknown);
  return (
    <Section
      title={title}
      lead={t(
        'A thought is viable when a solution can still be reached from it. AUC is the chance that a viable thought outscores a dead one: 0.5 is a coin toss, and 1 is perfect.',
        '从一个想法出发仍能到达答案，它就是可行的。AUC 是可行想法的得分高于走不通想法的概率：0.5 相当于抛硬币，1 为完美。',
      )}
    >
      {report.truth.unknown > 0 && (
        <p className="mb-3 max-w-3xl text-sm text-muted">
          {t(
            `Thoughts of unknown viability (${unknown}) are left out. Those that are known are seldom a fair sample, so read these figures with care.`,
            `是否可行未知的想法（${unknown} 个）没有计入。已知的那些往往不是有代表性的样本，这些数字仅供参考。`,
          )}
        </p>
      )}
      <div className="grid gap-4 md:grid-cols-2">
        {byDepth.slice(0, MOST_DEPTHS).map((level) => (
          <Depth key={level.depth} level={level} report={report} open={open} />
        ))}
        <Calibration report={report} open={open} />
      </div>
      {left > 0 && (
        <p className="mt-3 text-xs text-muted">
          {t(
            `${left} deeper levels are listed by “thoughtscope diagnose”.`,
            `更深的 ${left} 层可用“thoughtscope diagnose”查看。`,
          )}
        </p>
      )}
    </Section>
  );
}

function Depth({ level, report, open }: ReportPartProps & { level: DepthReport }): ReactElement {
  const t = useT();
  const { depth, auc, aucInterval, scores } = level;
  const [scored, viable] = [level.scored, level.viable].map(formatCount);
  const range = aucInterval?.map((end) => end.toFixed(3)).join('–');
  const title = t(depthName(depth)) + (auc === null ? '' : ` · AUC ${formatAuc(auc)}`);
  const counts = t(
    `${viable} of ${scored} scored thoughts are viable.`,
    `${scored} 个已评分的想法中有 ${viable} 个可行。`,
  );
  const over = level.problems
    ? say(`over ${level.problems} problems`, `按 ${level.problems} 道题计算`)
    : say('at the least, since the problems are too few to say', '题目太少，实际可能更宽');
  const interval = range
    ? t(
        ` The AUC’s 95% interval is ${range}, ${over.en}.`,
        `AUC 的 95% 置信区间为 ${range}（${over.zh}）。`,
      )
    : t(' An AUC needs both kinds.', '两类都有才能计算 AUC。');
  return (
    <ChartFigure
      title={title}
      caption={counts + interval}
      file={`scores-depth-${depth}`}
      simulated={report.simulated}
      className={CARD}
    >
      <Histogram
        shares
        label={t(`Scores at depth ${depth}`, `第 ${depth} 层的分数`)}
        series={[
          { name: t(TRUTH_NAMES.viable), tone: 0 },
          { name: t(TRUTH_NAMES.dead), tone: 1 },
        ]}
        bins={scores.map((band) => ({
          label: t(`score ${bandName(band)}`, `分数 ${bandName(band)}`),
          tick: band.from === 0 ? `<${band.below}` : `≥${band.from}`,
          counts: [band.viable.count, band.dead.count],
          onOpen: (series) => open([band.viable, band.dead][series]),
        }))}
      />
    </ChartFigure>
  );
}

function Calibration({ report, open }: ReportPartProps): ReactElement {
  const t = useT();
  const title = t('Calibration', '校准');
  const points = report.evaluator.calibration.map(({ meanScore, viable, thoughts, ...band }) => ({
    x: meanScore,
    y: viable.value ?? 0,
    interval: [viable.low, viable.high] as [number, number],
    label: `${t('Score', '分数')} ${bandName(band)}, ${t(TRUTH_NAMES.viable)}: ${t(rateInWords(viable))}`,
    onOpen: () => open({ thoughts }),
  }));
  const diagonal = [0, 1].map((end) => ({ x: end, y: end, label: '' }));
  return (
    <ChartFigure
      title={title}
      caption={t(
        'Points above the dashed line were underrated, and points below it overrated.',
        '虚线上方的点被低估了，下方的点被高估了。',
      )}
      file="calibration"
      simulated={report.simulated}
      className={CARD}
    >
      <Plot
        label={title}
        height={90}
        x={{ label: t('Mean score', '平均分'), max: 1, format: formatScore }}
        y={{ label: t('Share that is viable', '可行的比例'), max: 1, format: formatPercent }}
        series={[
          { name: t('Measured', '实测'), tone: 0, line: true, points },
          {
            name: t('Score as a probability', '分数即概率'),
            tone: 'muted',
            guide: true,
            points: diagonal,
          },
        ]}
      />
    </ChartFigure>
  );
}
