import type { Scoring } from '@/lib/core';
import { aucInterval, groupedRate, type Rate } from '../statistics';
import type { TruthSource } from '../truth';
import type { GradedRun } from './graded-run';
import { byProblem, intervalByProblem } from './intervals';
import {
  aucOf,
  firstErrorCalls,
  firstErrorOf,
  harmonicMean,
  levelOf,
  scoredIn,
  type SolutionVerdict,
  type FirstError,
  type GradeUnit,
  type ScoredCase,
} from './measures';
import { probesSeen, type Probe } from './probes';

export interface Separation {
  auc: number | null;
  interval: [number, number] | null;
  good: number;
  bad: number;
}

export interface CalibrationBand {
  from: number;
  below: number;
  meanScore: number;
  good: Rate;
}

export interface Grade extends Record<GradeUnit, Separation> {
  /** The scored steps that the figures rest on. */
  cases: number;
  problems: number;
  /** What the calibration, the probes and the mistakes are of. */
  level: GradeUnit;
  /** Cases at that level with no readable score. */
  unread: number;
  /** How many steps have their truth from each source. */
  sources: Partial<Record<TruthSource, number>>;
  firstError: FirstError & { interval: [number, number] | null; found: Rate; passed: Rate };
  /** `error` is the mean gap between a band's scores and its share of good cases. */
  calibration: { error: number | null; bands: CalibrationBand[] };
  probes: Probe[];
}

/** How good a judge is. Every interval is at 95%, and takes a problem's cases as related. */
export function gradeOf(runs: readonly GradedRun[], { threshold, combine }: Scoring): Grade {
  const problems = byProblem(runs.filter((it) => it.steps.length + it.solutions.length > 0));
  const each = <T>(items: (run: GradedRun) => T[]): T[][] =>
    problems.map((some) => some.flatMap(items)).filter((some) => some.length > 0);
  const scored = {
    steps: each((run) => scoredIn(run, 'steps', combine)),
    solutions: each((run) => scoredIn(run, 'solutions', combine)),
  };
  const level = levelOf(runs);
  const sources: Grade['sources'] = {};
  for (const { steps } of runs) {
    for (const { verdict } of steps) sources[verdict.source] = (sources[verdict.source] ?? 0) + 1;
  }
  return {
    cases: runs.reduce((sum, run) => sum + casesIn(run), 0),
    steps: separationOf(scored.steps),
    solutions: separationOf(scored.solutions),
    firstError: firstErrorWithDoubt(each(({ solutions }) => firstErrorCalls(solutions, threshold))),
    ...{ problems: problems.length, level, sources },
    unread: scored[level].flat().filter(({ score }) => score === null).length,
    calibration: calibrationOf(scored[level]),
    probes: probesSeen(scored[level], level === 'steps'),
  };
}

function casesIn({ steps, solutions }: GradedRun): number {
  return new Set([...steps.map(({ node }) => node), ...solutions.flatMap(({ path }) => path)]).size;
}

function firstErrorWithDoubt(problems: SolutionVerdict[][]): Grade['firstError'] {
  const [found, passed] = [false, true].map((sound) =>
    groupedRate(
      problems
        .map((some) => some.filter((call) => call.sound === sound).map(({ hit }) => hit))
        .filter((some) => some.length > 0),
    ),
  );
  const figures = firstErrorOf(problems.flat());
  const related = asShares(intervalByProblem(problems, (some) => firstErrorOf(some.flat()).f1));
  // At 0 or 1 every problem agrees, and the jackknife sees no doubt.
  const interval: typeof related =
    related && (figures.f1 === 0 || figures.f1 === 1)
      ? [harmonicMean(found.low, passed.low), harmonicMean(found.high, passed.high)]
      : related;
  return { ...figures, interval, found, passed };
}

function asShares(interval: [number, number] | null): [number, number] | null {
  return interval && [Math.max(0, interval[0]), Math.min(1, interval[1])];
}

/** The jackknife sees no doubt in a perfect AUC, so the interval is never inside Newcombe's. */
function separationOf(problems: ScoredCase[][]): Separation {
  const read = problems.flat().filter(({ score }) => score !== null);
  const good = read.filter((it) => it.good).length;
  const counts = { good, bad: read.length - good };
  const auc = aucOf(read);
  const related = intervalByProblem(problems, (some) => aucOf(some.flat()));
  if (auc === null || !related) return { auc, interval: null, ...counts };
  const [low, high] = aucInterval(auc, counts.good, counts.bad);
  const interval = asShares([Math.min(low, related[0]), Math.max(high, related[1])]);
  return { auc, interval, ...counts };
}

const BANDS = 10;

function calibrationOf(problems: ScoredCase[][]): Grade['calibration'] {
  const bands = Array.from({ length: BANDS }, (_, band): CalibrationBand[] => {
    const within = ({ score }: ScoredCase): boolean =>
      score !== null && Math.min(BANDS - 1, Math.floor(score * BANDS)) === band;
    const groups = problems.map((some) => some.filter(within)).filter((some) => some.length > 0);
    const good = groupedRate(groups.map((some) => some.map((it) => it.good)));
    const sum = groups.flat().reduce((total, { score }) => total + (score ?? 0), 0);
    if (good.total === 0) return [];
    return [{ from: band / BANDS, below: (band + 1) / BANDS, meanScore: sum / good.total, good }];
  }).flat();
  const total = bands.reduce((sum, { good }) => sum + good.total, 0);
  const gaps = bands.reduce(
    (sum, { meanScore, good }) => sum + Math.abs(meanScore * good.total - good.count),
    0,
  );
  return { error: total > 0 ? gaps / total : null, bands };
}
