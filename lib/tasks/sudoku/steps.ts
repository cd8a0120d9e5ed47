import { clip, say, type Advance, type Phrase, type Standing, type CheckVerdict } from '@/lib/core';
import { cleanLine, finalAnswer, replyLines } from '@/lib/reasoning';
import {
  BLANK_CELL,
  cellName,
  clashOf,
  firstClash,
  geometryOf,
  openings,
  sudokuRows,
  withDigit,
} from './grid';
import { readPlacements } from './read-placements';

/** `fresh` holds the cells that the last step filled. */
export type Board = { cells: string; fresh: number[] };

export function writePlacements({ cells, fresh }: Board): string {
  return fresh.map((cell) => `${cellName(cells, cell)} = ${cells[cell]}`).join(', ');
}

const NOT_A_STEP = say(
  'This cannot be read as a digit in a cell, such as r1c2 = 3.',
  '这一行无法读作在某格填数（例如 r1c2 = 3）。',
);

export function advanceSudoku(board: Board, line: string): Advance<Board> {
  const placements = readPlacements(line);
  if (placements.length === 0) return { legal: false, why: NOT_A_STEP };
  const { size } = geometryOf(board.cells);
  const state: Board = { cells: board.cells, fresh: [] };
  let why: Phrase | undefined;
  for (const { row, column, digit } of placements) {
    if ([row, column, digit].some((number) => number < 1 || number > size)) {
      const range = say(
        `Rows, columns and digits run from 1 to ${size}.`,
        `行、列和数字都应在 1 到 ${size} 之间。`,
      );
      return { legal: false, why: range };
    }
    const cell = (row - 1) * size + column - 1;
    why ??= faultOf(state.cells, cell, String(digit));
    state.cells = withDigit(state.cells, cell, String(digit));
    state.fresh.push(cell);
  }
  if (why) return { legal: false, why, claimed: state };
  const more = state.fresh.length - 1;
  const first = writePlacements({ ...state, fresh: state.fresh.slice(0, 1) });
  return {
    legal: true,
    state,
    text: writePlacements(state),
    headline: more > 0 ? `${first} (+${more})` : undefined,
  };
}

function faultOf(cells: string, cell: number, digit: string): Phrase | undefined {
  if (cells[cell] === BLANK_CELL) return clashOf(cells, cell, digit);
  const name = cellName(cells, cell);
  return say(`${name} already holds ${cells[cell]}.`, `${name} 已经是 ${cells[cell]}。`);
}

export function sudokuStanding(givens: string, { cells }: Board): Standing {
  const [tightest] = openings(cells);
  if (!tightest) {
    const why = faultOfSolution(givens, cells);
    return { is: 'final', answer: sudokuRows(cells).join(' '), right: !why, why };
  }
  if (tightest.digits.length > 0) return { is: 'open' };
  const name = cellName(cells, tightest.cell);
  return { is: 'dead-end', why: say(`No digit is left for ${name}.`, `${name} 已经无数可填。`) };
}

function faultOfSolution(givens: string, cells: string): Phrase | undefined {
  const { size } = geometryOf(givens);
  const changed = [...givens].findIndex((given, i) => given !== BLANK_CELL && given !== cells[i]);
  if (changed >= 0) {
    const name = cellName(cells, changed);
    return say(
      `It changes the given ${givens[changed]} at ${name}.`,
      `它改动了 ${name} 给定的 ${givens[changed]}。`,
    );
  }
  const unfilled = [...cells].findIndex((digit) => !(Number(digit) >= 1 && Number(digit) <= size));
  if (unfilled < 0) return firstClash(cells);
  const name = cellName(cells, unfilled);
  return say(`${name} has no digit from 1 to ${size}.`, `${name} 没有填上 1 到 ${size} 的数字。`);
}

export function checkSudoku(givens: string, reply: string): CheckVerdict {
  const cells = gridIn(givens, finalAnswer(reply)?.text ?? '') ?? gridIn(givens, reply);
  if (cells === undefined) {
    const why = say(
      `The answer is not a grid of ${givens.length} digits.`,
      `答案不是 ${givens.length} 个数字组成的方格。`,
    );
    return { answer: clip(reply, 200), right: false, why, meaning: clip(reply, 200) };
  }
  const why = faultOfSolution(givens, cells);
  const picture = { kind: 'grid' as const, cells, box: geometryOf(cells).box };
  return { answer: sudokuRows(cells).join(' '), right: !why, why, meaning: cells, picture };
}

/** The last whole grid, written in rows or in one line; or else the givens with the placed digits. */
function gridIn(givens: string, text: string): string | undefined {
  const { size } = geometryOf(givens);
  const lines = replyLines(text, cleanLine).map((line) => line.text);
  const pieces = lines
    .map((line) => line.replace(/(?:row|第) ?\d ?行? ?:|^[^\d]{0,60}:|(?<=\d)\.$/gi, ''))
    .filter((line) => !/\p{L}/u.test(line))
    .map((line) => line.replace(/[^\d.]/g, '').replaceAll('0', BLANK_CELL))
    .filter((digits) => digits.length % size === 0);
  const cells = pieces.join('').slice(-givens.length);
  if (cells.length === givens.length) return cells;

  let board: Board = { cells: givens, fresh: [] };
  for (const line of lines) {
    const step = advanceSudoku(board, line);
    board = (step.legal ? step.state : step.claimed) ?? board;
  }
  return board.cells === givens ? undefined : board.cells;
}
