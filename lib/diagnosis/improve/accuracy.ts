import { combine, type Combination, type MethodSpec } from '@/lib/core';
import type { JudgeExample, StepScore } from './examples';
import type { Tuning } from './setup';
import { reweigher } from './weights';

/** An example with a judge's score for each of its steps. */
export interface GradedExample extends JudgeExample {
  scores: StepScore[];
}

export interface ScoredExample {
  good: boolean;
  /** Null when nothing could be read. The judge has then found no fault, so it passes. */
  score: number | null;
}

export function scored(
  graded: readonly GradedExample[],
  { combine: by, options }: { combine: Combination; options?: Tuning['options'] },
  evaluator?: MethodSpec,
): ScoredExample[] {
  const scoreOf = reweigher(evaluator, options);
  return graded.map(({ good, scores }) => ({ good, score: combine(scores.map(scoreOf), by) }));
}

export function isRight({ good, score }: ScoredExample, threshold: number): boolean {
  return good === (score === null || score >= threshold);
}

export interface Counts {
  good: number;
  passed: number;
  bad: number;
  caught: number;
}

export function countsOf(examples: readonly ScoredExample[], threshold: number): Counts {
  const counts = { good: 0, passed: 0, bad: 0, caught: 0 };
  for (const example of examples) {
    counts[example.good ? 'good' : 'bad'] += 1;
    if (isRight(example, threshold)) counts[example.good ? 'passed' : 'caught'] += 1;
  }
  return counts;
}

/**
 * Balanced accuracy. Unlike F1 or plain accuracy, it is one half at every threshold for a judge that
 * knows nothing, so tuning alone cannot make noise look better.
 */
export function accuracyOf(...counts: Counts[]): number | null {
  const sum = (name: keyof Counts): number => counts.reduce((total, it) => total + it[name], 0);
  const [good, bad] = [sum('good'), sum('bad')];
  return good === 0 || bad === 0 ? null : (sum('passed') / good + sum('caught') / bad) / 2;
}
