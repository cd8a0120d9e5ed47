import { seededRandom } from '@/lib/core';

/** A figure over some problems, or null where they cannot give it. */
export type Statistic<Problem> = (problems: readonly Problem[]) => number | null;

/** With fewer, an interval rests on too little to be believed. */
export const FEWEST_PROBLEMS = 8;
const MOST_GROUPS = 50;

/** Gathers what belongs to each problem, in order of first appearance. */
export function byProblem<T extends { problem: string }>(items: readonly T[]): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(item.problem);
    if (group) group.push(item);
    else groups.set(item.problem, [item]);
  }
  return [...groups.values()];
}

/** Two halves that share no problem. They depend on the problems, and not on their order. */
export function splitByProblem<T extends { problem: string }>(
  items: readonly T[],
  seed = 1,
): { training: T[]; heldOut: T[] } {
  const drawn = [...new Set(items.map(({ problem }) => problem))]
    .map((problem) => ({ problem, lot: seededRandom(seed, 'split', problem)() }))
    .sort((a, b) => a.lot - b.lot);
  const held = new Set(drawn.slice(Math.floor(drawn.length / 2)).map(({ problem }) => problem));
  return {
    training: items.filter(({ problem }) => !held.has(problem)),
    heldOut: items.filter(({ problem }) => held.has(problem)),
  };
}

/**
 * The interval of a figure when the thoughts of one problem are related: the jackknife, leaving out
 * one problem, or one of 50 groups of them, at a time. Null when the problems are too few.
 */
export function intervalByProblem<Problem>(
  problems: readonly Problem[],
  statistic: Statistic<Problem>,
  alpha = 0.05,
): [number, number] | null {
  const value = statistic(problems);
  if (value === null || problems.length < FEWEST_PROBLEMS) return null;
  const groups = Math.min(problems.length, MOST_GROUPS);
  const without: number[] = [];
  for (let group = 0; group < groups; group++) {
    const rest = statistic(problems.filter((_, index) => index % groups !== group));
    if (rest === null) return null;
    without.push(rest);
  }
  const mean = without.reduce((a, b) => a + b) / groups;
  const squares = without.reduce((sum, it) => sum + (it - mean) ** 2, 0);
  const reach = studentT(alpha / 2, groups - 1) * Math.sqrt((squares * (groups - 1)) / groups);
  return [value - reach, value + reach];
}

/** `noise`: the interval holds 0. `too-few`: there is no interval. */
export type DifferenceVerdict = 'better' | 'worse' | 'noise' | 'too-few';

export interface Difference {
  before: number | null;
  after: number | null;
  /** Of `after - before`. */
  interval: [number, number] | null;
  problems: number;
  verdict: DifferenceVerdict;
}

/** Below this, two figures differ only by rounding. */
const ROUNDING = 1e-9;

/** Compares two figures on the same problems, where higher is better. */
export function pairedDifference<Problem>(
  problems: readonly Problem[],
  before: Statistic<Problem>,
  after: Statistic<Problem>,
  alpha = 0.05,
): Difference {
  const gain: Statistic<Problem> = (some) => {
    const [was, is] = [before(some), after(some)];
    return was === null || is === null ? null : is - was;
  };
  const interval = intervalByProblem(problems, gain, alpha);
  return {
    ...{ before: before(problems), after: after(problems), interval, problems: problems.length },
    verdict: verdictOn(interval),
  };
}

function verdictOn(interval: [number, number] | null): DifferenceVerdict {
  if (!interval) return 'too-few';
  if (interval[0] > ROUNDING) return 'better';
  return interval[1] < -ROUNDING ? 'worse' : 'noise';
}

/** The point with `tail` of the distribution above it (Abramowitz and Stegun, 26.2.23 and 26.7.5). */
function studentT(tail: number, freedom: number): number {
  const r = Math.sqrt(-2 * Math.log(tail));
  const z =
    r -
    (2.515517 + 0.802853 * r + 0.010328 * r ** 2) /
      (1 + 1.432788 * r + 0.189269 * r ** 2 + 0.001308 * r ** 3);
  const terms = [
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
  ];
  return terms.reduce((sum, term, index) => sum + term / freedom ** (index + 1), z);
}
