import { InputError, isInputError, say } from '@/lib/core';
import { parseRows } from '../text/parse-table';
import { linesSheet } from './from-lines';
import { proseTable, puzzleTable, type Parted } from './guess-table';
import { headerIn } from './header';
import type { ListOptions } from './options';
import { SAMPLE, cellText, usualWidth, type SheetRow, type Sheet } from './sheet';
import { fieldNames, type TaskColumns } from './task-columns';

const DELIMITERS = { tab: '\t', semicolon: ';', comma: ',', bar: '|' } as const;
const TRIED = [...Object.values(DELIMITERS), '，'];
const MARKUP = say(
  'The file is HTML or XML. Open it in a spreadsheet program, and save it as .xlsx or CSV.',
  '这是 HTML 或 XML 文件。请用电子表格软件打开，另存为 .xlsx 或 CSV。',
);
const RULE = /^\s*\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)*\|?\s*$/;

/** Text that is no JSON, as a table or as plain lines. */
export function textSheet(text: string, columns: TaskColumns, options: ListOptions): Sheet {
  const { delimiter } = options;
  if (delimiter === 'none') return linesSheet(text);
  const table = markdownSheet(text) ?? headedSheet(text, columns, options);
  if (table) return table;
  if (/^\s*<(?:table|html|\?xml|!doctype)\b/i.test(text)) throw new InputError(MARKUP);
  if (delimiter) return evened(text, DELIMITERS[delimiter]);

  const lines = linesSheet(text);
  const tables = TRIED.flatMap((it) => (text.includes(it) ? (tried(text, it) ?? []) : []));
  const wide = tables.filter(({ rows }) => usualWidth(rows) > 1);
  const isMapped = Object.values(options.map ?? {})
    .flat()
    .some((it) => it !== '' && `${it}` !== '1');
  const found =
    columns.reads === 'text'
      ? proseTable(text, lines, wide, fieldNames(columns, 'expected').length > 0)
      : puzzleTable(lines, wide, columns);
  return found ?? (isMapped ? wide[0] : undefined) ?? lines;
}

/** A table that was opened with the wrong delimiter, and saved again, has each row in one cell. */
export function partedAgain(sheet: Sheet, columns: TaskColumns, options: ListOptions): Sheet {
  const isLine = ({ cells }: SheetRow): boolean =>
    cells.length === 1 && typeof cells[0] === 'string' && !cells[0].includes('\n');
  if (sheet.names || columns.reads !== 'text' || !sheet.rows.every(isLine)) return sheet;
  const parted = textSheet(sheet.rows.map(({ cells }) => cells[0]).join('\n'), columns, options);
  if (usualWidth(parted.rows) < 2) return sheet;
  const lineOf = (line: number): number => sheet.rows[line - 1].line;
  const rows = parted.rows.map((row) => ({ ...row, line: lineOf(row.line) }));
  return {
    ...parted,
    name: sheet.name,
    rows,
    skipped: [...(sheet.skipped ?? []), ...(parted.skipped ?? []).map(lineOf)],
  };
}

function markdownSheet(text: string): Sheet | undefined {
  const lines = text.split('\n');
  const isRule = (i: number): boolean =>
    /\|/.test(lines[i] ?? '') && lines[i].length < 5000 && RULE.test(lines[i]);
  const rule = lines.findIndex((_, i) => i > 0 && isRule(i) && lines[i - 1].includes('|'));
  if (rule < 0) return undefined;
  const cellsOf = (line: string): string[] =>
    line
      .trim()
      .replace(/^\||(?<!\\)\|$/g, '')
      .split(/(?<!\\)\|/)
      .map((cell) =>
        cell
          .trim()
          .replaceAll('\\|', '|')
          .replace(/<br ?\/?>/gi, '\n'),
      )
      .map((cell) => cell.replace(/^(\*\*|`)([^*`]+)\1$/, '$2'));
  const names = cellsOf(lines[rule - 1]);
  const [rows, skipped]: [SheetRow[], number[]] = [[], []];
  lines.forEach((content, i) => {
    if (content.trim() === '' || isRule(i) || isRule(i + 1)) return;
    if (i < rule || !content.includes('|')) skipped.push(i + 1);
    else rows.push(fitted({ line: i + 1, cells: cellsOf(content) }, names.length));
  });
  return { names, rows, skipped, format: 'other' };
}

