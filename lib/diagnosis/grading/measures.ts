import { combine, type Combination } from '@/lib/core';
import { auc } from '../statistics';
import type { Graded, GradedRun, GradedSolution } from './graded-run';

export type GradeUnit = 'steps' | 'solutions';
export type ScoredCase = Graded & { score: number | null };

export function scoredIn(run: GradedRun, level: GradeUnit, by: Combination): ScoredCase[] {
  if (level === 'steps') return run.steps;
  return run.solutions.map((it) => ({ ...it, score: combine(it.scores, by) }));
}

/** Unread scores are left out. */
export function aucOf(items: Iterable<Pick<ScoredCase, 'good' | 'score'>>): number | null {
  const [good, bad]: number[][] = [[], []];
  for (const it of items) if (it.score !== null) (it.good ? good : bad).push(it.score);
  return auc(good, bad);
}

/** Whether the judge passed a sound solution, or stopped at a flawed one's first wrong step. */
export interface SolutionVerdict {
  sound: boolean;
  hit: boolean;
}

/** A solution of which no score could be read is a miss, sound or not. */
export function firstErrorCalls(
  solutions: readonly GradedSolution[],
  threshold: number,
): SolutionVerdict[] {
  return solutions.flatMap(({ good, firstError, scores, path }): SolutionVerdict[] => {
    const stop = scores.findIndex((score) => score !== null && score < threshold);
    if (good) return [{ sound: true, hit: stop < 0 && scores.some((score) => score !== null) }];
    const comparable = firstError !== null && scores.length === path.length;
    return comparable ? [{ sound: false, hit: stop === firstError }] : [];
  });
}

export interface FirstError {
  flawed: number | null;
  sound: number | null;
  f1: number | null;
}

export function firstErrorOf(calls: readonly SolutionVerdict[]): FirstError {
  const share = (sound: boolean): number | null => {
    const some = calls.filter((call) => call.sound === sound);
    return some.length === 0 ? null : some.filter(({ hit }) => hit).length / some.length;
  };
  const [flawed, sound] = [share(false), share(true)];
  return {
    flawed,
    sound,
    f1: flawed === null || sound === null ? null : harmonicMean(flawed, sound),
  };
}

export function harmonicMean(a: number, b: number): number {
  return a + b === 0 ? 0 : (2 * a * b) / (a + b);
}

/** Steps say more than whole solutions, where both kinds of step are known. */
export function levelOf(runs: readonly GradedRun[]): GradeUnit {
  const some = (good: boolean): boolean =>
    runs.some(({ steps }) => steps.some((step) => step.good === good));
  return some(true) && some(false) ? 'steps' : 'solutions';
}
