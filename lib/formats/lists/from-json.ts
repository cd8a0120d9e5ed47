import { parseTree, type Node } from 'jsonc-parser';
import { InputError, isInputError, say } from '@/lib/core';
import { isRecord, looksLikeJson, parseLooseJson } from '../text/parse-json';
import { scanJson } from '../text/scan-json';
import { isNamed, isSentence, nameRank } from './names';
import type { ListOptions } from './options';
import { isChat, sheetOfItems, type Item } from './records';
import { most, cellText, type Sheet } from './sheet';
import { accepts, fieldNames, type TaskColumns } from './task-columns';

/** The lists in a JSON or JSON Lines file: several, if an object holds a few. Else undefined. */
export function jsonSheets(
  text: string,
  name: string,
  columns: TaskColumns,
  options: ListOptions,
): Sheet[] | undefined {
  const lines = text
    .split('\n')
    .map((content, i) => ({ line: i + 1, content: content.trim() }))
    .filter(({ content }) => content !== '' && !/^(#|\/\/|```)/.test(content));
  const first = lines[0]?.content ?? '';
  const isWhole = (line: string): boolean =>
    /^(\{\s*["'].*\}|\[.*\]),?$/.test(line) && !scanJson(line).cut;
  const opensJson =
    looksLikeJson(text) && /^(\{\s*(["'}/]|$)|\/\*|\[\s*([[{"']|[^\]]*$|.*\],?$))/.test(first);
  const isLines = opensJson
    ? isWhole(first) &&
      (lines.length > 1 || (/\.(jsonl|ndjson)(\.gz)?$/i.test(name) && !first.startsWith('[{')))
    : lines.some(({ content }) => /^\{\s*"/.test(content) && isWhole(content)) &&
      (!text.includes('"\n') || most(lines, ({ content }) => isWhole(content)));
  if (isLines) return [sheetOfItems(itemsOfLines(lines), columns)];
  if (!opensJson) return undefined;

  const { value, cutOff } = parseLooseJson(text);
  if (cutOff) throw new InputError(cutOff);
  const { json, values } = scanJson(text);
  const source = values > 1 ? `[${json}]` : json;
  const top = parseTree(source)!;
  const mapped = [options.map?.problem ?? []].flat().map((path) => `${path}`.split(/[.[]/));
  const isMapped = isRecord(value) && mapped.some(([key, inner]) => inner && key in value);
  if (isMapped || isOneRow(value, columns))
    return [sheetOfItems([{ line: lines[0].line, value }], columns)];
  if (!isRecord(value)) return [sheetOfItems(itemsIn(top, source), columns)];
  return sheetsInObject(value, top, source, columns);
}

/** Lines are read one by one, so that a bad line spoils only itself. */
function itemsOfLines(lines: { line: number; content: string }[]): Item[] {
  const mostlyRecords = most(lines, ({ content }) => content.startsWith('{'));
  return lines.map(({ line, content }) => {
    try {
      const { value, cutOff } = /^[[{"]/.test(content)
        ? parseLooseJson(content)
        : { value: undefined };
      if (!cutOff && value !== undefined) return { line, value };
    } catch (error) {
      if (!isInputError(error)) throw error;
    }
    // A bracket may start a puzzle that is no JSON, such as [A, J, Q, K].
    if (!/^(\{|\[\s*["{])/.test(content) && !(mostlyRecords && /\p{L}{2}/u.test(content))) {
      return { line, value: content };
    }
    const error = say('This line is not valid JSON.', '这一行不是有效的 JSON。');
    return { line, value: content, error };
  });
}

function itemsIn(list: Node, source: string): Item[] {
  let [line, counted] = [1, 0];
  return (list.children ?? []).map(({ offset, length }) => {
    for (; counted < offset; counted++) if (source[counted] === '\n') line += 1;
    return { line, value: JSON.parse(source.slice(offset, offset + length)) };
  });
}

/** Whether the file is a single problem, though it may hold lists: choices, stages, numbers. */
function isOneRow(value: unknown, columns: TaskColumns): boolean {
  const isPuzzle = (list: unknown[]): boolean =>
    columns.reads !== 'text' &&
    !list.some((item) => isRecord(item) || accepts(columns, cellText(item))) &&
    (columns.reads === 'puzzle' ? accepts(columns, cellText(list)) : list.length > 0);
  if (Array.isArray(value)) return isPuzzle(value);
  if (!isRecord(value)) return true;
  const hasOwnField = Object.keys(value).some((key) =>
    columns.fields.some(({ id, names }) => id !== 'problem' && id !== 'id' && isNamed(key, names)),
  );
  return Object.entries(value).some(([key, it]) => {
    if (nameRank(key, fieldNames(columns, 'problem')) !== 0) return false;
    if (Array.isArray(it))
      return isChat(it) || isPuzzle(it) || (hasOwnField && columns.reads === 'puzzle');
    // A file's "prompt" or "instruction" may be meant for all the rows that it holds.
    return isRecord(it) ? !isIndexed(it) : hasOwnField || !/prompt|instruction/i.test(key);
  });
}

function isIndexed(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && Object.keys(value).every((key) => /^\d+$/.test(key));
}

/** An object that holds the rows: as a list, by id, or column by column, as pandas writes them. */
function sheetsInObject(
  value: Record<string, unknown>,
  top: Node,
  source: string,
  columns: TaskColumns,
): Sheet[] {
  const entries = Object.entries(value);
  const sheetOf = (rows: unknown[]): Sheet[] => [
    sheetOfItems(
      rows.map((row, i) => ({ line: i + 1, value: row })),
      columns,
    ),
  ];
  const zipped = (keys: unknown[], cells: unknown[]): unknown =>
    Object.fromEntries(keys.map((key, i) => [cellText(key), cells[i]]));
  const { columns: keys, data } = value;
  if (Array.isArray(keys) && Array.isArray(data) && data.every(Array.isArray)) {
    return sheetOf(data.map((row) => zipped(keys, row)));
  }

  const isProblems = (key: string): boolean => isNamed(key, fieldNames(columns, 'problem'));
  const series = entries.flatMap(([key, it]) =>
    Array.isArray(it) || isIndexed(it) ? [{ key, cells: Object.values(it) }] : [],
  );
  const main = series.find(({ key, cells }) => isProblems(key) && !cells.some(isRecord));
  if (main && series.length > 1) {
    const beside = series.filter(({ key, cells }) => {
      if (cells.length === main.cells.length) return true;
      if (!isNamed(key, fieldNames(columns, 'expected'))) return false;
      throw new InputError(
        say(
          `"${main.key}" has ${main.cells.length} items, but "${key}" has ${cells.length}.`,
          `“${main.key}”有 ${main.cells.length} 项，而“${key}”有 ${cells.length} 项。`,
        ),
      );
    });
    const row = (i: number): unknown =>
      Object.fromEntries(beside.map((it) => [it.key, it.cells[i]]));
    return sheetOf(main.cells.map((_, i) => row(i)));
  }

  const lists = (top.children ?? [])
    .map(({ children: [key, list] = [] }) => ({ name: String(key.value), list }))
    .filter(
      ({ list }) => list.type === 'array' && list.children?.some((it) => it.type !== 'number'),
    );
  const telling = lists.filter(
    ({ name, list }) => isProblems(name) || list.children?.[0].type === 'object',
  );
  const hasProse = entries.some(([, it]) => typeof it === 'string' && /[?？]/.test(it));
  if (telling.length > 0 || (lists.length > 0 && !hasProse)) {
    return (telling.length > 0 ? telling : lists).map(({ name, list }) => ({
      ...sheetOfItems(itemsIn(list, source), columns),
      name,
    }));
  }
  if (entries.length > 0 && entries.every(([, it]) => isRecord(it))) {
    return sheetOf(entries.map(([id, it]) => ({ id, ...(it as object) })));
  }
  const byQuestion = most(entries, ([key]) => isSentence(key));
  return sheetOf(
    byQuestion ? entries.map(([question, answer]) => ({ question, answer })) : [value],
  );
}
