import { z } from 'zod';
import {
  PICKS,
  placeOfBest,
  say,
  type Combination,
  type SampleEntry,
  type Phrase,
} from '@/lib/core';
import type { SampleSummary } from './samples';

export const waySchema = z.enum(['first', 'majority', 'best', 'weighted', 'any']);
export type Way = z.infer<typeof waySchema>;

export const WAY_NAMES: Record<Way, Phrase> = {
  first: say('First sample', '第一个样本'),
  majority: say('Majority', '多数投票'),
  best: say('Judge’s pick', '评判器之选'),
  weighted: say('Weighted vote', '加权投票'),
  any: say('Any right sample', '任一样本正确'),
};

/** One point of the plot: a way of choosing among the first `n` samples. */
export interface SelectionPoint {
  way: Way;
  combine: Combination;
  n: number;
}

/** A figure for each way of choosing. It is null where that way cannot be measured. */
export interface ByWay<T> {
  first: T | null;
  majority: T | null;
  best: Record<Combination, T | null>;
  weighted: Record<Combination, T | null>;
  any: T | null;
}

export function figureFor<T>(
  figures: ByWay<T>,
  { way, combine }: Omit<SelectionPoint, 'n'>,
): T | null {
  return way === 'best' || way === 'weighted' ? figures[way][combine] : figures[way];
}

export function entriesOf(samples: SampleSummary[], { combine, n }: SelectionPoint): SampleEntry[] {
  return samples.slice(0, n).map(({ group, scores }) => ({ group, score: scores[combine] }));
}

/** The place of the right sample that the judge liked most. */
export function bestRight(
  samples: SampleSummary[],
  { combine, n }: SelectionPoint,
): number | undefined {
  const right = samples.slice(0, n).filter((it) => it.right);
  const place = placeOfBest(right.map(({ scores }) => scores[combine]));
  return place === undefined ? undefined : samples.indexOf(right[place]);
}

/** The place of the chosen sample. `any` alone looks at the key, and is the most that can be had. */
export function chooseSample(samples: SampleSummary[], choice: SelectionPoint): number | undefined {
  if (choice.way === 'any') return bestRight(samples, choice);
  return PICKS[choice.way](entriesOf(samples, choice));
}

export function endsRight(samples: SampleSummary[], choice: SelectionPoint): boolean {
  const place = chooseSample(samples, choice);
  return place !== undefined && samples[place].right === true;
}
