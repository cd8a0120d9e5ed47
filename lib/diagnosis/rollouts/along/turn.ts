import { chanceOfRise, logLikelihood, pooled, riseOf, zOf, type Tries } from './noise';

/** The rollouts from one place. Place 0 is the bare problem, and place 7 the end of sentence 7. */
export interface Counted {
  place: number;
  right: number;
  total: number;
  /** Cut off, or with no answer that could be checked. They are not in `total`. */
  unchecked: number;
}

export type TurnDirection = 'won' | 'lost';

/** The sentences, from 1, over which the chance changed by more than the noise. Often it is one. */
export interface ChanceChange {
  way: TurnDirection;
  first: number;
  last: number;
  /** For a stretch, these are over all that was measured on either side of it. */
  before: number;
  after: number;
}

/** The share of flat curves on which a change may be found. */
const FALSE_ALARMS = 0.05;
/** Splits within this of the best log-likelihood are a 95% set for the change (Siegmund, 1988). */
const NEARLY_AS_LIKELY = 3.68;

/**
 * Where a trace was won or lost. A sentence is named only if the rollouts just before and just after
 * it differ; else a stretch, if all those on its two sides do. Each test allows for there being one
 * at every gap, and takes every unchecked rollout to have ended against it.
 */
export function changeIn(points: Counted[], ways: TurnDirection[]): ChanceChange | null {
  // Halved for the two tests, and again because the narrowing goes where the noise is largest.
  const level = FALSE_ALARMS / (4 * ways.length * (points.length - 1));
  const found = ways.flatMap((way) => {
    const [sentence, stretch] = [sentenceIn(points, way, level), stretchIn(points, way, level)];
    // A small jump does not account for a far larger drift.
    const isMain = sentence && (!stretch || sizeOf(sentence) >= sizeOf(stretch) / 2);
    return (isMain ? sentence : stretch) ?? [];
  });
  return found.sort((a, b) => sizeOf(b) - sizeOf(a))[0] ?? null;
}

/** For each gap between points, the tries on its two sides, as far as `reach` points away. */
export function triesAroundGaps(
  points: Counted[],
  way: TurnDirection,
  reach = Infinity,
): [Tries, Tries][] {
  const [early, late] = [true, false].map((isEarly) => {
    const sums = [{ hits: 0, total: 0 }];
    for (const { right, total, unchecked } of points) {
      const hits = (way === 'won' ? right : total - right) + (isEarly ? unchecked : 0);
      sums.push(pooled(sums[sums.length - 1], { hits, total: total + unchecked }));
    }
    return sums;
  });
  const between = (sums: Tries[], from: number, to: number): Tries => {
    const [a, b] = [sums[Math.max(0, from)], sums[Math.min(points.length, to)]];
    return { hits: b.hits - a.hits, total: b.total - a.total };
  };
  return points
    .slice(1)
    .map((_, gap) => [
      between(early, gap + 1 - reach, gap + 1),
      between(late, gap + 1, gap + 1 + reach),
    ]);
}

function sentenceIn(
  points: Counted[],
  way: TurnDirection,
  level: number,
): ChanceChange | undefined {
  const changes = triesAroundGaps(points, way, 1).flatMap((sides, gap) => {
    const [from, to] = [points[gap], points[gap + 1]];
    if (to.place - from.place > 1 || chanceOfRise(...sides) > level) return [];
    return { way, first: to.place, last: to.place, before: shareOf([from]), after: shareOf([to]) };
  });
  return changes.sort((a, b) => sizeOf(b) - sizeOf(a))[0];
}

function stretchIn(points: Counted[], way: TurnDirection, level: number): ChanceChange | undefined {
  const splits = triesAroundGaps(points, way).map((sides, gap) => {
    const gain =
      logLikelihood(sides[0]) + logLikelihood(sides[1]) - logLikelihood(pooled(...sides));
    return { gap, sides, gain: riseOf(...sides) > 0 ? gain : 0 };
  });
  const best = splits.toSorted((a, b) => zOf(...b.sides) - zOf(...a.sides))[0];
  if (!best || chanceOfRise(...best.sides) > level) return undefined;
  const likely = splits.filter(({ gain }) => gain > 0 && gain >= best.gain - NEARLY_AS_LIKELY);
  let [from, to] = [likely[0].gap, likely[likely.length - 1].gap + 1];
  // A slope has a likeliest split too, so it is widened until its own two ends differ.
  const endsDiffer = (): boolean =>
    chanceOfRise(...triesAroundGaps([points[from], points[to]], way)[0]) <= FALSE_ALARMS;
  const isOneSentence = (): boolean => points[to].place - points[from].place === 1;
  while ((isOneSentence() || !endsDiffer()) && to - from < points.length - 1) {
    [from, to] = [Math.max(0, from - 1), Math.min(points.length - 1, to + 1)];
  }
  const [before, after] = [shareOf(points.slice(0, from + 1)), shareOf(points.slice(to))];
  if (way === 'won' ? after <= before : after >= before) return undefined;
  return { way, first: points[from].place + 1, last: points[to].place, before, after };
}

function shareOf(points: Counted[]): number {
  const sum = (of: 'right' | 'total'): number => points.reduce((all, it) => all + it[of], 0);
  return sum('right') / sum('total');
}

function sizeOf({ before, after }: ChanceChange): number {
  return Math.abs(after - before);
}
