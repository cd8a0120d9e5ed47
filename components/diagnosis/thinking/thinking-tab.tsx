import type { ReactElement, ReactNode } from 'react';
import { Bars, ChartFigure } from '@/components/chart';
import { Button } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { counted, joinPhrases } from '@/lib/core';
import { formatPercent, rate } from '@/lib/diagnosis';
import {
  estimateInWords,
  GROUP_NAMES,
  GROUPS,
  measureName,
  TRACE_MEASURES,
  STOPS,
  tokensInWords,
  VERDICT_NAMES,
  type TraceMeasure,
  type ThinkingReport,
} from '@/lib/diagnosis/thinking';
import { TRACE_VERDICTS } from '@/lib/thinking';
import { rateInWords } from '../names';
import { barFor } from '../report/parts';
import { CARD, Section } from '../section';
import { TraceList } from './trace-list';
import { useTraceView, type TraceListView } from './use-trace-view';

interface Part {
  report: ThinkingReport;
  simulated: boolean;
  open(view: TraceListView): void;
}

export function ThinkingTab({ report, simulated }: Omit<Part, 'open'>): ReactElement {
  const t = useT();
  const [view, open] = useTraceView();
  const part = { report, simulated, open };
  return (
    <div>
      {report.right.total > 0 && (
        <Section
          title={t('How do right and wrong traces differ?', '答对和答错的思考有什么不同？')}
          lead={t(
            `${joinPhrases(...report.findings).en} Each bar is a mean with its 95% interval, and lists its traces.`,
            `${joinPhrases(...report.findings).zh}每一条是均值及其 95% 置信区间，点击可列出对应的思考记录。`,
          )}
        >
          <div className="grid gap-4 md:grid-cols-2">
            {TRACE_MEASURES.map((measure) => (
              <Means key={measure} {...part} measure={measure} />
            ))}
          </div>
        </Section>
      )}
      <Stopping {...part} />
      <TraceList report={report} view={view} open={open} />
      <p className="max-w-3xl pb-8 text-xs leading-relaxed text-muted">
        {t(joinPhrases(...report.cautions))}
      </p>
    </div>
  );
}

function Means({
  report,
  simulated,
  open,
  measure,
}: Part & { measure: TraceMeasure }): ReactElement {
  const t = useT();
  const title = t(measureName(measure, report.unit));
  const gap = report.differences[measure];
  const { en, zh = en } = estimateInWords(gap);
  const rows = GROUPS.flatMap((group) => {
    const { traces, means } = report.groups[group];
    const { value, interval } = means[measure];
    if (value === null) return [];
    return {
      key: group,
      label: `${t(GROUP_NAMES[group])} · ${traces}`,
      text: t(estimateInWords(means[measure])),
      value,
      interval: interval ?? undefined,
      tone: group === 'right' ? (0 as const) : (1 as const),
      onOpen: () => open({ group, by: measure }),
    };
  });
  return (
    <ChartFigure
      title={title}
      caption={
        gap.value === null ? undefined : t(`Wrong minus right: ${en}.`, `答错减答对：${zh}。`)
      }
      file={measure}
      simulated={simulated}
      className={CARD}
    >
      <Bars label={title} rows={rows} />
    </ChartFigure>
  );
}

function Stopping({ report, simulated, open }: Part): ReactNode {
  const t = useT();
  const { traces, estimated, right } = report;
  if (right.total === 0) return null;
  const endings = TRACE_VERDICTS.flatMap((verdict) => {
    const count = traces.filter((it) => it.verdict === verdict).length;
    const bar = barFor(t(VERDICT_NAMES[verdict]), rate(count, traces.length), t);
    return count > 0 ? { ...bar, onOpen: () => open({ verdict }) } : [];
  });
  return (
    <Section
      title={t('What would stopping earlier have saved?', '早点停下能省多少？')}
      lead={t(
        `As it was, right: ${rateInWords(right).en}.`,
        `实际答对：${rateInWords(right).zh}。`,
      )}
    >
      <div className="grid gap-4 md:grid-cols-2">
        {(['atFirstRight', 'atFirstAnswer'] as const).map((stop) => {
          const saving = report[stop];
          const [share, tokens] = [
            estimateInWords(saving.share, formatPercent),
            tokensInWords(saving.tokens, estimated),
          ];
          const ends = rateInWords(saving.right);
          return (
            <div key={stop} className={`${CARD} flex flex-col items-start gap-1.5 text-sm`}>
              <h3 className="font-semibold">{t(STOPS[stop].name)}</h3>
              <p className="text-2xl font-semibold tabular-nums">{t(share)}</p>
              <p>
                {t(
                  `of the thinking is saved: ${tokens.en}. Right: ${ends.en}.`,
                  `的思考可以省下，即${tokens.zh}。答对：${ends.zh}。`,
                )}
              </p>
              <p className="text-muted">{t(STOPS[stop].note)}</p>
              {saving.traces > 0 && (
                <Button
                  size="sm"
                  onClick={() => open({ by: stop === 'atFirstRight' ? 'afterRight' : 'first' })}
                >
                  {t(
                    `List the ${counted(saving.traces, 'trace')}`,
                    `列出这 ${saving.traces} 份思考记录`,
                  )}
                </Button>
              )}
            </div>
          );
        })}
        <ChartFigure
          title={t('How the traces ended', '思考记录的结局')}
          file="endings"
          simulated={simulated}
          className={`${CARD} md:col-span-2`}
        >
          <Bars label={t('Endings', '结局')} rows={endings} max={1} />
        </ChartFigure>
      </div>
    </Section>
  );
}
