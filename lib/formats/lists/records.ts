import { say, type Phrase } from '@/lib/core';
import { isRecord } from '../text/parse-json';
import { names, nameRank } from './names';
import { cellText, type SheetRow, type Sheet } from './sheet';
import type { TaskColumns } from './task-columns';

export interface Item {
  line: number;
  value: unknown;
  error?: Phrase;
}

interface Message {
  role: string;
  content: unknown;
}

/** Objects that are one value, and are not parted into a column for each of their fields. */
const WHOLE = names('choices|options|targetscores|选项|checker|prompts');
const DEEPEST = 4;
const MOST_COLUMNS = 500;

/** JSON items as a table. A nested field is a column named by its dotted path. */
export function sheetOfItems(items: Item[], { reads }: TaskColumns): Sheet {
  const EMPTY = say('This row is empty.', '这一行是空的。');
  const hasRecords = items.some(({ value }) => isRecord(value) || isChat(value));
  const columns = new Map<string, number>();
  const rows = items.map(
    ({ line, value, error = value === null ? EMPTY : undefined }): SheetRow => {
      if (!hasRecords) {
        const isRow = Array.isArray(value) && reads === 'text';
        return { line, cells: isRow ? value : [value], error };
      }
      const record = isChat(value) ? { messages: value } : value;
      if (!isRecord(record)) return { line, cells: [], bare: value, error };
      const cells: unknown[] = [];
      for (const [path, cell] of fieldsOf(record)) {
        if (!columns.has(path) && columns.size < MOST_COLUMNS) columns.set(path, columns.size);
        if (columns.has(path)) cells[columns.get(path)!] = cell;
      }
      return { line, cells: Array.from(cells) };
    },
  );
  return { rows, format: 'json', names: hasRecords ? [...columns.keys()] : undefined };
}

function fieldsOf(record: Record<string, unknown>, above: string[] = []): [string, unknown][] {
  return Object.entries(record).flatMap(([key, value]): [string, unknown][] => {
    const path = [...above, key];
    if (isRecord(value) && path.length < DEEPEST && nameRank(key, WHOLE) === undefined) {
      return fieldsOf(value, path);
    }
    const last = isChat(value) ? value.at(-1) : undefined;
    const reply: [string, unknown][] =
      last?.role === 'assistant' ? [[`${path.join('.')}.assistant`, contentOf(last)]] : [];
    return [[path.join('.'), value], ...reply];
  });
}

export function isChat(value: unknown): value is Message[] {
  const isMessage = (it: unknown): boolean => isRecord(it) && 'role' in it && 'content' in it;
  return Array.isArray(value) && value.length > 0 && value.every(isMessage);
}

/** A conversation up to the user's last message. What follows that is an answer. */
export function chatText(messages: Message[]): string {
  const asked = messages.slice(0, messages.findLastIndex(({ role }) => role !== 'assistant') + 1);
  const hasTurns = asked.some(({ role }) => role === 'assistant');
  return asked.map((it) => (hasTurns ? `${it.role}: ` : '') + contentOf(it)).join('\n\n');
}

function contentOf({ content }: Message): string {
  const parts: unknown[] = Array.isArray(content) ? content : [content];
  return parts.map((part) => cellText(isRecord(part) ? part.text : part)).join('\n');
}

/** What lies at a dotted path inside a value. A negative number counts from a list's end. */
export function valueAtDottedPath(value: unknown, path: string[]): unknown {
  return path.reduce<unknown>((inner, key) => {
    if (Array.isArray(inner)) return /^-?\d+$/.test(key) ? inner.at(+key) : undefined;
    return isRecord(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined;
  }, value);
}
