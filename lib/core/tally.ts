import type { CallRef } from './events';

export const TOOL_ROLE = 'tool';

export interface Tally {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  cost: number;
  /** Calls whose tokens, or whose cost, is unknown and so missing from the sums. */
  unmetered: number;
  unpriced: number;
}

/** What a run used. Tokens are null when a server did not report them for every call. */
export interface Usage {
  calls: number;
  inputTokens: number | null;
  outputTokens: number | null;
}

/** The same of any run. Calls are null when someone else made them and did not record it. */
export type RunUsage = Omit<Usage, 'calls'> & { calls: number | null };

/** What was used. A figure is null when it is unknown. */
export type Spending = RunUsage & { cost: number | null };

export function emptyTally(): Tally {
  return { calls: 0, inputTokens: 0, outputTokens: 0, cost: 0, unmetered: 0, unpriced: 0 };
}

export function addCall(tally: Tally, call: CallRef): void {
  tally.calls += 1;
  tally.inputTokens += call.inputTokens ?? 0;
  tally.outputTokens += call.outputTokens ?? 0;
  tally.cost += call.cost ?? 0;
  if (call.inputTokens === null || call.outputTokens === null) tally.unmetered += 1;
  if (call.cost === null) tally.unpriced += 1;
}

export function usageOf(tally: Tally): Usage {
  const known = tally.unmetered === 0;
  return {
    calls: tally.calls,
    inputTokens: known ? tally.inputTokens : null,
    outputTokens: known ? tally.outputTokens : null,
  };
}

export function costOf(tally: Tally): number | null {
  return tally.unpriced === 0 ? tally.cost : null;
}

export function sumUsage(usages: readonly RunUsage[]): RunUsage {
  const add = (a: number | null, b: number | null): number | null =>
    a === null || b === null ? null : a + b;
  return usages.reduce(
    (sum, usage) => ({
      calls: add(sum.calls, usage.calls),
      inputTokens: add(sum.inputTokens, usage.inputTokens),
      outputTokens: add(sum.outputTokens, usage.outputTokens),
    }),
    { calls: 0, inputTokens: 0, outputTokens: 0 },
  );
}
