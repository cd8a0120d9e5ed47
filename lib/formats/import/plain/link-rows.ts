import { clip, say, type InputError, type Phrase } from '@/lib/core';
import { asText } from '@/lib/formats/text/parse-json';
import { isMissing, parseNumber } from '@/lib/formats/text/parse-number';
import { faultAt, type ThoughtRow } from './rows';

export interface LinkedRow {
  row: ThoughtRow;
  parents: LinkedRow[];
}

const CYCLE_SHOWN = 6;

/** Finds each row's parents, and puts it after them. Otherwise rows keep their order. */
export function linkRows(rows: ThoughtRow[]): LinkedRow[] {
  const linked = rows.map((row): LinkedRow => ({ row, parents: [] }));
  const find = finderOf(linked);
  // Where ids start at 1, a root's parent is often 0. Beside another root, it is a lost row.
  const hasRoot = rows.some(({ parents }) => parents.every((it) => !find(it) && namesNoRow(it)));
  for (const entry of linked) {
    const parents = entry.row.parents.flatMap((name) => {
      const parent = find(name);
      if (!hasRoot && parseNumber(name) === 0 && (parent ?? entry) === entry) return [];
      if (parent) return [parent];
      if (namesNoRow(name)) return [];
      throw noSuchRow(entry.row, say('the parent', '父节点'), name);
    });
    entry.parents = [...new Set(parents)];
  }
  if (rows.every(({ parents }) => parents.length === 0)) linkByChildren(linked, find);
  return parentsFirst(linked);
}

function namesNoRow(name: unknown): boolean {
  return isMissing(name) || parseNumber(name) === -1;
}

function linkByChildren(linked: LinkedRow[], find: (id: unknown) => LinkedRow | undefined): void {
  for (const entry of linked) {
    for (const name of entry.row.children ?? []) {
      const child = find(name);
      if (!child && !namesNoRow(name)) throw noSuchRow(entry.row, say('a child', '子节点'), name);
      if (!child?.parents.includes(entry)) child?.parents.push(entry);
    }
  }
}

function noSuchRow({ id, place }: ThoughtRow, relative: Phrase, name: unknown): InputError {
  const cause = say(
    `${relative.en} of ${shown(id)} is ${shown(name)}, but no row has that id.`,
    `${shown(id)} 的${relative.zh}是 ${shown(name)}，但没有哪一行使用这个 id。`,
  );
  return faultAt(place, cause);
}

/** An id is matched exactly if it can be; else 7, "7" and a spreadsheet's "7.0" are the same. */
function finderOf(linked: LinkedRow[]): (id: unknown) => LinkedRow | undefined {
  const exactKey = (id: unknown): string => JSON.stringify(typeof id === 'string' ? id.trim() : id);
  const looseKey = (id: unknown): string =>
    asText(id)
      .trim()
      .replace(/^0*(\d{1,20})(?:[.,]0{1,20})?$/, '$1');
  const exact = new Map<string, LinkedRow>();
  const loose = new Map<string, LinkedRow>();
  for (const entry of linked) {
    const { id, place } = entry.row;
    const first = exact.get(exactKey(id))?.row.place;
    if (first) {
      const cause = say(
        `the id ${shown(id)} is repeated; ${first.en} has it too.`,
        `id ${shown(id)} 重复了，${first.zh}也使用了它。`,
      );
      throw faultAt(place, cause);
    }
    exact.set(exactKey(id), entry);
    loose.set(looseKey(id), entry);
  }
  return (id) => (id === null ? undefined : (exact.get(exactKey(id)) ?? loose.get(looseKey(id))));
}

function parentsFirst(linked: LinkedRow[]): LinkedRow[] {
  const placed = new Set<LinkedRow>();
  const waiting = new Map<LinkedRow, LinkedRow[]>();
  for (const next of linked) {
    const queue = [next];
    for (const entry of queue) {
      const awaited = entry.parents.find((parent) => !placed.has(parent));
      if (awaited) {
        if (!waiting.has(awaited)) waiting.set(awaited, []);
        waiting.get(awaited)?.push(entry);
        continue;
      }
      placed.add(entry);
      for (const child of waiting.get(entry) ?? []) queue.push(child);
    }
  }
  const stuck = linked.find((entry) => !placed.has(entry));
  if (stuck) throw cycleAbove(stuck, placed);
  return [...placed];
}

function cycleAbove(start: LinkedRow, placed: Set<LinkedRow>): InputError {
  const walked = new Set<LinkedRow>();
  let at = start;
  while (!walked.has(at)) {
    walked.add(at);
    at = at.parents.find((parent) => !placed.has(parent)) ?? at;
  }
  const path = [...walked];
  const cycle = path.slice(path.indexOf(at)).map(({ row }) => shown(row.id));
  const more = cycle.length > CYCLE_SHOWN ? ['…'] : [];
  const names = [...cycle.slice(0, CYCLE_SHOWN), ...more, cycle[0]].join(' → ');
  const cause = say(`the parents form a cycle: ${names}.`, `父节点构成了循环：${names}。`);
  return faultAt(at.row.place, cause);
}

function shown(id: unknown): string {
  return `"${clip(asText(id), 40)}"`;
}
