import { zOf } from './noise';
import { changeIn, triesAroundGaps, type Counted, type TurnDirection } from './turn';

/** The first pass cuts the trace into this many stretches. */
const STRETCHES = 8;
/** A halving that noise misleads has to be done again. */
const SPARE_HALVINGS = 2;
/** The most times that one job asks at a place, to be sure of the two sides of a sentence. */
const PASSES = 3;
/** In standard errors. Below it, no change is worth paying to look into. */
const WORTH_A_LOOK = 1.5;

/** From the end backwards: those rollouts are the shortest, so a low token limit shows at least cost. */
export function coarsePlaces(sentences: number): number[] {
  const parts = Math.min(STRETCHES, sentences);
  return Array.from({ length: parts + 1 }, (_, i) => Math.round((sentences * (parts - i)) / parts));
}

/** The most requests that `nextPlace` is given. */
export function mostPlaces(sentences: number): number {
  const halvings = Math.ceil(Math.log2(Math.ceil(sentences / STRETCHES)));
  const narrowing = halvings > 0 ? halvings + SPARE_HALVINGS : 0;
  return coarsePlaces(sentences).length + narrowing + 2 * (PASSES - 1);
}

/**
 * Where to ask next: a coarse pass, then halving the gap with the clearest change, then both sides
 * of that sentence again until it stands out. `asked` is this job's places so far; it keeps no state.
 */
export function nextPlace(
  sentences: number,
  points: Counted[],
  asked: number[],
  ways: TurnDirection[],
): number | undefined {
  const times = (place: number): number => asked.filter((it) => it === place).length;
  const failed = (place: number): boolean =>
    times(place) > 0 && !points.some((it) => it.place === place);
  const coarse = coarsePlaces(sentences);
  // Where too few could be checked, the longer rollouts before that place would fare no better.
  const unasked = coarse.some(failed) ? undefined : coarse.find((place) => times(place) === 0);
  if (unasked !== undefined) return unasked;

  const change = changeIn(points, ways);
  const gap = clearestGap(points, ways);
  if (gap === undefined || (change && change.first === change.last)) return undefined;
  const [from, to] = [points[gap].place, points[gap + 1].place];
  const middle = Math.floor((from + to) / 2);
  if (middle > from) return failed(middle) ? undefined : middle;
  const thinner = times(to) < times(from) ? to : from;
  return times(thinner) < PASSES ? thinner : undefined;
}

/** Near neighbours show a dip that is later made good; all the points together show a small step. */
function clearestGap(points: Counted[], ways: TurnDirection[]): number | undefined {
  let [best, most]: [number | undefined, number] = [undefined, WORTH_A_LOOK];
  for (const way of ways) {
    const [near, all] = [triesAroundGaps(points, way, 1), triesAroundGaps(points, way)];
    for (const [gap, sides] of near.entries()) {
      const own = zOf(...sides);
      const z = (own + Math.max(own, zOf(...all[gap]))) / 2;
      if (z > most) [best, most] = [gap, z];
    }
  }
  return best;
}
