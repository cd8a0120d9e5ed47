import type { Spending } from './tally';
import type { Birth } from './thought';
import type { Tree } from './tree';

/** The sum of a figure over the calls that gave it. */
export interface PartialSum {
  sum: number;
  given: number;
  missing: number;
}

/** What thoughts say of calls that someone else made. No budget or cap counts these. */
export interface RecordedTotals {
  calls: number;
  inputTokens: PartialSum;
  outputTokens: PartialSum;
  cost: PartialSum;
  duration: number | null;
}

const FIGURES = ['inputTokens', 'outputTokens', 'cost'] as const;

export function emptyRecordedTotals(): RecordedTotals {
  const none = (): PartialSum => ({ sum: 0, given: 0, missing: 0 });
  return { calls: 0, inputTokens: none(), outputTokens: none(), cost: none(), duration: null };
}

/** With a `sign` of -1, it takes the figures out again. */
export function addRecorded(
  totals: RecordedTotals,
  { usage, duration, error }: Pick<Birth, 'usage' | 'duration' | 'error'>,
  sign = 1,
): void {
  if (duration !== undefined) totals.duration = (totals.duration ?? 0) + sign * duration;
  if (!usage) return;
  totals.calls += sign;
  for (const name of FIGURES) {
    const [figure, total] = [usage[name], totals[name]];
    total.sum += sign * (figure ?? 0);
    if (figure !== undefined) total.given += sign;
    // A call that failed has no reply to meter, so it leaves the others' sum whole.
    else if (error === undefined) total.missing += sign;
  }
}

/** What someone else's run used: its source's figure for the whole, else the sum of its steps'. */
export function recordedSpending({ source, recorded }: Tree): Spending {
  const whole = source?.usage ?? {};
  const sumOf = (name: (typeof FIGURES)[number]): number | null => {
    const { sum, given, missing } = recorded[name];
    return whole[name] ?? (given > 0 && missing === 0 ? sum : null);
  };
  return {
    calls: whole.calls ?? (recorded.calls || null),
    inputTokens: sumOf('inputTokens'),
    outputTokens: sumOf('outputTokens'),
    cost: sumOf('cost'),
  };
}

/** In milliseconds. Steps can overlap, so the source's own figure comes first. */
export function recordedDuration({ source, recorded, workMs }: Tree): number | null {
  return source?.duration ?? recorded.duration ?? (workMs || null);
}
