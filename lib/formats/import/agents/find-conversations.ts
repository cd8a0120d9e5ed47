import { say } from '@/lib/core';
import { unpacked } from '@/lib/formats/lists/sheet';
import { isRecord } from '@/lib/formats/text/parse-json';
import { columnName } from '@/lib/formats/text/parse-table';
import type { ImportFile } from '../importer';
import { pathsByField } from '../solutions/field-map';
import { pathNamed } from '../solutions/field-names';
import { pathsIn, valueAt } from '../solutions/paths';
import { checkPath, numbered, rowsOf, type SolutionRow, type Rows } from '../solutions/rows';
import { damagedLines } from './json-lines';
import { isMessage } from './read-message';
import { AGENT_FIELDS, AGENT_NAMES, type AgentPaths } from './row-fields';

export interface Conversations {
  rows: Rows;
  paths: AgentPaths;
  /** The file is one list of messages, and these of its lines could not be read. */
  bare?: SolutionRow[];
}

const WHOLE = say('the conversation', '对话');
const JUDGED_BY = 50;
const REPLY_NAMES = ['completion', 'response', 'output', 'reply'];
/** Beside a role, these make a row a node of someone's tree. */
const OF_A_TREE = ['parent', 'parentid', 'parents', 'children'];

function isConversation(value: unknown): boolean {
  const list = unpacked(value);
  if (!Array.isArray(list)) return false;
  const first = list.slice(0, JUDGED_BY);
  const isNode = (it: unknown): boolean =>
    isRecord(it) && Object.keys(it).some((name) => OF_A_TREE.includes(columnName(name)));
  const known = first.filter(isMessage).length;
  const named = first.filter((it) => isMessage(it) || (isRecord(it) && it.role && 'content' in it));
  return known > 0 && named.length * 2 >= first.length && !first.some(isNode);
}

export function isListOfChats(data: unknown): data is unknown[] {
  return Array.isArray(data) && Array.isArray(data[0]) && isConversation(data[0]);
}

/** The file's rows and where their fields are. Without `paths.messages`, it holds no conversation. */
export function findConversations(file: ImportFile): Conversations {
  const given = pathsByField(file.map, AGENT_FIELDS);
  const starts = (given.messages ?? []).map((path) => columnName(path.split(/[.[]/)[0]));
  const names = [...AGENT_NAMES.messages, ...starts];
  const lines = isListOfChats(file.data)
    ? file.data.map(numbered)
    : isExchange(file.data)
      ? [{ place: WHOLE, value: file.data }]
      : damagedLines(file);
  const found =
    lines.length > 0
      ? rowsFrom(lines)
      : rowsOf(file, (row) => row.some((name) => names.includes(columnName(name))));
  if (!given.messages?.length) {
    const listed = asListed(file, found);
    if (listed)
      return { ...listed, paths: guessPaths(listed.rows, { ...given, messages: ['messages'] }) };
  }
  for (const [field, paths] of Object.entries(given)) {
    for (const path of paths) checkPath(found, field, path);
  }
  return { rows: found, paths: guessPaths(found, given) };
}

/** A request with its reply beside it is one row, though each of the two is an object. */
function isExchange(data: unknown): boolean {
  return (
    isRecord(data) &&
    REPLY_NAMES.some((name) => isMessage(data[name]) || isConversation(data[name]))
  );
}

function rowsFrom(all: SolutionRow[]): Rows {
  const first = all.slice(0, JUDGED_BY).map(({ value }) => value);
  return { all, first, paths: pathsIn(first), decimal: '.' };
}

/** A bare list of messages, a list of such lists, or an object of them, as rows of `{messages}`. */
function asListed(file: ImportFile, { all }: Rows): Omit<Conversations, 'paths'> | undefined {
  const values = all.flatMap(({ value, fault }) => (fault ? [] : [value]));
  if (isConversation(values)) {
    const value = { ...(isRecord(file.data) && all.length > 1 && file.data), messages: values };
    const rows = rowsFrom([{ place: WHOLE, value }]);
    return { rows, bare: all.filter(({ fault }) => fault) };
  }
  if (values.slice(0, JUDGED_BY).some((it) => Array.isArray(it) && isConversation(it))) {
    return { rows: rowsFrom(all.map((row) => ({ ...row, value: { messages: row.value } }))) };
  }
  const entries = isRecord(file.data) ? Object.entries(file.data) : [];
  if (entries.length < 2 || isExchange(file.data) || !entries.every(([, it]) => isConversation(it)))
    return;
  return {
    rows: rowsFrom(
      entries.map(([id, messages]) => ({ place: { en: id }, value: { id, messages } })),
    ),
  };
}

function guessPaths(rows: Rows, given: AgentPaths): AgentPaths {
  const plain = rows.paths.filter((path) => !path.includes('*'));
  const where = (passes: (value: unknown) => boolean): string[] =>
    plain.filter((path) => rows.first.some((row) => passes(valueAt(row, path))));
  const paths = { ...given };
  if (!paths.messages) {
    const lists = where(isConversation);
    const main = pathNamed(lists, [...AGENT_NAMES.messages, 'prompt', 'input']) ?? lists[0];
    if (main === undefined) return paths;
    const replies = [...lists, ...where(isMessage)].filter((path) => path !== main);
    // A request is often saved with its reply beside it.
    const reply = pathNamed(replies, REPLY_NAMES);
    paths.messages = reply === undefined ? [main] : [main, reply];
  }
  const simple = where((it) => ['string', 'number', 'boolean'].includes(typeof it));
  const near = (path: string): boolean => path.split('.').length <= 2;
  for (const field of AGENT_FIELDS) {
    const holdsParts = field === 'system' || field === 'usage' || field === 'error';
    const among = field === 'reward' ? simple : (holdsParts ? plain : simple).filter(near);
    const taken = Object.values(paths).flat();
    const free = among.filter((it) => !taken.includes(it));
    // Deeper down, these short names are those of something else.
    const path = pathNamed(
      field === 'id' || field === 'error' || field === 'passed' ? free.filter(isOwn) : free,
      AGENT_NAMES[field],
    );
    if (!paths[field] && path !== undefined) paths[field] = [path];
  }
  return paths;
}

function isOwn(path: string): boolean {
  return !path.includes('.') || /^(info|meta|metadata|result|report|eval\w*)\./.test(path);
}
