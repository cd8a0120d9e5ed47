import type { Run } from '@/lib/core';
import type { Rate } from '@/lib/diagnosis';
import { writeCsv } from '@/lib/formats/export';
import { solvedRate, type ArmRun } from '../trials';
import type { ComparisonPlan } from './plan';

export type CostMeasure = 'calls' | 'tokens' | 'cost';

export function isFinished({ run }: ArmRun): boolean {
  return run.status === 'ended' && run.outcome !== 'stopped';
}

/** Each side's trials, on only those problems and seeds that all have finished, so that they compare. */
export function sideResults({ entrants }: ComparisonPlan, trials: readonly ArmRun[]): ArmRun[][] {
  const roundOf = ({ seed, input }: ArmRun): string => `${seed} ${input}`;
  const bySide = entrants.map((_, arm) => trials.filter((it) => it.arm === arm && isFinished(it)));
  const finished = bySide.map((own) => new Set(own.map(roundOf)));
  return bySide.map((own) => own.filter((it) => finished.every((set) => set.has(roundOf(it)))));
}

/** Null when it is unknown. */
function spentBy({ usage, cost }: Run, measure: CostMeasure): number | null {
  const { calls, inputTokens, outputTokens } = usage;
  const tokens = inputTokens === null || outputTokens === null ? null : inputTokens + outputTokens;
  return { calls, tokens, cost }[measure];
}

/** The share of runs that had a checked solution before they had spent more than a budget. */
export function solvedWithin(
  results: ArmRun[],
  measure: CostMeasure = 'calls',
  budget = Infinity,
): Rate {
  return solvedRate(results, (run) => (spentBy(run, measure) ?? Infinity) <= budget);
}

/** Round budgets (1, 2, 5, 10…) from the least that a run spent to the most. */
export function budgetsFor(results: ArmRun[], measure: CostMeasure): number[] {
  const amounts = results.flatMap(({ run }) => spentBy(run, measure) || []).sort((a, b) => a - b);
  if (amounts.length === 0) return [1];
  const [least, most] = [amounts[0], amounts.at(-1)!];
  const budgets: number[] = [];
  for (let power = Math.floor(Math.log10(least)); ; power++) {
    for (const factor of [1, 2, 5]) {
      const budget = Number(`${factor}e${power}`);
      if (budget >= least) budgets.push(budget);
      if (budget >= most) return budgets;
    }
  }
}

const COLUMNS = [
  ...['side', 'name', 'task', 'strategy', 'model', 'simulated', 'input', 'seed'],
  ...['outcome', 'answer', 'calls', 'input_tokens', 'output_tokens', 'cost', 'settings'],
  ...['verdict', 'given', 'expected', 'how'],
];

/** A row for each run that counts. What is unknown is an empty cell, never 0. */
export function comparisonCsv({ entrants }: ComparisonPlan, results: ArmRun[][]): string {
  const rows = entrants.flatMap((entrant, index) =>
    results[index].map(({ input, seed, run }) => [
      ...[entrant.letter, entrant.name.en, run.task, run.strategy, run.model, run.simulated],
      ...[input, seed, run.outcome, run.answer, run.usage.calls],
      ...[run.usage.inputTokens, run.usage.outputTokens, run.cost, JSON.stringify(entrant.method)],
      ...[run.check?.verdict, run.check?.given, run.check?.expected, run.check?.how.en].map(
        (it) => it ?? null,
      ),
    ]),
  );
  return writeCsv([COLUMNS, ...rows]);
}
