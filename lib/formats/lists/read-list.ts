import { clip, InputError, LIMITS, say, type Task } from '@/lib/core';
import { decodeText } from '../text/decode-text';
import { expectedAnswersIn } from './answers';
import type { Roles } from './find-column';
import { jsonSheets } from './from-json';
import { partedAgain, textSheet } from './from-text';
import { gunzipped } from './gunzip';
import { headerIn, tableOf, type Table } from './header';
import { numbersIn } from './numbers';
import type { Doubt, ListOptions } from './options';
import { listRow, type ListRow } from './problems';
import { rolesOf } from './roles';
import { checkStart, listsTooMany, tooManyRows } from './row-limit';
import type { Sheet } from './sheet';
import { columnsFor, type TaskColumns } from './task-columns';

export interface List {
  /** The names of a file's sheets, if it has several, and the one that was read. */
  sheets: string[];
  sheet: string | null;
  table: Table;
  columns: TaskColumns;
  roles: Roles;
  /** While there are doubts, the rows are only the likeliest reading. */
  rows: ListRow[];
  doubts: Doubt[];
}

/** Reads a list of problems in three steps: bytes to a table, the columns' roles, then problems. */
export async function readList(
  bytes: Uint8Array,
  name: string,
  task: Task,
  options: ListOptions = {},
): Promise<List> {
  const columns = columnsFor(task);
  const sheets = (await sheetsIn(gunzipped(bytes), name, columns, options))
    .filter(({ rows }) => rows.length > 0)
    .map((sheet) => partedAgain(sheet, columns, options));
  if (sheets.length === 0) throw holdsNothing(name);
  const { sheet, doubt: ofSheet } = sheetAmong(sheets, columns, options);
  const table = tableOf(sheet, columns, options);
  if (table.rows.length === 0 && sheets.length === 1) throw holdsNothing(name);
  if (table.rows.length > LIMITS.batchRows) throw tooManyRows();

  const { roles, doubts } = rolesOf(sheet, table, columns, options);
  const { expected = [], target = [], problem = [], choices = [] } = roles;
  const numeric = [
    ...(choices.length > 0 ? [] : expected),
    ...target,
    ...(columns.reads === 'numbers' && problem.length > 1 ? problem : []),
  ];
  const { plain, doubt: ofNumbers } = numbersIn(sheet, table, numeric, options);
  const answers = expectedAnswersIn(table, roles, plain, options);
  return {
    sheets: sheets.length > 1 ? sheets.map((it) => it.name ?? '') : [],
    sheet: sheet.name ?? null,
    table,
    columns,
    roles,
    rows: table.rows.map((row) => listRow(row, { table, columns, roles, answers, plain })),
    doubts: ofSheet
      ? [ofSheet]
      : [table.doubt, ...doubts, ofNumbers, ...answers.doubts].filter((it) => it !== undefined),
  };
}

async function sheetsIn(
  bytes: Uint8Array,
  name: string,
  columns: TaskColumns,
  options: ListOptions,
): Promise<Sheet[]> {
  if ([0x50, 0x4b, 0x03, 0x04].every((byte, i) => bytes[i] === byte)) {
    return (await import('./from-workbook')).workbookSheets(bytes);
  }
  if (!options.delimiter && listsTooMany(bytes)) throw tooManyRows();
  const text = decodeText(bytes);
  checkStart(text, (start) => sheetsInText(start, name, columns, options));
  return sheetsInText(text, name, columns, options);
}

function sheetsInText(
  text: string,
  name: string,
  columns: TaskColumns,
  options: ListOptions,
): Sheet[] {
  return (
    (options.delimiter ? undefined : jsonSheets(text, name, columns, options)) ?? [
      textSheet(text, columns, options),
    ]
  );
}

/** The sheet that was named; else the only one, or the only one with a header that is known. */
function sheetAmong(
  sheets: Sheet[],
  columns: TaskColumns,
  options: ListOptions,
): { sheet: Sheet; doubt?: Doubt } {
  const wanted = options.sheet?.trim().toLowerCase();
  if (wanted !== undefined) {
    const sheet =
      sheets.find(({ name }) => name?.trim().toLowerCase() === wanted) ??
      sheets[Number(wanted) - 1];
    if (sheet) return { sheet };
    const [shown, known] = [
      clip(wanted, 40),
      sheets.map(({ name }, i) => name ?? i + 1).join(', '),
    ];
    throw new InputError(
      say(
        `sheet: there is no "${shown}". There are: ${known}.`,
        `sheet：没有“${shown}”。现有的工作表：${known}。`,
      ),
    );
  }
  const headed = sheets.filter(({ names, rows }) =>
    headerIn(names ? [{ cells: names }] : rows, columns, options, 1),
  );
  const likely = headed.length > 0 ? headed : sheets;
  if (likely.length === 1) return { sheet: likely[0] };
  const why = say(
    'The file has several sheets. Which holds the problems?',
    '文件里有多个工作表。题目在哪一个里？',
  );
  const replies = likely.map(({ name = '' }) => ({
    label: { en: name },
    options: { sheet: name },
  }));
  return { sheet: likely[0], doubt: { why, replies } };
}

function holdsNothing(name: string): InputError {
  if (name === '')
    return new InputError(say('The list holds no problems.', '列表中没有任何题目。'));
  return new InputError(say(`"${name}" holds no problems.`, `“${name}”中没有任何题目。`));
}

/** The list as a batch takes it. Each column gets a name of its own, and a lone one is not kept. */
export function batchOf({ table: { names }, rows }: List): { rows: ListRow[]; columns: string[] } {
  const unique = (name: string, i: number): string =>
    name !== '' && names.indexOf(name) === i ? name : `${name || 'column'} ${i + 1}`;
  return { rows, columns: names.length > 1 ? names.map(unique) : [] };
}
