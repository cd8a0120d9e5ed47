import { labelledSheet, pairedSheet, tailSheet } from './from-lines';
import { withoutTitles } from './header';
import {
  counts,
  filledIn,
  isNumeric,
  most,
  SAMPLE,
  cellText,
  usualWidth,
  type SheetRow,
  type Sheet,
} from './sheet';
import { accepts, type TaskColumns } from './task-columns';

/** Text parted at a delimiter, to see what comes of it. */
export type Parted = Sheet & { delimiter: string };

/** For a task that takes any text: the table that the lines seem to be, if they seem to be one. */
export function proseTable(
  text: string,
  lines: Sheet,
  tables: Parted[],
  hasAnswers: boolean,
): Sheet | undefined {
  const labelled = hasAnswers ? labelledSheet(lines) : undefined;
  if (labelled) return labelled;
  const raw = text.split('\n');
  const table = tables.find(({ rows, delimiter }) => {
    const sample = rows.slice(0, SAMPLE);
    const parted = sample.filter((row) => filledIn(row).length > 1);
    const isSaved = ({ line, cells }: SheetRow): boolean =>
      cellText(cells[0]).includes('\n') || looksSaved(raw[line - 1], delimiter);
    const width = counts(parted.map(({ cells }) => cells[0])) ? 3 : 2;
    const isTyped = ({ cells }: SheetRow): boolean =>
      cells.length === width && mayBeAnswer(cellText(cells.at(-1)), delimiter);
    return delimiter === '\t' || most(parted, isSaved) || (hasAnswers && most(sample, isTyped));
  });
  const tail = hasAnswers ? (pairedSheet(lines) ?? tailSheet(lines)) : undefined;
  const isEven = table?.rows.every(({ error }) => !error);
  return table && (isEven || !tail) ? { ...table, guessed: true } : tail;
}

/** A program leaves no space after a delimiter. Prose does, except in numbers and brackets. */
function looksSaved(line: string, delimiter: string): boolean {
  if (delimiter !== ',' && delimiter !== ';') return false;
  const bare = line.replace(/\$[^$]*\$|\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g, '_');
  const isProse =
    /^\D.*[?.!]$/.test(bare) && bare.includes(`${delimiter} `) && !/[?."][,;]\S/.test(bare);
  const tight = `(?<!\\d)${delimiter}\\d|${delimiter}(?:[^\\s\\d"'”’]|"\\S)`;
  return !isProse && new RegExp(tight).test(bare);
}

/** Whether what follows a line's last delimiter is short, and does not go on with its sentence. */
function mayBeAnswer(text: string, delimiter: string): boolean {
  if (delimiter === '，') return isNumeric(text);
  return !/[?？.。!！]$|^(?:\S+\s+){3}|^\p{Ll}+\W+\p{L}|^[^([{]*[)\]}]|\p{sc=Han}{7}/u.test(text);
}

/** For a task that knows its puzzles: a table with a column of them, or with a number in each cell. */
export function puzzleTable(
  lines: Sheet,
  tables: Sheet[],
  columns: TaskColumns,
): Sheet | undefined {
  const sampleOf = ({ rows }: Sheet): SheetRow[] => withoutTitles(rows, columns).slice(0, 20);
  const holds = (rows: SheetRow[], column: number): boolean =>
    most(rows, ({ cells }) => cells.length > 1 && accepts(columns, cellText(cells[column])));
  const linesWork = sampleOf(lines).some(({ cells }) => accepts(columns, cellText(cells[0])));
  const hasThousands = sampleOf(lines).some(({ cells }) =>
    /, .*,\d{3}|,\d{3}.*, /.test(cellText(cells[0])),
  );
  return tables.find((table) => {
    const rows = sampleOf(table);
    const width = usualWidth(rows);
    const isNumbers = rows.every(
      (row) => !row.error && filledIn(row).every((it) => /^[^\s,;]+$/.test(it)),
    );
    if (columns.reads === 'numbers' && isNumbers && width <= 8 && !hasThousands) return true;
    const column = Array.from({ length: Math.min(width, 50) }, (_, i) => i).find((i) =>
      holds(rows, i),
    );
    if (column === undefined) return false;
    const isHand = most(rows, ({ cells }) => /^\d+( \d+){2,}$/.test(cellText(cells[column])));
    return !linesWork || isHand || (width === 2 && counts(rows.map(({ cells }) => cells[0])));
  });
}
