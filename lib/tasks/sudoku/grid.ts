import { say, type Phrase } from '@/lib/core';

/** A grid is its cells row by row, with this for a blank. */
export const BLANK_CELL = '.';

export interface Geometry {
  size: number;
  box: number;
  /** For each cell, the others in its row, column or box. */
  peers: number[][];
}

function geometry(box: number): Geometry {
  const size = box * box;
  const cells = Array.from({ length: size * size }, (_, cell) => cell);
  const shape = { size, box };
  const peers = cells.map((a) => cells.filter((b) => a !== b && sharedUnit(shape, a, b)));
  return { size, box, peers };
}

const [SMALL, LARGE] = [geometry(2), geometry(3)];

export function geometryOf(cells: string): Geometry {
  return cells.length === 16 ? SMALL : LARGE;
}

function sharedUnit(
  { size, box }: Omit<Geometry, 'peers'>,
  a: number,
  b: number,
): Phrase | undefined {
  const [row, column] = [Math.floor(a / size), a % size];
  const [otherRow, otherColumn] = [Math.floor(b / size), b % size];
  if (row === otherRow) return say(`row ${row + 1}`, `第 ${row + 1} 行`);
  if (column === otherColumn) return say(`column ${column + 1}`, `第 ${column + 1} 列`);
  const band = (line: number): number => Math.floor(line / box);
  const together = band(row) === band(otherRow) && band(column) === band(otherColumn);
  return together ? say('its box', '它所在的宫') : undefined;
}

export function cellName(cells: string, cell: number): string {
  const { size } = geometryOf(cells);
  return `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
}

export function sudokuRows(cells: string): string[] {
  const { size } = geometryOf(cells);
  return Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size));
}

export function withDigit(cells: string, cell: number, digit: string): string {
  return cells.slice(0, cell) + digit + cells.slice(cell + 1);
}

export function digitsOf(cells: string): string[] {
  return [...'123456789'.slice(0, geometryOf(cells).size)];
}

/** Why the digit cannot stand in the cell, if another cell has it. */
export function clashOf(cells: string, cell: number, digit: string): Phrase | undefined {
  const shape = geometryOf(cells);
  const other = shape.peers[cell].find((peer) => cells[peer] === digit);
  const unit = other === undefined ? undefined : sharedUnit(shape, cell, other);
  if (other === undefined || !unit) return undefined;
  const [here, there] = [cellName(cells, cell), cellName(cells, other)];
  return say(
    `${here} cannot be ${digit}: ${unit.en} has a ${digit} at ${there}.`,
    `${here} 不能是 ${digit}：${unit.zh}的 ${there} 已经是 ${digit}。`,
  );
}

export function firstClash(cells: string): Phrase | undefined {
  const clashes = [...cells].map((digit, cell) =>
    digit === BLANK_CELL ? undefined : clashOf(cells, cell, digit),
  );
  return clashes.find(Boolean);
}

export interface OpenCell {
  cell: number;
  digits: string[];
}

/** The blank cells with the digits that each can take, the fewest first. */
export function openings(cells: string): OpenCell[] {
  const { peers } = geometryOf(cells);
  const all = digitsOf(cells);
  const bitOf = [...cells].map((digit) => (digit === BLANK_CELL ? 0 : 1 << Number(digit)));
  const found: OpenCell[] = [];
  for (
    let cell = cells.indexOf(BLANK_CELL);
    cell >= 0;
    cell = cells.indexOf(BLANK_CELL, cell + 1)
  ) {
    const seen = peers[cell].reduce((bits, peer) => bits | bitOf[peer], 0);
    found.push({ cell, digits: all.filter((_, i) => !(seen & (2 << i))) });
  }
  return found.sort((a, b) => a.digits.length - b.digits.length);
}
