import { clip, InputError, say } from '@/lib/core';
import { columnName } from '../text/parse-table';
import type { Table } from './header';
import type { ListOptions } from './options';
import { valueAtDottedPath } from './records';
import { unpacked } from './sheet';
import type { TaskColumns } from './task-columns';

/** For each field of the task, its columns. */
export type Roles = Record<string, number[]>;

const OTHER_NAMES: Record<string, string> = {
  question: 'problem',
  input: 'problem',
  answer: 'expected',
};

/** The roles that a map gives. A path into a cell adds a column to the table. */
export function mappedRoles(
  table: Table,
  { fields, task }: TaskColumns,
  { map = {} }: ListOptions,
): Roles {
  const ids = fields.map(({ id }) => id);
  const roles: Roles = {};
  for (const [given, paths] of Object.entries(map)) {
    const id = ids.find((it) => it === given) ?? ids.find((it) => it === OTHER_NAMES[given]);
    if (id === undefined) {
      const [shown, known] = [clip(given, 40), ids.join(', ')];
      throw new InputError(
        say(
          `map: ${task.id} has no field "${shown}". It has: ${known}.`,
          `map：${task.id} 没有“${shown}”这个字段。可用的字段：${known}。`,
        ),
      );
    }
    roles[id] = [paths].flat().flatMap((path) => columnsAt(table, String(path).trim()));
  }
  const used = Object.values(roles).flat();
  const twice = used.find((column, i) => used.indexOf(column) !== i);
  if (twice === undefined) return roles;
  const shown = columnTitle(table, twice);
  throw new InputError(
    say(
      `map: ${shown.en} is given twice. A column has one role.`,
      `map：${shown.zh}被指定了两次。一列只能有一种用途。`,
    ),
  );
}

function columnsAt(table: Table, path: string): number[] {
  const column = path === '' ? undefined : columnAt(table, path);
  if (column !== undefined) return [column];
  if (path === '' || path === 'none') return [];
  if (path.includes(',')) return path.split(',').flatMap((it) => columnsAt(table, it.trim()));
  const shown = clip(path, 60);
  const listed = clip(table.names.map((name, i) => `${i + 1} ${name}`.trim()).join(', '), 400);
  throw new InputError(
    say(
      `map: there is no column "${shown}". There are: ${listed}.`,
      `map：没有“${shown}”这一列。现有的列：${listed}。`,
    ),
  );
}

function columnAt(table: Table, path: string): number | undefined {
  const { names, rows } = table;
  if (/^[1-9]\d*$/.test(path) && +path <= names.length) return +path - 1;
  const alike = (name: string): boolean =>
    columnName(name) !== '' && columnName(name) === columnName(path);
  const named = names.includes(path) ? names.indexOf(path) : names.findIndex(alike);
  if (named >= 0) return named;

  const keys = path.replace(/\[(-?\d+)\]/g, '.$1').split('.');
  for (let length = keys.length - 1; length > 0; length--) {
    const outer = names.indexOf(keys.slice(0, length).join('.'));
    if (outer < 0) continue;
    const inner = rows.map(({ cells }) =>
      valueAtDottedPath(unpacked(cells[outer]), keys.slice(length)),
    );
    if (inner.every((it) => it === undefined)) return undefined;
    rows.forEach(({ cells }, i) => (cells[names.length] = inner[i]));
    return names.push(path) - 1;
  }
  return undefined;
}

/** How a map names the column: by its name where that can mean no other, else by its number. */
export function pathOf({ names, doubt }: Table, column: number): string | number {
  const name = names[column];
  const isTelling =
    /^[^,\n]*\p{L}[^,\n]*$/u.test(name) && names.indexOf(name) === names.lastIndexOf(name);
  return isTelling && !doubt && name.length <= 100 ? name : column + 1;
}

export function columnTitle(table: Table, column: number): { en: string; zh: string } {
  const path = pathOf(table, column);
  return typeof path === 'string'
    ? { en: `"${clip(path, 40)}"`, zh: `“${clip(path, 40)}”` }
    : { en: `column ${path}`, zh: `第 ${path} 列` };
}
