import { InputError, LIMITS, say } from '@/lib/core';
import { isRecord } from '@/lib/formats/text/parse-json';
import { keysOf } from './fields';

/** Refuses rows that are too deep, as far as those that come after their parents show it. */
export function checkDepth<Row>(
  rows: Row[],
  idOf: (row: Row) => unknown,
  parentsOf: (row: Row) => unknown[],
): void {
  if (rows.length <= LIMITS.depth) return;
  const depths = new Map<unknown, number>();
  for (const row of rows) {
    let depth = 0;
    for (const parent of parentsOf(row)) depth = Math.max(depth, (depths.get(parent) ?? -1) + 1);
    if (depth > LIMITS.depth) throw tooDeepError();
    if (!depths.has(idOf(row))) depths.set(idOf(row), depth);
  }
}

/** Most lists name each parent exactly, and before its children, so the depth shows unread. */
export function checkListDepth(items: unknown[]): void {
  const records = items.filter(isRecord);
  const { id, parent } = keysOf(records.at(-1) ?? {});
  if (id === undefined || parent === undefined) return;
  checkDepth(
    records,
    (record) => record[id],
    (record) => [record[parent] ?? NaN],
  );
}

export function tooDeepError(): InputError {
  const most = LIMITS.depth;
  const why = say(`The tree is more than ${most} levels deep.`, `树的深度超过了 ${most} 层。`);
  return new InputError(why, 'too_large');
}
