import { combinationSchema, formatCount, type Combination } from '@/lib/core';
import { formatInterval, formatPercent, type Diagnosis } from '@/lib/diagnosis';
import { figureFor, WAY_NAMES, waySchema, type BestOfN } from '@/lib/diagnosis/selection';
import { table } from './table';

const BAR = 25;

/** Accuracy against N as a table, then every way of choosing among all the samples as a bar. */
export function describeSelection({ bestOfN }: Diagnosis): string | null {
  if (!bestOfN) return null;
  const notes = bestOfN.cautions.map(({ en }) => en).join('\n');
  const figures = bestOfN.curve.length > 0 ? [againstN(bestOfN), ways(bestOfN)] : [];
  return [...figures, notes].filter(Boolean).join('\n\n');
}

function againstN({ curve, combine }: BestOfN): string {
  const known = waySchema.options.filter((way) => figureFor(curve[0], { way, combine }));
  const rows = curve.map((point) => [
    String(point.n),
    ...known.map((way) => formatPercent(figureFor(point, { way, combine })?.value ?? null)),
  ]);
  return table([['N', ...known.map((way) => WAY_NAMES[way].en)], ...rows]);
}

function ways({ curve, combine: usual, stepwise }: BestOfN): string {
  const last = curve[curve.length - 1];
  const rows = waySchema.options.flatMap((way) => {
    const varies = stepwise && (way === 'best' || way === 'weighted');
    const combinations: Combination[] = varies ? combinationSchema.options : [usual];
    return combinations.flatMap((combine) => {
      const rate = figureFor(last, { way, combine });
      if (!rate) return [];
      const plotted = combine === usual ? ' (above)' : '';
      const bar = '█'.repeat(Math.round((rate.value ?? 0) * BAR)).padEnd(BAR, '·');
      const count = `${formatCount(rate.count)} of ${formatCount(rate.total)}`;
      const name = WAY_NAMES[way].en + (varies ? `, ${combine}${plotted}` : '');
      return [[name, count, formatPercent(rate.value), formatInterval(rate), bar]];
    });
  });
  return table([[`N = ${last.n}`, 'Right', 'Share', '95% interval', ''], ...rows]);
}
