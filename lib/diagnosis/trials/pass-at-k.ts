import type { Passes } from '@/lib/core';
import { rate } from '../statistics';

export interface PassChance {
  value: number;
  low: number;
  high: number;
}

export interface PassAtK {
  k: number;
  /** The tasks that have at least k trials with a verdict. The chances are means over these. */
  tasks: number;
  /** That at least one of k trials passes, and that all of them do. */
  any: PassChance;
  all: PassChance;
}

/**
 * The unbiased estimates, over every choice of k among a task's trials: pass@k of Chen et al.
 * (arXiv 2107.03374) and pass^k of τ-bench (2406.12045). Each interval is Wilson's with a task as
 * one try, which errs on the wide side.
 */
export function passAtK(tasks: readonly Passes[]): PassAtK[] {
  const most = tasks.reduce((top, { passed, failed }) => Math.max(top, passed + failed), 0);
  const ks = Array.from({ length: most }, (_, i) => i + 1);
  return ks
    .filter((k) => k <= 10 || k === most || Number.isInteger(Math.log2(k)))
    .map((k) => {
      const enough = tasks.filter(({ passed, failed }) => passed + failed >= k);
      const mean = (chanceOf: (task: Passes) => number): PassChance => {
        const sum = enough.reduce((total, task) => total + chanceOf(task), 0);
        const { low, high } = rate(sum, enough.length);
        return { value: sum / enough.length, low, high };
      };
      return {
        k,
        tasks: enough.length,
        any: mean(({ passed, failed }) => 1 - allAmong(failed, passed + failed, k)),
        all: mean(({ passed, failed }) => allAmong(passed, passed + failed, k)),
      };
    });
}

/** The chance that k drawn from `total`, without putting back, are all among `some`. */
function allAmong(some: number, total: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, some - drawn) / (total - drawn);
  return chance;
}
