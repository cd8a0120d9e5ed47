import { parse } from 'csv-parse/browser/esm/sync';
import { InputError, say } from '@/lib/core';
import { unguard } from './write-csv';

export interface TableRow {
  /** The line of the file that the row starts on. */
  line: number;
  cells: string[];
}

interface Table {
  /** Each name as `columnName` gives it. */
  header: string[];
  delimiter: string;
  /** Without blank rows, comments and repeats of the header. */
  rows: TableRow[];
}

const DELIMITERS = [',', ';', '\t', '|', '，'];
/** Before a quotation mark that opens a cell, or is the second of a doubled pair inside one. */
const BEFORE_CELL = /(?:[\n,;\t|，] *|")$/;
/** A record that is no comment, rule or row of empty cells. */
const FILLED = /^(?!#|\/\/|```)[^]*?[\p{L}\p{N}]/u;
/** A header is looked for this far down, below any titles and notes. */
const HEADER_WITHIN = 30;

/** "Parent ID", "parent_id" and "parentId" are one name. */
export function columnName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

interface HeaderLine {
  index: number;
  delimiter: string;
  header: string[];
}

/** The first line, split by any delimiter, whose names `isHeader` accepts. */
export function findHeader(
  text: string,
  isHeader: (names: string[]) => boolean,
): HeaderLine | undefined {
  for (const [index, line] of text.split('\n', HEADER_WITHIN).entries()) {
    if (line.length > 10_000) continue;
    const [best] = DELIMITERS.map((delimiter) => ({
      index,
      delimiter,
      header: line.split(delimiter).map(columnName),
    }))
      .filter(({ header }) => isHeader(header))
      .sort((a, b) => b.header.length - a.header.length);
    if (best) return best;
  }
  return undefined;
}

/** The rows below a header. */
export function parseTable(text: string, { index, delimiter, header }: HeaderLine): Table {
  const [first, ...rows] = parseRows(text, delimiter, index);
  const names = first.cells.map(columnName);
  const isNoise = ({ cells }: TableRow): boolean =>
    cells.every((cell, i) => columnName(cell) === names[i]) ||
    cells.every((cell) => /^:?-{3,}:?$|^$/.test(cell.trim())) ||
    (header.length > 1 && /^(#|\/\/|```)/.test(cells[0]) && cells.length < header.length);
  return { header: names, delimiter, rows: rows.filter((row) => !isNoise(row)) };
}

/** How many rows stand below a header, up to `most`. It is far quicker than parsing them. */
export function countRows(text: string, { index }: HeaderLine, most: number): number {
  const lines = text.split('\n', index + 1);
  let [count, start] = [0, lines.join('\n').length + 1];
  for (const end of recordEnds(text, start)) {
    const record = text.slice(start, end);
    if (record !== lines[index] && FILLED.test(record) && ++count === most) break;
    start = end + 1;
  }
  return count;
}

/** Where each line ends, unless that is inside a cell in quotation marks. */
export function* recordEnds(text: string, from = 0): Generator<number> {
  let quote = text.indexOf('"', from);
  for (let at = from; at < text.length;) {
    const newline = text.indexOf('\n', at);
    const end = newline < 0 ? text.length : newline;
    if (quote < 0 || quote > end) {
      yield end;
      at = end + 1;
      continue;
    }
    const opens = quote === from || BEFORE_CELL.test(text.slice(Math.max(0, quote - 4), quote));
    const close = opens ? text.indexOf('"', quote + 1) : quote;
    if (close < 0) return yield text.length;
    [at, quote] = [close, text.indexOf('"', close + 1)];
  }
}

/** With no quotation marks, splitting gives the same rows many times sooner. */
function unquotedRows(body: string, delimiter: string, firstLine: number): TableRow[] {
  const rows: TableRow[] = [];
  body.split('\n').forEach((content, index) => {
    const cells = content.split(delimiter).map((cell) => cell.trim());
    if (cells.some(Boolean)) rows.push({ line: firstLine + index, cells: cells.map(unguard) });
  });
  return rows;
}

/** Every row that is not blank, after `skip` lines. */
export function parseRows(text: string, delimiter: string, skip = 0): TableRow[] {
  const skipped = text.split('\n', skip).reduce((sum, line) => sum + line.length + 1, 0);
  const body = text.slice(skipped).replaceAll('\u001A', '');
  const rows: TableRow[] = [];
  let line = skip + 1;
  if (!body.includes('"')) return unquotedRows(body, delimiter, line);
  try {
    parse(body, {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== '\t',
      cast: (cell, { quoting }) => (quoting ? cell : cell.trim()),
      on_record(cells: string[]) {
        if (cells.some((cell) => cell.trim())) rows.push({ line, cells: cells.map(unguard) });
        line += cells.reduce((sum, cell) => sum + cell.split('\n').length - 1, 1);
        return null;
      },
    });
  } catch {
    throw new InputError(
      say(
        `Line ${line}: a quotation mark is never closed. The file may be cut off.`,
        `第 ${line} 行：引号没有闭合，文件可能不完整。`,
      ),
    );
  }
  return rows;
}
