import { clip, say } from '@/lib/core';
import { columnName } from '../text/parse-table';
import { EXPECTED, isNamed, isSentence } from './names';
import type { Doubt, ListOptions } from './options';
import {
  filledIn,
  isNumeric,
  most,
  SAMPLE,
  cellText,
  usualWidth,
  type SheetRow,
  type Sheet,
} from './sheet';
import { accepts, fieldNames, type TaskColumns } from './task-columns';

/** A sheet with its header told from its rows. */
export interface Table {
  /** Empty for a column that has no name. */
  names: string[];
  rows: SheetRow[];
  /** Whether the first row was taken for a header; null where the format names the columns. */
  header: boolean | null;
  skipped: number[];
  doubt?: Doubt;
}

const HEADER_WITHIN = 30;
const TITLES_AT_MOST = 5;
const TOTAL = /^(?:(?:grand )?totals?|sum|summe|average|mean|合计|总计|平均)[:：]?$/i;

/** The row that has the most known names, if any row is a header by its names. */
export function headerIn(
  rows: Pick<SheetRow, 'cells'>[],
  { fields, reads }: TaskColumns,
  { map = {} }: ListOptions,
  leastCells: number,
): { index: number; known: number } | undefined {
  const mapped = Object.values(map)
    .flat()
    .flatMap((it) => [`${it}`, ...`${it}`.split(',')]);
  const isMapped = (name: string): boolean =>
    !isNumeric(name) &&
    columnName(name) !== '' &&
    mapped.some((it) => columnName(it) === columnName(name));
  const found = rows
    .slice(0, leastCells > 1 ? HEADER_WITHIN : TITLES_AT_MOST)
    .flatMap((row, index) => {
      const cells = [...new Set(filledIn(row))];
      if (row.cells.length < leastCells || cells.some(isSentence)) return [];
      const named = cells.filter(
        (cell) =>
          isMapped(cell) ||
          isNamed(cell, EXPECTED) ||
          fields.some(({ names }) => isNamed(cell, names)),
      );
      const parts = cells.filter((cell) => fields.some((it) => it.parts?.test(columnName(cell))));
      const telling = named.filter(
        (cell) => isMapped(cell) || !isNamed(cell, fields.at(-1)!.names),
      );
      const known = named.length + (parts.length > 1 ? parts.length : 0);
      // One name may be chance: a title, or a row of data whose answer is "input".
      const isChance =
        known < 2 &&
        !cells.some(isMapped) &&
        (cells.length === 1
          ? !isNamed(cells[0], [...fields[0].names, ...(index === 0 ? EXPECTED : [])]) ||
            (reads === 'text' && usualWidth(rows) > 1)
          : cells.some((cell) => isNumeric(cell) || cell.split(' ').length > 4) ||
            cells.every((cell) => columnName(cell).length === 1));
      const followsQuestion =
        leastCells === 1 && rows.slice(0, index).some((it) => /[?？]$/.test(cellText(it.cells[0])));
      return !followsQuestion && (telling.length > 0 || parts.length > 1) && !isChance
        ? [{ index, known, cells }]
        : [];
    });
  return found.sort((a, b) => b.known - a.known || b.cells.length - a.cells.length)[0];
}

/** Titles and headers stand above a list of numbers, and have more words than numbers. */
export function withoutTitles(rows: SheetRow[], columns: TaskColumns): SheetRow[] {
  const isWordy = (row: SheetRow): boolean => {
    const tokens =
      filledIn(row)
        .join(' ')
        .match(/[^\s,;，、[\]()]+/g) ?? [];
    const words = tokens.filter((token) => /\p{L}/u.test(token) && !/^[AJQK]$/i.test(token));
    return words.length * 2 >= tokens.length && !filledIn(row).some((it) => accepts(columns, it));
  };
  const isTitle =
    columns.reads === 'numbers'
      ? isWordy
      : (row: SheetRow) =>
          usualWidth(rows) > 1 && filledIn(row).length === 1 && !/[?？]$/.test(filledIn(row)[0]);
  const first = rows
    .slice(0, TITLES_AT_MOST + 1)
    .findIndex((row) => (row.error !== undefined && !row.spilt) || !isTitle(row));
  return rows.slice(Math.max(0, first));
}

