import type { ReactElement, ReactNode } from 'react';
import { Bars, ChartFigure } from '@/components/chart';
import { useT } from '@/lib/client/language';
import { formatCount } from '@/lib/core';
import { type Share } from '@/lib/diagnosis';
import { NOT_RECORDED, TRUTH_NAMES } from '../names';
import { CARD, Section } from '../section';
import { barFor, type ReportPartProps } from './parts';

interface SharesProps extends ReportPartProps {
  title: string;
  caption?: string;
  file: string;
  shares: [label: string, share: Share][];
}

function Shares({ report, open, shares, ...figure }: SharesProps): ReactElement {
  const t = useT();
  const rows = shares.map(([label, share]) => ({
    ...barFor(label, share, t),
    onOpen: () => open(share),
  }));
  return (
    <ChartFigure {...figure} simulated={report.simulated} className={CARD}>
      <Bars label={figure.title} rows={rows} max={1} />
    </ChartFigure>
  );
}

export function Candidates(part: ReportPartProps): ReactNode {
  const t = useT();
  const { candidates, beam, truth } = part.report;
  const flaws = candidates.notSteps.count + candidates.illegal.count;
  const incorrect: SharesProps['shares'] =
    candidates.incorrect.count > flaws ? [[t('Incorrect', '不正确'), candidates.incorrect]] : [];
  // Where no rule can find a flaw, a row of zeros would say that there are none.
  const ruled = flaws > 0 || (candidates.total > 0 && truth.byTask === candidates.total);
  if (!ruled && incorrect.length === 0) return null;
  const byRules: SharesProps['shares'] = [
    [t(TRUTH_NAMES.junk), candidates.notSteps],
    [t(TRUTH_NAMES.illegal), candidates.illegal],
  ];
  const total = formatCount(candidates.total);
  const disputed: SharesProps['shares'] =
    candidates.disputed.count > 0
      ? [[t('Misjudged by the log', '日志判错'), candidates.disputed]]
      : [];
  return (
    <Section title={t('What did the model propose?', '模型提出了什么？')}>
      <div className="grid gap-4 md:grid-cols-2">
        <Shares
          {...part}
          title={t(`Flaws among ${total} candidates`, `${total} 个候选中的问题`)}
          caption={
            !ruled
              ? undefined
              : t(
                  'Chat, headings and empty lines are not steps. A step beneath an illegal one is illegal too.',
                  '闲聊、标题和空行都不是步骤。不合法步骤之下的步骤同样不合法。',
                )
          }
          file="candidates"
          shares={[
            ...(ruled ? byRules : []),
            ...incorrect,
            [t('Repeated', '重复'), candidates.repeats],
            ...disputed,
          ]}
        />
        {beam && truth.unknown === 0 && (
          <Shares
            {...part}
            title={t('What took the places in the beam', '束中的名额被谁占了')}
            file="beam"
            shares={[
              [t(TRUTH_NAMES.viable), beam.viable],
              [t(TRUTH_NAMES.dead), beam.dead],
              [t(TRUTH_NAMES.illegal), beam.illegal],
              [t(TRUTH_NAMES.junk), beam.notSteps],
            ]}
          />
        )}
      </div>
    </Section>
  );
}

export function Noise(part: ReportPartProps): ReactElement {
  const t = useT();
  const { ties, evaluator } = part.report;
  const samples = evaluator.samples ?? evaluator.inferredSamples;
  const samplesTitle = t('The evaluator’s samples', '评估器的采样');
  return (
    <Section title={t('How much was left to chance?', '有多少是靠运气？')}>
      <div className="grid gap-4 md:grid-cols-2">
        {ties && (
          <Shares
            {...part}
            title={t('Ties', '平分')}
            caption={t(
              'A cut is a tie when a pruned thought scored as high as a kept one, so order decided.',
              '被剪掉的想法与被保留的想法同分时，取舍就只由顺序决定。',
            )}
            file="ties"
            shares={[
              [t('Cuts that were ties', '出现平分的剪枝'), ties.cuts],
              [t('Viable, cut on a tie', '可行却因平分被剪'), ties.viable],
            ]}
          />
        )}
        {samples ? (
          <Shares
            {...part}
            title={samplesTitle}
            caption={
              evaluator.samples
                ? t(
                    'Disagreement is out of the thoughts with at least two readable samples.',
                    '“不一致”只统计至少有两个可解析采样的想法。',
                  )
                : t(
                    'Single samples were not recorded. These figures are worked out from the log’s sums, for legal steps.',
                    '日志没有记录单次采样。这些数字是根据合法步骤的总分推算的。',
                  )
            }
            file="samples"
            shares={[
              [t('Unreadable', '无法解析'), samples.unreadable],
              [t('Disagreeing', '不一致'), samples.disagreeing],
            ]}
          />
        ) : (
          <div className={CARD}>
            <p className="text-sm font-semibold">{samplesTitle}</p>
            <p className="mt-2 text-sm text-muted">
              {t('Unreadable replies, and disagreement: ', '无法解析的回复、采样是否一致：')}
              {t(NOT_RECORDED)}
            </p>
          </div>
        )}
      </div>
    </Section>
  );
}
