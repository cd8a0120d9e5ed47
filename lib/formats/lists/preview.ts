import { clip, counted, say, type Language, type Phrase } from '@/lib/core';
import { pathOf } from './find-column';
import { mapOf } from './guess-roles';
import type { Doubt, ListOptions } from './options';
import type { ListRow } from './problems';
import type { List } from './read-list';

export interface PreviewRow extends ListRow {
  /** The problem as every prompt states it. */
  sent?: string;
  /** What an answer is compared with, where that is a value and not the task's rules. */
  expected?: string;
}

/** A list as it was read, before anything is run or paid for. */
export interface ListPreview {
  sheets: string[];
  sheet: string | null;
  /** Whether the first row was taken for a header; null where the format names the columns. */
  header: boolean | null;
  /** A column with no role is only kept in the results. `path` names it in a map. */
  columns: { name: string; path: string | number; role: string | null }[];
  /** The roles that the task has, and whether each is often spread over several columns. */
  fields: { id: string; label: Phrase; several: boolean }[];
  /** The map that gives this reading. */
  map: NonNullable<ListOptions['map']>;
  /** What checks the answer in a row that has no `expected`. */
  checkedBy: Phrase;
  /** How many runs it would make, and how many rows cannot be read. */
  runs: number;
  unreadable: number;
  /** The first rows, and then the first of those that cannot be read. */
  rows: PreviewRow[];
  notes: Phrase[];
  doubts: Doubt[];
}

export async function previewOf(
  list: List,
  shown: number,
  language: Language = 'en',
): Promise<ListPreview> {
  const { sheets, sheet, table, columns, roles, rows, doubts } = list;
  const unread = rows.filter(({ error }) => error);
  const previewed: PreviewRow[] = [];
  for (const row of new Set([...rows.slice(0, shown), ...unread.slice(0, shown)])) {
    const problem = row.error ? undefined : columns.task.open(row.input, language).problem;
    await problem?.prepare?.();
    const verdict = columns.reads === 'text' ? await problem?.check('0') : undefined;
    previewed.push({ ...row, sent: problem?.statement, expected: verdict?.expected });
  }
  const roleOf = (column: number): string | null =>
    Object.keys(roles).find((id) => roles[id].includes(column)) ?? null;
  return {
    sheets,
    sheet,
    header: table.header,
    columns: table.names.map((name, i) => ({ name, path: pathOf(table, i), role: roleOf(i) })),
    fields: columns.fields.map(({ id, label, parts }) => ({
      id,
      label,
      several: id === 'choices' || parts !== undefined,
    })),
    map: mapOf(table, roles),
    checkedBy:
      columns.reads === 'text'
        ? say('Nothing', '不检验')
        : say('The task’s rules', '按任务规则检验'),
    runs: rows.length - unread.length,
    unreadable: unread.length,
    rows: previewed,
    notes: notesOn(list),
    doubts,
  };
}

/** What was left out or left unchecked, which the first rows may not show. */
export function notesOn({ sheets, sheet, table, rows, roles }: List): Phrase[] {
  const listed = (lines: number[]): string => clip(lines.slice(0, 20).join(', '), 50);
  const bare = roles.expected?.length
    ? rows.filter((row) => !row.error && !row.answered).map(({ line }) => line)
    : [];
  return [
    sheets.length > 1 && say(`Only the sheet "${sheet}" is read.`, `只读取工作表“${sheet}”。`),
    table.skipped.length > 0 &&
      say(
        `Left out as a title, a comment or a total: ${table.skipped.length === 1 ? 'line' : 'lines'} ${listed(table.skipped)}.`,
        `第 ${listed(table.skipped)} 行被当作标题、注释或合计略过。`,
      ),
    bare.length > 0 &&
      say(
        `${counted(bare.length, 'row has', 'rows have')} no expected answer: ${bare.length === 1 ? 'line' : 'lines'} ${listed(bare)}.`,
        `有 ${bare.length} 行没有预期答案：第 ${listed(bare)} 行。`,
      ),
  ].filter((note) => note !== false);
}
