import { clip, InputError, say, type Phrase } from '@/lib/core';
import { isSentence } from '@/lib/formats/lists/names';
import { isRecord } from '@/lib/formats/text/parse-json';
import { decimalMarkOf, type DecimalMark } from '@/lib/formats/text/parse-number';
import { findHeader, parseRows, parseTable } from '@/lib/formats/text/parse-table';
import type { ImportFile } from '../importer';
import { asOneRow, isReplyList } from '../traces/replies-in';
import { isBlank } from './cells';
import { pathsIn, valueAt } from './paths';

export interface SolutionRow {
  place: Phrase;
  value: unknown;
  /** Why it cannot be read, if that is known before its fields are. */
  fault?: Phrase;
}

/** A file's rows, whatever it was saved as, before anything is known of what they mean. */
export interface Rows {
  all: SolutionRow[];
  /** The few by which the fields are judged, and the paths that they have. */
  first: unknown[];
  paths: string[];
  decimal: DecimalMark;
}

const JUDGED_BY = 50;
const MOST_NAMES = 200;
const SPILT = say(
  'it has more cells than the header. Put quotation marks around a cell that holds the delimiter.',
  '单元格比表头多。含有分隔符的单元格请加上引号。',
);

/** `isHeader` knows a row's names, which tell it from a title above it or an object around it. */
export function rowsOf(
  { data, text }: Pick<ImportFile, 'data' | 'text'>,
  isHeader: (names: string[]) => boolean,
): Rows {
  const { all, decimal } =
    data === undefined
      ? tableRows(text, isHeader)
      : { all: itemsIn(data, isHeader).map(numbered), decimal: '.' as const };
  const first = typicalOf(all.map(({ value }) => value));
  return { all, first, paths: pathsIn(first), decimal };
}

/** The first rows, and any later one that is the first to fill a field. */
function typicalOf(values: unknown[]): unknown[] {
  const seen = new Set<string>();
  return values.filter((value, index) => {
    const before = seen.size;
    if (isRecord(value) && before < MOST_NAMES) {
      for (const name in value) if (!isBlank(value[name])) seen.add(name);
    }
    return index < JUDGED_BY || seen.size > before;
  });
}

export function numbered(value: unknown, index: number): SolutionRow {
  return { value, place: say(`row ${index + 1}`, `第 ${index + 1} 项`) };
}

function itemsIn(data: unknown, isHeader: (names: string[]) => boolean): unknown[] {
  const reply = asOneRow(data);
  if (reply) return [reply];
  if (isReplyList(data)) return data.map((response) => ({ response }));
  if (!isRecord(data)) return Array.isArray(data) ? data : [data];
  const isRow = (item: unknown): boolean => isRecord(item) && isHeader(Object.keys(item));
  if (isRow(data)) return [data];
  const values = Object.values(data);
  if (values.length > 0 && values.every(isRecord) && values.some(isRow)) {
    return Object.entries(data).map(([id, row]) => ({ id, ...(row as object) }));
  }
  const lists = values.filter((it) => Array.isArray(it)).filter((it) => isRecord(it[0]));
  // Settings may stand beside the rows. A sentence there is a problem, and the object its one row.
  const beside = values.flatMap((it) => (isRecord(it) ? Object.values(it) : [it]));
  const wrapsOne =
    lists.length === 1 && !beside.some((it) => typeof it === 'string' && isSentence(it));
  return lists.find(([item]) => isRow(item)) ?? (wrapsOne ? lists[0] : [data]);
}

function tableRows(
  text: string,
  isHeader: (names: string[]) => boolean,
): Pick<Rows, 'all' | 'decimal'> {
  const header = findHeader(text, isHeader);
  if (!header) return { all: [], decimal: '.' };
  const { index, delimiter } = header;
  const names = parseRows(text.split('\n', index + 1)[index], delimiter)[0]?.cells ?? [];
  const { rows } = parseTable(text, header);
  const all = rows.map(({ line, cells }): SolutionRow => ({
    place: say(`line ${line}`, `第 ${line} 行`),
    value: Object.fromEntries(names.flatMap((name, i) => (name ? [[name, cells[i] ?? '']] : []))),
    fault: cells.slice(names.length).some((cell) => cell.trim()) ? SPILT : undefined,
  }));
  if (delimiter === ',') return { all, decimal: '.' };
  const proven = decimalMarkOf(rows.slice(0, JUDGED_BY).flatMap(({ cells }) => cells));
  return { all, decimal: proven ?? (delimiter === ';' ? ',' : '.') };
}

/** Refuses a path that leads to nothing in any row. */
export function checkPath({ all, paths }: Rows, field: string, path: string): void {
  const isThere = (value: unknown): boolean =>
    Array.isArray(value)
      ? value.length === 0 || value.some((it) => it !== null)
      : value !== undefined;
  if (all.some(({ value }) => isThere(valueAt(value, path)))) return;
  const [shown, { en, zh }] = [clip(path, 60), listPaths(paths)];
  throw new InputError(
    say(
      `map: ${field}: no row has "${shown}". ${en}`,
      `map：${field}：没有任何一行含有“${shown}”。${zh}`,
    ),
  );
}

export function listPaths(paths: string[]): Phrase {
  const listed = clip(paths.join(', '), 400);
  return say(`The file's fields are: ${listed}.`, `文件中的字段有：${listed}。`);
}
