import type { Oracle } from '@/lib/core';
import { BLANK_CELL, firstClash, openings, withDigit } from './grid';
import type { Board } from './steps';

/** Enough for the hardest published puzzles. A sparse grid with no solution can need more. */
const MOST_TRIES = 40_000;

/** Depth first, always at the cell with the fewest digits. A solution once found is reused. */
export function createOracle(): Oracle<Board> {
  const known = new Map<string, ReturnType<Oracle>>();
  let solution: string | undefined;

  function search(start: string): ReturnType<Oracle> {
    if (firstClash(start)) return 'no';
    const stack = [start];
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const cells = stack.pop();
      if (cells === undefined) return 'no';
      const [opening] = openings(cells);
      if (!opening) {
        solution = cells;
        return 'yes';
      }
      for (const digit of opening.digits) stack.push(withDigit(cells, opening.cell, digit));
    }
    return 'unknown';
  }

  return ({ cells }) => {
    if (solution && [...cells].every((it, i) => it === BLANK_CELL || it === solution?.[i]))
      return 'yes';
    const truth = known.get(cells) ?? search(cells);
    known.set(cells, truth);
    return truth;
  };
}
