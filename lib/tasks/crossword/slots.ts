export const SIDE = 5;
export const BLANK = '.';

/** The ten words: h1 to h5 are the rows, then v1 to v5 the columns. */
export const SLOTS = Array.from({ length: 2 * SIDE }, (_, slot) => slot);

export function slotName(slot: number): string {
  return `${slot < SIDE ? 'h' : 'v'}${(slot % SIDE) + 1}`;
}

export function cellsOf(slot: number): number[] {
  return Array.from({ length: SIDE }, (_, i) =>
    slot < SIDE ? slot * SIDE + i : i * SIDE + slot - SIDE,
  );
}

export function wordAt(cells: string, slot: number): string {
  return cellsOf(slot)
    .map((cell) => cells[cell])
    .join('');
}

export function crosswordRows(cells: string): string[] {
  return SLOTS.slice(0, SIDE).map((slot) => wordAt(cells, slot));
}

export function withWord(cells: string, slot: number, word: string): string {
  const letters = [...cells];
  cellsOf(slot).forEach((cell, i) => (letters[cell] = word[i]));
  return letters.join('');
}

export function fits(pattern: string, word: string): boolean {
  return [...pattern].every((letter, i) => letter === BLANK || letter === word[i]);
}

const ACROSS = '(?:h|across|horizontal|row|横向?)';
const DOWN = '(?:v|down|vertical|col(?:umn)?|[纵竖]向?)';
const LABEL = new RegExp(
  String.raw`(?<![a-z\d])(?:(?:(${ACROSS})|${DOWN}) ?(\d)|第? ?(\d)[ -]?(?:(across|a|行)|down|d|列))(?![a-z\d])`,
  'i',
);

/** The first name of a word in a text: h1, 1 across, row 1, 横1. Beyond the grid, `slot` is null. */
export function findSlot(
  text: string,
): { slot: number | null; from: number; to: number } | undefined {
  const match = LABEL.exec(text);
  if (!match) return undefined;
  const number = Number(match[2] ?? match[3]);
  const first = (match[1] ?? match[4]) ? 0 : SIDE;
  const slot = number >= 1 && number <= SIDE ? first + number - 1 : null;
  return { slot, from: match.index, to: match.index + match[0].length };
}
