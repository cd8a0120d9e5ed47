import { combinationSchema, type Combination } from '@/lib/core';
import { accuracyOf, countsOf, scored, type GradedExample, type ScoredExample } from './accuracy';
import type { ImproveSetup, Tuning } from './setup';
import { neighboursOf, weightsOf } from './weights';

/** A change that gains less than this in training is not worth making. */
const LEAST_GAIN = 0.005;
const MOST_ROUNDS = 3;

interface Fit {
  tuning: Tuning;
  accuracy: number;
}

/** The settings that do best on these examples: the original's, unless others clearly gain. */
export function fitTuning(
  graded: readonly GradedExample[],
  { original, target }: ImproveSetup,
): Tuning {
  const { evaluator, scoring } = original;
  const fit = (combine: Combination, options: Tuning['options']): Fit => {
    const examples = scored(graded, { combine, options }, evaluator);
    const { threshold, accuracy } = bestThreshold(examples, scoring.threshold);
    return { tuning: { threshold, combine, ...(options && { options }) }, accuracy };
  };
  const best = (first: Fit, others: Fit[]): Fit => {
    const top = others.reduce((a, b) => (b.accuracy > a.accuracy ? b : a), first);
    return top.accuracy >= first.accuracy + LEAST_GAIN ? top : first;
  };
  const combinations = target === 'solutions' ? combinationSchema.options : [];
  let found = fit(scoring.combine, undefined);
  for (let round = 0, before; round < MOST_ROUNDS && found !== before; round++) {
    before = found;
    const { combine, options } = found.tuning;
    found = best(found, [
      ...combinations.map((it) => fit(it, options)),
      ...neighboursOf(options ?? weightsOf(evaluator)).map((it) => fit(combine, it)),
    ]);
  }
  return found.tuning;
}

/** One sweep from the lowest score up. Of equally good places it takes the middle one. */
function bestThreshold(
  examples: ScoredExample[],
  usual: number,
): { threshold: number; accuracy: number } {
  const kept = { threshold: usual, accuracy: accuracyOf(countsOf(examples, usual)) ?? 0 };
  const read = examples.flatMap(({ good, score }) => (score === null ? [] : [{ good, score }]));
  read.sort((a, b) => a.score - b.score);
  const counts = countsOf(examples, 0);
  let [accuracy, places] = [0, [] as number[]];
  read.forEach(({ good, score }, index) => {
    if (good) counts.passed -= 1;
    else counts.caught += 1;
    if (index + 1 === read.length || read[index + 1].score === score) return;
    const here = accuracyOf(counts) ?? 0;
    if (here > accuracy + 1e-12) [accuracy, places] = [here, []];
    if (here > accuracy - 1e-12) places.push(index);
  });
  if (places.length === 0 || accuracy < kept.accuracy + LEAST_GAIN) return kept;
  const place = places[Math.floor(places.length / 2)];
  return { threshold: between(read[place].score, read[place + 1].score), accuracy };
}

/** A short number near the middle of the gap. */
function between(low: number, high: number): number {
  const middle = (low + high) / 2;
  for (let digits = 1; digits < 16; digits++) {
    const rounded = Number(middle.toPrecision(digits));
    if (Math.abs(rounded - middle) <= (high - low) / 4) return rounded;
  }
  return high;
}
