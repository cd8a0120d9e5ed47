import { formatCount } from '@/lib/core';
import { formatInterval, formatPercent } from '@/lib/diagnosis';
import {
  estimateInWords,
  GROUP_NAMES,
  GROUPS,
  measureName,
  TRACE_MEASURES,
  STOPS,
  tokensInWords,
  VERDICT_NAMES,
  type ThinkingReport,
} from '@/lib/diagnosis/thinking';
import { TRACE_VERDICTS } from '@/lib/thinking';
import { table } from './table';

/** Right traces against wrong ones, and what stopping earlier would have saved. */
export function describeThinking(report: ThinkingReport): string {
  const parts = [
    report.findings.map(({ en }) => en).join('\n'),
    means(report),
    stops(report),
    verdicts(report),
    report.cautions.map(({ en }) => en).join('\n'),
  ];
  return parts.filter(Boolean).join('\n\n');
}

function means({ groups, differences, unit }: ThinkingReport): string {
  const known = GROUPS.filter((it) => groups[it].traces > 0);
  const shown = known.length > 0 ? known : (['all'] as const);
  if (groups.all.traces === 0) return '';
  const gap = differences.length.value === null ? [] : [differences];
  const head = shown.map((it) => `${GROUP_NAMES[it].en}: ${formatCount(groups[it].traces)}`);
  const rows = TRACE_MEASURES.map((measure) => [
    measureName(measure, unit).en,
    ...[...shown.map((it) => groups[it].means), ...gap].map(
      (it) => estimateInWords(it[measure]).en,
    ),
  ]);
  return table([['Mean (95% interval)', ...head, ...gap.map(() => 'Wrong − right')], ...rows]);
}

function stops(report: ThinkingReport): string {
  if (report.atFirstAnswer.traces === 0) return '';
  const lines = (['atFirstRight', 'atFirstAnswer'] as const).map((stop) => {
    const { tokens, share, right } = report[stop];
    const saved = `${estimateInWords(share, formatPercent).en} of the thinking, ${tokensInWords(tokens, report.estimated).en}`;
    const ends = `${right.count} of ${right.total} end right (${formatInterval(right)})`;
    return `${STOPS[stop].name.en}: saves ${saved}; ${ends}.\n  ${STOPS[stop].note.en}`;
  });
  return lines.join('\n');
}

function verdicts({ traces }: ThinkingReport): string {
  const rows = TRACE_VERDICTS.flatMap((verdict) => {
    const count = traces.filter((it) => it.verdict === verdict).length;
    return count > 0 ? [[VERDICT_NAMES[verdict].en, formatCount(count)]] : [];
  });
  return table([['How it ended', 'Traces'], ...rows]);
}
