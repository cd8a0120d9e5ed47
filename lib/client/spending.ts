import {
  costOf,
  counted,
  formatShort,
  say,
  usageOf,
  type Phrase,
  type Run,
  type Tally,
  type Tree,
} from '@/lib/core';
import { formatCost } from './figures';
import { dotted } from './run-names';

/** What was used. A figure is null when it is unknown. */
export interface Spending {
  calls: number | null;
  inputTokens: number | null;
  outputTokens: number | null;
  cost: number | null;
}

export function spendingOf(tally: Tally): Spending {
  return { ...usageOf(tally), cost: costOf(tally) };
}

/** What the run had used by the tree's moment. */
export function spendingAt({ seq, spend, source }: Tree, run: Run): Spending {
  // An imported log has no journal, so its source's figures for the whole run stand in.
  if (run.mode === 'imported' && spend.total.calls === 0) {
    const unknown = { calls: null, inputTokens: null, outputTokens: null, cost: null };
    return { ...unknown, ...source?.usage };
  }
  // A reply that landed just before a pause or a fault is paid for, though no event has used it.
  const paidMore = seq === run.seq && run.usage.calls > spend.total.calls;
  return paidMore ? { ...run.usage, cost: run.cost } : spendingOf(spend.total);
}

/** What runs used in all. A figure that one of them lacks is unknown. */
export function spendingOfRuns(runs: Run[]): Spending {
  const sum = (read: (run: Run) => number | null): number | null => {
    const total = runs.reduce((so, run) => so + (read(run) ?? NaN), 0);
    return Number.isNaN(total) ? null : total;
  };
  return {
    calls: sum(({ usage }) => usage.calls),
    inputTokens: sum(({ usage }) => usage.inputTokens),
    outputTokens: sum(({ usage }) => usage.outputTokens),
    cost: sum(({ cost }) => cost),
  };
}

/** "17 calls · 9k tokens · $0.02". A free model's cost is left out. */
export function describeSpending({ calls, inputTokens, outputTokens, cost }: Spending): Phrase {
  const parts: Phrase[] = [];
  if (calls !== null) parts.push(say(counted(calls, 'call'), `${calls} 次调用`));
  if (inputTokens === null || outputTokens === null) {
    parts.push(say('tokens unknown', '词元数未知'));
  } else {
    const tokens = formatShort(inputTokens + outputTokens);
    parts.push(say(`${tokens} tokens`, `${tokens} 词元`));
  }
  if (cost) parts.push({ en: formatCost(cost) });
  return dotted(parts);
}
