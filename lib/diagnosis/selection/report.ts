import { combinationSchema, type Combination, type Phrase } from '@/lib/core';
import type { RunRecord } from '../examine';
import { byProblem, pairedDifference, type DifferenceVerdict } from '../grading/intervals';
import { groupedRate, type Rate } from '../statistics';
import { choiceIn, eachCombination, type Samples } from './samples';
import {
  againstMajority,
  bestCombination,
  selectionCautions,
  lossSentence,
  NO_PROBLEM_HAS_KEY,
} from './sentences';
import { endsRight, figureFor, type ByWay, type SelectionPoint, type Way } from './ways';

/** How many problems end right when a sample is chosen each way, out of those that have a key. */
export interface SelectionCounts extends ByWay<number> {
  problems: number;
}

/** Among each problem's first `n` samples. */
export interface CurvePoint extends ByWay<Rate> {
  n: number;
  /** The problems that have fewer, and are counted with all that they have. */
  short: number;
}

export interface BestOfN {
  /** How the runs chose, or else how the headline supposes that they do. */
  way: Way;
  combine: Combination;
  /** Some sample has several scores, so the ways of combining them may differ. */
  stepwise: boolean;
  /** Empty when no problem has a key. Its last point has the counts of `selection`. */
  curve: CurvePoint[];
  /** How much is lost to the generator and to the choice; null without a key. */
  headline: Phrase | null;
  /** Which way of combining is best, and whether the judge beats a plain vote. */
  findings: Phrase[];
  /** What could not be measured, and what was left out. */
  cautions: Phrase[];
}

/** A count, and how it stands to another's on the same problems. */
export interface ComparedCount {
  count: number;
  verdict: DifferenceVerdict;
}

/** Up to this many samples every N is plotted, and beyond it the powers of two. */
const EVERY_N = 8;

export function reportOnSelection(records: readonly RunRecord[]): {
  selection: SelectionCounts | null;
  bestOfN: BestOfN | null;
} {
  const all = records.flatMap(({ run, samples }) =>
    samples ? { ...samples, problem: run.input } : [],
  );
  if (all.length === 0) return { selection: null, bestOfN: null };
  const keyed = all.filter(({ hasKey }) => hasKey);
  const samples = keyed.flatMap((it) => it.samples);
  const scored = samples.some(({ scores }) => scores.last !== null);
  const answered = samples.some(({ group }) => group !== null);
  const known = {
    ...{ first: keyed.length > 0, any: keyed.length > 0 },
    ...{ majority: answered, best: scored, weighted: scored && answered },
  };
  // Runs on one problem, as with several seeds, tend to end alike.
  const problems = byProblem(keyed);
  const outcomes = (choice: SelectionPoint): boolean[][] =>
    problems.map((runs) => runs.map((run) => endsRight(run.samples, choice)));
  const curve = sizesUpTo(mostSamples(keyed)).map((n): CurvePoint => ({
    n,
    short: keyed.filter((it) => it.samples.length < n).length,
    ...eachWay((it) => (known[it.way] ? groupedRate(outcomes({ ...it, n })) : null)),
  }));
  const last = curve.at(-1);
  const selection = {
    problems: keyed.length,
    ...eachWay((it) => (last && figureFor(last, it)?.count) ?? null),
  };
  if (mostSamples(all) < 2) return { selection, bestOfN: null };

  const { way: byScores, combine } = choiceIn(all[0]);
  const way = known[byScores] ? byScores : answered ? 'majority' : 'first';
  const stepwise = samples.some((it) => it.stepwise);
  const report = { way, combine, stepwise, curve } as const;
  if (!last) {
    return {
      selection,
      bestOfN: { ...report, headline: null, findings: [], cautions: [NO_PROBLEM_HAS_KEY] },
    };
  }

  const used: SelectionPoint = { way, combine, n: last.n };
  const count = (choice: SelectionPoint): number => figureFor(selection, choice) ?? 0;
  const standing = (rival: SelectionPoint, choice: SelectionPoint): ComparedCount => ({
    count: count(rival),
    verdict: compare(outcomes(rival), outcomes(choice)),
  });
  const findings: Phrase[] = [];
  if (stepwise) {
    const ranked = combinationSchema.options
      .map((by) => ({ ...used, combine: by }))
      .sort((a, b) => count(b) - count(a));
    const [leader, ...others] = ranked;
    const rivals = others.map((it) => ({ combine: it.combine, ...standing(it, leader) }));
    findings.push(bestCombination(leader.combine, count(leader), rivals));
  }
  if (scored && answered) {
    findings.push(againstMajority(way, count(used), standing({ ...used, way: 'majority' }, used)));
  }
  const unsure = keyed.some(
    (it) =>
      !it.samples.some(({ right }) => right) && it.samples.some(({ right }) => right === null),
  );
  const counts = { problems: keyed.length, right: count(used), any: selection.any ?? 0 };
  const headline = lossSentence(way, counts, unsure);
  return {
    selection,
    bestOfN: { ...report, headline, findings, cautions: selectionCautions(all) },
  };
}

function eachWay<T>(measure: (way: Omit<SelectionPoint, 'n'>) => T | null): ByWay<T> {
  const plain = (way: Way): T | null => measure({ way, combine: 'min' });
  return {
    first: plain('first'),
    majority: plain('majority'),
    best: eachCombination((combine) => measure({ way: 'best', combine })),
    weighted: eachCombination((combine) => measure({ way: 'weighted', combine })),
    any: plain('any'),
  };
}

function mostSamples(runs: Samples[]): number {
  return runs.reduce((most, { samples }) => Math.max(most, samples.length), 0);
}

function sizesUpTo(most: number): number[] {
  const sizes: number[] = [];
  for (let n = 1; n < most; n = most <= EVERY_N ? n + 1 : 2 * n) sizes.push(n);
  return most > 0 ? [...sizes, most] : [];
}

function compare(before: boolean[][], after: boolean[][]): DifferenceVerdict {
  const share = (outcomes: boolean[][]) => (places: readonly number[]) => {
    const runs = places.flatMap((place) => outcomes[place]);
    return runs.filter(Boolean).length / runs.length;
  };
  return pairedDifference([...before.keys()], share(before), share(after)).verdict;
}