export function tableOf(sheet: Sheet, columns: TaskColumns, options: ListOptions): Table {
  const { rows: all, skipped = [] } = sheet;
  if (sheet.names) return { names: sheet.names, rows: all, header: null, skipped };
  const width = all.reduce(
    (widest, { cells, error }) => Math.max(widest, error ? 1 : cells.length),
    0,
  );
  const table = (start: number, header: boolean, doubt?: Doubt): Table => {
    const names = Array.from({ length: width }, (_, i) =>
      header ? cellText(all[start]?.cells[i]) : '',
    );
    const isRepeat = ({ cells }: SheetRow): boolean =>
      header && names.every((name, i) => name.toLowerCase() === cellText(cells[i]).toLowerCase());
    const isRule = (row: SheetRow): boolean =>
      filledIn(row).every((cell) => /^[:=-]{3,}$/.test(cell)) && !row.error;
    const rows = all.slice(start + Number(header)).filter((row) => !isRepeat(row) && !isRule(row));
    const hasFooter = width > 1 && rows.length > 1 && isFooter(rows.at(-1)!);
    const titles = [...all.slice(0, start), ...(hasFooter ? rows.splice(-1) : [])].map(
      ({ line }) => line,
    );
    return { names, rows, header, doubt, skipped: [...skipped, ...titles].sort((a, b) => a - b) };
  };

  const isWide = usualWidth(all) > 1;
  const known = headerIn(all, columns, options, isWide ? 2 : 1);
  const start = all.length - withoutTitles(all, columns).length;
  if (options.header === false) return table(known?.index ?? start, false);
  if (known) return table(known.index, true);
  if (
    columns.reads === 'numbers' &&
    start > 0 &&
    filledIn(all[start - 1]).length >= usualWidth(all)
  ) {
    return table(start - 1, true);
  }
  if (options.header || all.length === 0) return table(start, options.header ?? false);

  const [first, ...below] = all.slice(start, start + SAMPLE);
  if (columns.reads === 'numbers' || below.length === 0) return table(start, false);
  const guess = isWide ? guessInTable(first, below) : guessInColumn(first, below, columns);
  if (guess !== 'maybe') return table(start, guess === 'yes');
  const lengthOf = (row: SheetRow): number => filledIn(row).join().length;
  return table(
    start,
    below.every((row) => lengthOf(row) > lengthOf(first) * 1.5),
    headerDoubt(first),
  );
}

function isFooter(row: SheetRow): boolean {
  const [first = '', ...rest] = filledIn(row);
  return (
    TOTAL.test(first) ||
    (rest.length === 0 && /^(?:source|notes?|注|来源)[:：][^?？]*$/i.test(first))
  );
}

type Guess = 'yes' | 'no' | 'maybe';

/** A header is words, above numbers or sentences. */
function guessInTable(first: SheetRow, below: SheetRow[]): Guess {
  const cells = filledIn(first);
  if (cells.some((cell) => isNumeric(cell) || isSentence(cell) || cell.split(' ').length > 5))
    return 'no';
  const asks = (row: SheetRow): boolean => filledIn(row).some((cell) => /[?？]$/.test(cell));
  if (asks(first) && most(below, asks)) return 'no';
  const differs = (_: unknown, i: number): boolean =>
    below.every(({ cells }) => isNumeric(cells[i]) || isSentence(cellText(cells[i])));
  return first.cells.some(differs) && cells.every((it) => !/\d.*\d| .* |\p{sc=Han}{5}/u.test(it))
    ? 'yes'
    : 'maybe';
}

/** A single column may have a title, or a name that is not known. */
function guessInColumn(first: SheetRow, below: SheetRow[], columns: TaskColumns): Guess {
  if (columns.reads !== 'text' || first.error) return 'no';
  const text = cellText(first.cells[0]);
  const all = (test: RegExp): boolean => below.every(({ cells }) => test.test(cellText(cells[0])));
  const isWord =
    /^(?:[\p{sc=Latin}\p{sc=Cyrillic}_]+|\p{sc=Han}{1,3})$/u.test(text) && all(/\s|.{8}/);
  const isTitle =
    fieldNames(columns, 'expected').length > 0 &&
    /^(?:[\p{L}\d'’:–—-]+ ?){1,5}$/u.test(text.slice(0, 41)) &&
    text.length <= 40 &&
    all(/[?？]/);
  return isWord || isTitle ? 'maybe' : 'no';
}

function headerDoubt(first: SheetRow): Doubt {
  const shown = clip(filledIn(first).join(', '), 60);
  return {
    why: say(
      `Is line ${first.line}, "${shown}", a header or a problem?`,
      `第 ${first.line} 行“${shown}”是表头，还是一道题？`,
    ),
    replies: [
      { label: say('A header', '是表头'), options: { header: true } },
      { label: say('A problem', '是一道题'), options: { header: false } },
    ],
  };
}
