import { InputError, say } from '@/lib/core';
import { isRecord } from '@/lib/formats/text/parse-json';
import { titleOf, type Importer } from '../importer';
import { linkRows, type LinkedRow } from './link-rows';
import { recordRows } from './record-rows';
import { findList, hasRows, readThoughtRows } from './read-list';

/** Anyone's own search, as a list of thoughts that name their parents. */
export const plainTree: Importer = {
  id: 'plain-tree',
  expects: say(
    'a list of {id, parent, text, score} as JSON, JSON Lines or CSV',
    '由 {id, parent, text, score} 组成的列表（JSON、JSON Lines 或 CSV）',
  ),
  listsRuns: false,
  recognises: hasRows,
  itemsAre: ({ data }, list) => (findList(data) === list ? 'thoughts' : undefined),

  read(file) {
    const linked = linkRows(readThoughtRows(file));
    const notes = notesAmong(linked);
    for (const { row } of [...notes].slice(0, 10)) {
      const { en, zh } = row.place;
      file.warn(
        say(
          `Left out ${en}: it has no parent, no text and no children.`,
          `已略去${zh}：它没有父节点、文本和子节点。`,
        ),
      );
    }
    const rows = linked.filter((entry) => !notes.has(entry));
    if (rows.length === 0) {
      throw new InputError(
        say('The table has a header and no rows.', '表格只有表头，没有数据行。'),
      );
    }
    const held = rows.length === 1 && Object.entries(rows[0].row.extra).find(holdsRecords);
    if (held) {
      file.warn(
        say(
          `Only one thought was found. If "${held[0]}" holds its children, rename that field "children".`,
          `只找到一个想法。如果“${held[0]}”里是它的子节点，请把该字段改名为“children”。`,
        ),
      );
    }
    return [recordRows(rows, { format: plainTree.id, title: titleOf(file) })];
  },
};

function holdsRecords([, value]: [string, unknown]): boolean {
  return Array.isArray(value) && value.some(isRecord);
}

/** A total or a remark under a table looks like one more root, with nothing to it. */
function notesAmong(linked: LinkedRow[]): Set<LinkedRow> {
  const parents = new Set(linked.flatMap((entry) => entry.parents));
  const isBare = (entry: LinkedRow): boolean =>
    entry.parents.length === 0 && !parents.has(entry) && !entry.row.text?.trim();
  return new Set(parents.size > 0 ? linked.filter(isBare) : []);
}
