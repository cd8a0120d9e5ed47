import { clip, InputError, isInputError, say, type Phrase } from '@/lib/core';
import type { Answers } from './answers';
import type { Roles } from './find-column';
import type { Table } from './header';
import { chatText, isChat } from './records';
import { filledIn, isNumeric, most, cellText, type SheetRow } from './sheet';
import { accepts, fieldNames, type TaskColumns, type RowValues } from './task-columns';

/** A row as a batch takes it. */
export interface ListRow {
  line: number;
  /** The task's input; for a row that has an error, its text. */
  input: string;
  /** The sheet's own id for it. */
  label?: string;
  /** The sheet's own cells, which the results keep. */
  cells: string[];
  /** It has an expected answer. */
  answered?: boolean;
  error?: Phrase;
}

interface Reading {
  table: Table;
  columns: TaskColumns;
  roles: Roles;
  answers?: Answers;
  plain?(cell: unknown): unknown;
}

const SPREADSHEET_ERROR =
  /^#(?:DIV\/0!|N\/A|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|UNCALCULATED)$/;

/** Whether the roles make problems of most of the first rows. A row's number is no question. */
export function takesProblems(table: Table, columns: TaskColumns, roles: Roles): boolean {
  const rows = table.rows
    .slice(0, 20)
    .map((row) => mended(row, roles, columns))
    .filter(
      ({ cells }) => roles.problem.length === 0 || roles.problem.some((i) => cellText(cells[i])),
    );
  if (columns.reads === 'text')
    return !most(rows, ({ cells }) => /^\d+$/.test(cellText(cells[roles.problem[0]])));
  return most(rows, (row) => {
    const { input, error } = tried(row, { table, columns, roles });
    return !error && accepts(columns, input);
  });
}

export function listRow(given: SheetRow, reading: Reading): ListRow {
  const { table, roles, columns } = reading;
  const row = mended(given, roles, columns);
  const label = (roles.id ?? [])
    .map((i) => cellText(row.cells[i]))
    .join(' ')
    .trim();
  const cells = table.names.map((_, i) => cellText(row.cells[i]));
  return {
    line: row.line,
    ...tried(row, reading, true),
    cells,
    ...(label && { label: clip(label, 100) }),
  };
}

/** Commas that were not quoted spill a puzzle's numbers over the next cells. */
function mended(row: SheetRow, { problem = [] }: Roles, { reads }: TaskColumns): SheetRow {
  const [{ spilt, cells }, [column]] = [row, problem];
  if (!spilt || reads === 'text' || problem.length !== 1) return row;
  const puzzle = cells.slice(column, column + spilt + 1).join(',');
  return { line: row.line, cells: cells.toSpliced(column, spilt + 1, puzzle) };
}

function tried(
  row: SheetRow,
  reading: Reading,
  opens = false,
): Pick<ListRow, 'input' | 'answered' | 'error'> {
  const own = row.error ? [] : (reading.roles.problem ?? []).map((i) => row.cells[i]);
  const input =
    cellText(row.bare) || filledIn({ cells: own }).join(' ') || filledIn(row).join(', ');
  try {
    if (row.error) return { input, error: row.error };
    const values = valuesOf(row, reading);
    // A journey may be whole in its own fields: a start, a goal and jumps.
    const needsOne = reading.columns.task.id !== 'jumps';
    const made = values.problem === '' && needsOne ? '' : reading.columns.input(values);
    if (made === '') throw new InputError(say('This row has no problem.', '这一行没有题目。'));
    if (opens) reading.columns.task.open(made, 'en');
    return { input: made, answered: values.expected !== undefined };
  } catch (error) {
    if (isInputError(error)) return { input, error: error.phrase };
    throw error;
  }
}

function valuesOf(
  row: SheetRow,
  { table, columns, roles, answers, plain = (it) => it }: Reading,
): RowValues {
  if (row.bare !== undefined) return { problem: problemIn(row.bare, columns) };
  const values: RowValues = { problem: '' };
  for (const [id, among] of Object.entries(roles)) {
    const cells = among.map((i) => row.cells[i]).filter((cell) => cellText(cell) !== '');
    if (id === 'id' || cells.length === 0) continue;
    const broken = cells.map(cellText).find((it) => SPREADSHEET_ERROR.test(it));
    if (broken) throw new InputError(brokenCell(broken));
    if (id === 'problem') {
      const between =
        columns.between ?? { numbers: ' ', puzzle: '\n', text: '\n\n' }[columns.reads];
      const parts = cells.length > 1 && columns.reads === 'numbers' ? cells.map(plain) : cells;
      values.problem = parts.map((cell) => problemIn(cell, columns)).join(between);
    } else if (id !== 'expected' && id !== 'choices') {
      values[id] = cells.length > 1 ? cells : id === 'target' ? plain(cells[0]) : cells[0];
    }
  }
  const answered = answers?.of(row);
  if (
    fieldNames(columns, 'expected').length > 0 &&
    table.names.length > 1 &&
    !answered?.expected &&
    /[?？][,;\t|]\S/.test(values.problem)
  ) {
    throw new InputError(
      say(
        'The answer seems to be in the problem’s cell. Check this row’s delimiter.',
        '答案似乎写在了题目的单元格里。请检查这一行的分隔符。',
      ),
    );
  }
  return { ...values, ...answered };
}

/** JSON goes only to a task that reads it as a puzzle: as a question, it might hold the answer. */
function problemIn(cell: unknown, { reads, task }: TaskColumns): string {
  if (task.id === 'code' && /^\s*def \w+\(/m.test(cellText(cell))) {
    throw new InputError(
      say(
        'This is Python, and the task runs JavaScript.',
        '这是 Python 代码，而这个任务运行的是 JavaScript。',
      ),
    );
  }
  if (typeof cell !== 'object') return cellText(cell);
  if (isChat(cell)) return chatText(cell).trim();
  if (Array.isArray(cell) && reads === 'numbers' && cell.every(isNumeric)) return cell.join(' ');
  if (reads !== 'text') return cellText(cell);
  throw new InputError(
    say(
      'The problem is a list or an object, not text. Name the field in it that holds the problem.',
      '题目是列表或对象，而不是文本。请指明其中哪个字段是题目。',
    ),
  );
}

function brokenCell(text: string): Phrase {
  if (text !== '#UNCALCULATED')
    return say(`A cell holds the error ${text}.`, `有单元格的内容是错误值 ${text}。`);
  return say(
    'A formula has no saved value. Open the workbook in a spreadsheet program, and save it.',
    '有公式没有保存计算结果。请用电子表格软件打开工作簿，再保存一次。',
  );
}
