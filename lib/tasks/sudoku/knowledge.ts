import { pick, type Knowledge } from '@/lib/core';
import {
  BLANK_CELL,
  digitsOf,
  geometryOf,
  openings,
  sudokuRows,
  withDigit,
  type OpenCell,
} from './grid';
import { writePlacements, type Board } from './steps';

/**
 * A reply branches on one cell, or the tree would hold every order of filling the same cells.
 * The cell is one that leaves a choice, while there is any.
 */
function branchingCell(cells: string): OpenCell | undefined {
  const open = openings(cells);
  return open.find(({ digits }) => digits.length > 1) ?? open[0];
}

/** A digit with the cells that it then forces: one in a small grid, and a row's worth in a large. */
function withForced(from: string, cell: number, digit: string): Board {
  const most = geometryOf(from).size === 4 ? 2 : 9;
  const board = { cells: withDigit(from, cell, digit), fresh: [cell] };
  while (board.fresh.length < most) {
    const [next] = openings(board.cells);
    if (next?.digits.length !== 1) break;
    board.cells = withDigit(board.cells, next.cell, next.digits[0]);
    board.fresh.push(next.cell);
  }
  return board;
}

export const sudokuKnowledge: Knowledge<Board> = {
  moves({ cells }) {
    const opening = branchingCell(cells);
    return (
      opening?.digits.map((digit) => writePlacements(withForced(cells, opening.cell, digit))) ?? []
    );
  },
  slip({ cells }, random) {
    const opening = branchingCell(cells);
    const taken = digitsOf(cells).filter((digit) => !opening?.digits.includes(digit));
    if (!opening || taken.length === 0) return undefined;
    const { cell } = opening;
    return writePlacements({ cells: withDigit(cells, cell, pick(taken, random)), fresh: [cell] });
  },
  answer({ cells }, random) {
    const guessed = cells.replaceAll(BLANK_CELL, () => pick(digitsOf(cells), random));
    return sudokuRows(guessed).join(' ');
  },
  rates: () => ({
    steps: 10,
    slip: 0.04,
    miss: 0.01,
    stray: 0.12,
    viable: { likely: 0.35, impossible: 0.015 },
  }),
};
