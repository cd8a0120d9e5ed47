import { scaleLinear, scaleLog } from 'd3-scale';

/** Asked for this many ticks, d3 gives one for each digit of each power of ten. */
const EVERY_DIGIT = 30;

export interface Scale {
  (value: number): number;
  ticks: number[];
}

/** From 0 to a round number that holds `most`, in about `count` steps. */
export function linearScale(most: number, from: number, to: number, count = 4): Scale {
  const scale = scaleLinear([0, most || 1], [from, to]).nice(count);
  return Object.assign((value: number) => scale(value), { ticks: scale.ticks(count) });
}

/**
 * Between round numbers that hold the values. Anything below the lower one is drawn on it. d3 would
 * round to powers of ten, and leave most of a short axis empty.
 */
export function logScale(least: number, most: number, from: number, to: number, count = 5): Scale {
  const wide = scaleLog([least / 10, most * 10], []).nice();
  const startingWith = (digits: RegExp): number[] =>
    wide.ticks(EVERY_DIGIT).filter((tick) => digits.test(tick.toExponential(0)));
  const fine = startingWith(/^[125]/);
  const low = fine.findLast((tick) => tick <= least) ?? least;
  const high = fine.find((tick) => tick >= most && tick > low) ?? most;
  const within = (ticks: number[]): number[] => ticks.filter((it) => it >= low && it <= high);
  const scale = scaleLog([low, high], [from, to]);
  const ticks = within(fine).length <= count + 2 ? within(fine) : within(startingWith(/^1/));
  return Object.assign((value: number) => scale(Math.max(value, low)), { ticks });
}
