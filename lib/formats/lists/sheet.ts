import { isInputError, type Phrase } from '@/lib/core';
import { asText, parseLooseJson } from '../text/parse-json';

export interface SheetRow {
  /** Where it starts in the file, or its number in a workbook. */
  line: number;
  /** Text; in a workbook also numbers, and in JSON any value. */
  cells: unknown[];
  /** A bare item among records. It is a problem as it stands, and has no columns. */
  bare?: unknown;
  /** How many cells too many it has, from delimiters that were not quoted. */
  spilt?: number;
  error?: Phrase;
}

/** Rows of cells, whatever the file was, before anything is known of what they mean. */
export interface Sheet {
  name?: string;
  rows: SheetRow[];
  /** The columns' names, where the format itself gives them, as JSON and Markdown do. */
  names?: string[];
  /** What the format says of numbers: JSON's are as written, and semicolons hint at "0,25". */
  format: 'json' | 'comma' | 'semicolon' | 'tab' | 'other';
  /** The lines were parted on a guess, and may be whole problems. */
  guessed?: boolean;
  /** Lines left out as titles or comments. */
  skipped?: number[];
}

/** Rows are judged by this many of the first. */
export const SAMPLE = 50;

export function cellText(cell: unknown): string {
  return cell === null || cell === undefined ? '' : asText(cell).trim();
}

export function filledIn({ cells }: Pick<SheetRow, 'cells'>): string[] {
  return cells.map(cellText).filter(Boolean);
}

/** Whether more than half of the items pass. */
export function most<T>(items: readonly T[], passes: (item: T) => unknown): boolean {
  return items.filter(passes).length * 2 > items.length;
}

/** The most usual number of filled cells in a row; the larger, if two are as usual. */
export function usualWidth(rows: readonly Pick<SheetRow, 'cells'>[]): number {
  const widths = rows.slice(0, SAMPLE).map((row) => filledIn(row).length);
  const times = (width: number): number => widths.filter((it) => it === width).length;
  return widths.toSorted((a, b) => times(b) - times(a) || b - a)[0] ?? 0;
}

export function isNumeric(cell: unknown): boolean {
  return /^[-+−(]?[$€£¥]?\d[\d\s.,/:'’-]*[%)]?$/.test(cellText(cell));
}

/** Whether cells count rows: 1, 2, 3, or 0, 1, 2. */
export function counts(cells: unknown[]): boolean {
  const numbers = cells.map((cell) => Number(cellText(cell) || NaN));
  return [0, 1].includes(numbers[0]) && numbers.every((it, i) => it === numbers[0] + i);
}

/** A list or object that was saved as a cell's text, by JSON, Python or NumPy; else the cell. */
export function unpacked(cell: unknown): unknown {
  if (typeof cell !== 'string' || !/^(\[.*\]|\{\s*["'].*\})$/s.test(cell.trim())) return cell;
  const listed = cell.replace(/array\((\[.*?\])(?:,\s*dtype=[^)]*)?\)/gs, '$1');
  for (const text of [listed, listed.replace(/(?<=['"])\s+(?=['"])/g, ', ')]) {
    try {
      const { value, cutOff } = parseLooseJson(text);
      if (!cutOff) return value;
    } catch (error) {
      if (!isInputError(error)) throw error;
    }
  }
  return cell;
}