/** A table whose header has names that are known, below any titles. */
function headedSheet(text: string, columns: TaskColumns, options: ListOptions): Sheet | undefined {
  const lines = text.split('\n', 30).map((line) => line.slice(0, 10_000));
  const given = options.delimiter as keyof typeof DELIMITERS | undefined;
  const [best] = (given ? [DELIMITERS[given]] : [...TRIED, '  '])
    .flatMap((delimiter) => {
      const rows = lines.map((line) => ({
        cells: line.split(delimiter).map((cell) => cell.trim().replace(/^"|"$/g, '')),
      }));
      const header = headerIn(rows, columns, options, 2);
      return header ? [{ ...header, delimiter, width: rows[header.index].cells.length }] : [];
    })
    .sort((a, b) => b.known - a.known || a.index - b.index);
  if (!best) return undefined;
  const sheet =
    best.delimiter === '  '
      ? evened(text.replace(/(?<=\S) {2,}(?=\S)/g, '\t'), '\t', best.index, true)
      : evened(text, best.delimiter, best.index, true);
  if (/^'.*'$/.test(lines[best.index].trim())) {
    for (const row of sheet.rows)
      row.cells = row.cells.map((it) => cellText(it).replace(/^'(.*)'$/s, '$1'));
  }
  const isTitle = (line: string): boolean => /[^\s,;"]/.test(line) && !/^"?sep=/.test(line);
  const titles = lines.slice(0, best.index).flatMap((line, i) => (isTitle(line) ? i + 1 : []));
  return { ...sheet, skipped: [...titles, ...(sheet.skipped ?? [])] };
}

/** Rows of one width. A delimiter that was not quoted is put back where it is plainly prose. */
function evened(text: string, delimiter: string, skip = 0, headed = false): Sheet {
  const [all, lines] = [parseRows(text, delimiter, skip), text.split('\n')];
  const isComment = ({ line, cells }: SheetRow, i: number): boolean =>
    /^(?:#(?!\d)|\/\/|```|sep=)/.test(lines[line - 1]) &&
    (i > 0 || !headed) &&
    cells.length <
      Math.max(2, headed ? all[0].cells.length : usualWidth(all)) +
        Number(/^sep=/.test(lines[line - 1]));
  const parsed = all.filter((row, i) => !isComment(row, i));
  const widths = parsed.slice(0, SAMPLE).map(({ cells }) => ({ cells: cells.map(() => 'x') }));
  const width = headed ? parsed[0].cells.length : usualWidth(widths);
  const mark = `[${delimiter}]`;
  const splitters = [
    `${mark}(?! )`,
    `(?<!\\d)${mark}(?! )|${mark}(?! |\\d{3}(?!\\d))`,
    `(?<=[?？.。])${mark}`,
  ];
  const rows = parsed.map((row) => {
    const line = lines[row.line - 1];
    if (fitted(row, width) === row || line.includes('"')) return fitted(row, width);
    const cells = splitters
      .map((it) => line.split(new RegExp(it)))
      .find((it) => it.length === width);
    return cells
      ? { ...row, cells: cells.map((cell) => cell.trim()) }
      : fitted(row, width, delimiter);
  });
  const format = (['comma', 'semicolon', 'tab'] as const).find(
    (it) => DELIMITERS[it] === delimiter,
  );
  return {
    rows,
    format: format ?? 'other',
    skipped: all.filter(isComment).map(({ line }) => line),
  };
}

function fitted(row: SheetRow, width: number, delimiter?: string): SheetRow {
  const count = row.cells.findLastIndex((cell) => cellText(cell) !== '') + 1;
  if (count <= width) return row;
  const error = say(
    `This row has ${count} cells, and the table has ${width} columns. Put quotation marks around a cell that holds the delimiter.`,
    `这一行有 ${count} 个单元格，而表格只有 ${width} 列。含有分隔符的单元格请用引号括起来。`,
  );
  return { ...row, error, spilt: delimiter ? count - width : undefined };
}

function tried(text: string, delimiter: string): Parted | undefined {
  try {
    return { ...evened(text, delimiter), delimiter };
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}
