import { say, type Phrase } from '@/lib/core';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { isMissing } from '@/lib/formats/text/parse-number';
import { checkThoughts, eachRun } from '../each-run';
import { titleOf, type ImportFile, type Importer } from '../importer';
import { checkerFor, type CheckedProblem } from '../solutions/check-answers';
import { keysOf, fieldValue } from './fields';
import type { LinkedRow } from './link-rows';
import { recordRows } from './record-rows';
import { rowsFrom, type ThoughtFields } from './rows';

type Fields = Record<string, unknown>;

/** One tree of a file, with the fields of the object that it was wrapped in. */
interface Found {
  roots: unknown[];
  beside: Fields;
}

/** Anyone's own search, as thoughts that hold their children. Each tree of a list is a run. */
export const nestedTree: Importer = {
  id: 'nested-tree',
  expects: say('a nested tree, {text, score, children}', '嵌套的树，即 {text, score, children}'),
  listsRuns: true,
  recognises: ({ data }) =>
    ![data, ...besideChildren(data)].some(isFlat) && itemsOf(data).some(findTree),
  itemsAre({ data }, list) {
    if (data === list) return 'runs';
    return childrenOf(data) === list ? 'thoughts' : undefined;
  },

  read(file) {
    const items = itemsOf(file.data).map((item, index) => ({ item, label: String(index + 1) }));
    const read = ({ item }: { item: unknown }) => {
      const found = findTree(item) ?? { roots: [item], beside: {} };
      const label = fieldValue(found.beside, 'label');
      return recordRows(linkNested(found, file), {
        format: nestedTree.id,
        title: problemOf(found.beside) ?? titleOf(file),
        ...keyBeside(found),
        label: isMissing(label) ? undefined : asText(label),
      });
    };
    return items.length === 1 ? items.map(read) : eachRun(file, items, read);
  },
};

function itemsOf(data: unknown): unknown[] {
  return Array.isArray(data) ? data : [data];
}

/** Children come as a list, or as an object that has them under their actions. */
function childrenOf(node: unknown): unknown[] {
  const children = isRecord(node) ? fieldValue(node, 'children') : undefined;
  if (!isRecord(children)) return Array.isArray(children) ? children : [];
  if (keysOf(children).text || keysOf(children).children) return [children];
  return Object.entries(children).map(([action, child]) =>
    isRecord(child) ? { action, ...child } : { action, value: child },
  );
}

/** The rows of a plain list may have children too, but they name a parent, or each other. */
function isFlat(data: unknown): boolean {
  const rows = itemsOf(data).filter(isRecord);
  let ids: Set<string> | undefined;
  const isId = (name: unknown): boolean =>
    (ids ??= new Set(rows.map((row) => asText(fieldValue(row, 'id'))))).has(asText(name));
  const isLinked = (row: Fields): boolean =>
    !isMissing(fieldValue(row, 'parent')) ||
    childrenOf(row).some((child) => !isRecord(child) && isId(child));
  return rows.length > 1 && rows.some(isLinked);
}

function besideChildren(data: unknown): unknown[] {
  return isRecord(data) ? Object.values({ ...data, [keysOf(data).children ?? '']: null }) : [];
}

function findTree(item: unknown): Found | undefined {
  if (!isRecord(item)) return undefined;
  if (childrenOf(item).length > 0) return { roots: [item], beside: {} };
  for (const [name, value] of Object.entries(item)) {
    const roots = itemsOf(value);
    if (isFlat(roots) || !roots.some((root) => childrenOf(root).length > 0)) continue;
    return { roots, beside: { ...item, [name]: undefined } };
  }
  return undefined;
}

function problemOf(fields: Fields): string | undefined {
  const problem = fieldValue(fields, 'problem');
  return typeof problem === 'string' ? problem : undefined;
}

/** With a problem and its answer beside it, a tree is a run of the task `question`. */
function keyBeside({ beside }: Found): { checker?: CheckedProblem; notes?: Phrase[] } {
  const [question, key] = [problemOf(beside)?.trim(), fieldValue(beside, 'expected')];
  if (!question || isMissing(key) || typeof key === 'object') return {};
  const name = keysOf(beside).expected;
  const note = say(`"${name}" was taken for the expected answer.`, `“${name}”被当作预期答案。`);
  return { checker: checkerFor({ question, expected: [asText(key)] }), notes: [note] };
}

function checkSize(roots: unknown[]): void {
  const nodes = [...roots];
  for (const node of nodes) {
    for (const child of childrenOf(node)) nodes.push(child);
    checkThoughts(nodes.length);
  }
}

/** Level by level. The nesting is the link, so ids may be missing or repeated. */
function linkNested({ roots, beside }: Found, file: ImportFile): LinkedRow[] {
  checkSize(roots);
  const queue = roots.map((node, index) => ({ node, path: String(index + 1), parent: -1 }));
  const entries: ThoughtFields[] = [];
  for (const { node, path, parent } of queue) {
    childrenOf(node).forEach((child, index) =>
      queue.push({ node: child, path: `${path}.${index + 1}`, parent: entries.length }),
    );
    const record: Fields = isRecord(node) ? { ...node } : { text: node };
    delete record[keysOf(record).children ?? 'children'];
    if (!keysOf(record).text && parent < 0) record.text = problemOf({ ...beside, ...record });
    entries.push({ record, place: say(`thought ${path}`, `想法 ${path}`) });
  }
  const linked = rowsFrom(entries, file).map((row): LinkedRow => ({ row, parents: [] }));
  queue.forEach(({ parent }, index) => parent >= 0 && linked[index].parents.push(linked[parent]));
  const { id, ...about } = beside;
  linked[0].row.extra = { run: id, ...about, ...linked[0].row.extra };
  return linked;
}
