import { isInputError } from '@/lib/core';
import { FILE_LIMITS } from '../limits';
import type { Bytes } from '../text/decode-text';
import { NotAList, piecesOf, type ListPiece } from '../text/json-list';
import { isRecord } from '../text/parse-json';
import { checkCount, checkThoughts } from './each-run';
import type { Importer, ImportFile } from './importer';
import { importerFor, IMPORTERS } from './importers';
import { fileOf, type ImportOptions, type OpenFile } from './open-file';
import { checkListDepth } from './plain/depth';

type ItemsAre = ReturnType<NonNullable<Importer['itemsAre']>>;

/** How many items of a long list tell what its items are. */
const JUDGED_BY = 200;

/**
 * A long JSON array or JSON Lines, without its text. Its items are left in the file if their
 * importer streams. Throws `NotAList`, now or while those are first read, if it must be read whole.
 */
export function openList(bytes: Bytes, name: string, options: ImportOptions): OpenFile {
  const pieces = piecesOf(bytes);
  const [first] = pieces;
  const start = first.parse().items;
  const opened = fileOf({ text: '', data: start }, name, options);
  const { file } = opened;
  const importer = Object.keys(file.map).length === 0 && streamingImporter(file, start);
  const check = lengthCheck(file, start);
  // Counting is quicker than parsing and holds nothing, so a list that is too long ends here.
  let count = 0;
  let last = first;
  for (last of pieces) check((count += last.count));
  const { cutOff } = last.parse();
  if (importer) {
    file.items = { [Symbol.iterator]: () => itemsFor(importer, file, pieces) };
    file.cutOff = cutOff;
    return opened;
  }
  const data: unknown[] = [];
  for (const piece of pieces) for (const item of piece.parse().items) data.push(item);
  if (check(count) === 'thoughts') checkListDepth(data);
  return fileOf({ text: '', data, cutOff }, name, options);
}

function streamingImporter(file: ImportFile, start: unknown[]): Importer | undefined {
  const importer = IMPORTERS.find((it) => it.streams?.(start));
  return importer && importerFor(file) === importer ? importer : undefined;
}

/** A later item may be one that an importer further up the table would have taken the file for. */
function* itemsFor(
  importer: Importer,
  file: ImportFile,
  pieces: Iterable<ListPiece>,
): Generator<unknown> {
  for (const piece of pieces) {
    const { items } = piece.parse();
    const rivals = IMPORTERS.slice(0, IMPORTERS.indexOf(importer));
    if (rivals.some((it) => it.recognises({ ...file, data: items }))) throw new NotAList();
    yield* items;
  }
}

/** Refuses a file that was read whole for a list that is too long, before its items are looked at. */
export function checkLists(file: ImportFile): void {
  const { data } = file;
  const places = isRecord(data) ? Object.keys(data) : [undefined];
  for (const key of places) {
    const list = key === undefined ? data : (data as Record<string, unknown>)[key];
    if (!Array.isArray(list) || list.length <= FILE_LIMITS.runs) continue;
    const start = list.slice(0, JUDGED_BY);
    const short = key === undefined ? start : { ...(data as object), [key]: start };
    const items = lengthCheck({ ...file, data: short }, start)(list.length);
    if (items === 'thoughts') checkListDepth(list);
  }
}

/** The importer is asked only about a list that is longer than the lowest limit. */
function lengthCheck(file: ImportFile, start: unknown[]): (count: number) => ItemsAre {
  let known: { items: ItemsAre } | undefined;
  return (count) => {
    if (count <= FILE_LIMITS.runs) return undefined;
    known ??= { items: itemsAre({ ...file, warn: () => undefined }, start) };
    if (known.items === 'runs') checkCount(count);
    if (known.items === 'thoughts') checkThoughts(count);
    return known.items;
  };
}

function itemsAre(file: ImportFile, start: unknown[]): ItemsAre {
  try {
    return importerFor(file)?.itemsAre?.(file, start);
  } catch (error) {
    // The start alone may lack a field that a person named. The whole file then has the say.
    if (isInputError(error)) return undefined;
    throw error;
  }
}
