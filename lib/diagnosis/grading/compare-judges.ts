import type { Scoring } from '@/lib/core';
import type { GradedRun } from './graded-run';
import { byProblem, pairedDifference, type Difference } from './intervals';
import {
  aucOf,
  firstErrorCalls,
  firstErrorOf,
  levelOf,
  scoredIn,
  type GradeUnit,
  type ScoredCase,
} from './measures';

export interface ComparedJudge {
  runs: readonly GradedRun[];
  scoring: Scoring;
}

export interface JudgeComparison extends Record<GradeUnit | 'firstError', Difference> {
  /** The one figure that the verdict rests on. Picking the best of three would find noise. */
  by: GradeUnit;
  verdict: Difference['verdict'];
}

/** Two judges on the cases that both were asked about. `better` is said of the second. */
export function compareJudges(
  first: ComparedJudge,
  second: ComparedJudge,
  alpha?: number,
): JudgeComparison {
  const sides = inCommon(first.runs, second.runs);
  const scorings = [first.scoring, second.scoring];
  const paired = <T>(
    items: (side: number) => T[][],
    statistic: (some: T[]) => number | null,
  ): Difference => {
    const [before, after] = [items(0), items(1)];
    const problems = byProblem(sides[0].map(({ problem }, index) => ({ problem, index })))
      .map((runs) => [before, after].map((side) => runs.flatMap(({ index }) => side[index])))
      .filter(([some]) => some.length > 0);
    const of = (side: number) => (some: readonly T[][][]) =>
      statistic(some.flatMap((problem) => problem[side]));
    return pairedDifference(problems, of(0), of(1), alpha);
  };
  const byAuc = (level: GradeUnit): Difference =>
    paired(
      (side) => allRead(sides[side].map((run) => scoredIn(run, level, scorings[side].combine))),
      aucOf,
    );
  const differences = {
    steps: byAuc('steps'),
    solutions: byAuc('solutions'),
    firstError: paired(
      (side) => sides[side].map((run) => firstErrorCalls(run.solutions, scorings[side].threshold)),
      (calls) => firstErrorOf(calls).f1,
    ),
  };
  const by = levelOf(sides[0]);
  return { ...differences, by, verdict: differences[by].verdict };
}

/** Each judge's runs, with only the cases that the other has too. */
export function inCommon(first: readonly GradedRun[], second: readonly GradedRun[]): GradedRun[][] {
  const others = new Map(second.map((run) => [run.run, run]));
  const pairs = first.flatMap((run) => {
    const other = others.get(run.run);
    return other ? [[alsoIn(run, other), alsoIn(other, run)]] : [];
  });
  return [0, 1].map((side) => pairs.map((pair) => pair[side]));
}

function alsoIn(run: GradedRun, other: GradedRun): GradedRun {
  const shared = <T extends { node: number }>(own: T[], others: T[]): T[] => {
    const nodes = new Set(others.map(({ node }) => node));
    return own.filter(({ node }) => nodes.has(node));
  };
  return {
    ...run,
    steps: shared(run.steps, other.steps),
    solutions: shared(run.solutions, other.solutions),
  };
}

/** An unread reply gets the judge's median, so that no judge gains by dodging the hard cases. */
function allRead(runs: ScoredCase[][]): ScoredCase[][] {
  const read = Float64Array.from(runs.flat().flatMap(({ score }) => score ?? [])).sort();
  const median = read.length > 0 ? read[Math.floor(read.length / 2)] : 0.5;
  return runs.map((items) =>
    items.map((it) => (it.score === null ? { ...it, score: median } : it)),
  );
}
