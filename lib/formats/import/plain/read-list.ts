import { LIMITS, say, type Phrase } from '@/lib/core';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { countRows, findHeader, parseTable } from '@/lib/formats/text/parse-table';
import { checkThoughts } from '../each-run';
import type { ImportFile } from '../importer';
import { checkListDepth } from './depth';
import { keysAmong, keysOf, fieldValue } from './fields';
import { faultAt, rowsFrom, type ThoughtFields, type ThoughtRow } from './rows';

function isHeader(names: string[]): boolean {
  const { id, parent, parents, children } = keysAmong(names);
  return id !== undefined && (parent ?? parents ?? children) !== undefined;
}

/** The list is the file itself, its one line, or a value of its object. */
export function findList(data: unknown): unknown[] | undefined {
  const isLinked = (item: unknown): boolean => isRecord(item) && isHeader(Object.keys(item));
  const isLone = ([item, ...others]: unknown[]): boolean =>
    others.length === 0 &&
    isRecord(item) &&
    'id' in keysOf(item) &&
    /^text$/i.test(keysOf(item).text ?? '');
  const lists = isRecord(data) ? [...Object.values(data), [data]] : [data];
  return lists
    .filter((list) => Array.isArray(list))
    .find((list) => list.some(isLinked) || isLone(list));
}

export function hasRows({ data, text }: ImportFile): boolean {
  return (data === undefined ? findHeader(text, isHeader) : findList(data)) !== undefined;
}

export function readThoughtRows(file: ImportFile): ThoughtRow[] {
  const rows = file.data === undefined ? tableRows(file) : listRows(file);
  const nameless = rows.find(({ id }) => asText(id ?? '').trim() === '');
  if (nameless) throw faultAt(nameless.place, say('it has no id.', '缺少 id。'));
  return rows;
}

function listRows(file: ImportFile): ThoughtRow[] {
  const entries = (findList(file.data) ?? []).map((item, index): ThoughtFields => ({
    record: isRecord(item) ? item : {},
    place: say(`row ${index + 1}`, `第 ${index + 1} 项`),
  }));
  return rowsFrom(entries, file);
}

function tableRows(file: ImportFile): ThoughtRow[] {
  const header = findHeader(file.text, isHeader);
  if (!header) return [];
  checkThoughts(countRows(file.text, header, LIMITS.thoughts + 1));
  const table = parseTable(file.text, header);
  const entries = table.rows.map(({ line, cells }): ThoughtFields => {
    const place = say(`line ${line}`, `第 ${line} 行`);
    if (cells.slice(table.header.length).some((cell) => cell.trim())) {
      throw faultAt(place, tooManyCells(table.delimiter));
    }
    const named = table.header.map((name, index) => [name, cells[index]]);
    return { record: Object.fromEntries(named.filter(([name]) => name)), place };
  });
  const last = entries.at(-1);
  if (last && isTotal(last.record)) {
    file.warn(
      say(`Left out ${last.place.en}: it is a total.`, `已略去${last.place.zh}：它是合计行。`),
    );
    entries.pop();
  }
  checkListDepth(entries.map(({ record }) => record));
  return rowsFrom(entries, file, table.delimiter === ';' ? ',' : '.');
}

/** A sum of parents can be the id of a row, and would hang the total there as a thought. */
function isTotal(record: ThoughtFields['record']): boolean {
  const named = /^\s*((grand )?totals?|sum|average|mean|合计|总计|平均)[:：]?\s*$/i;
  return named.test(asText(fieldValue(record, 'id'))) && !asText(fieldValue(record, 'text')).trim();
}

function tooManyCells(delimiter: string): Phrase {
  const mark = JSON.stringify(delimiter);
  return say(
    `it has more cells than the header. Put quotation marks around a cell that holds ${mark}.`,
    `单元格比表头多。含有 ${mark} 的单元格请加上引号。`,
  );
}
