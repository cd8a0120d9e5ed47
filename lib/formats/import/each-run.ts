import { InputError, isInputError, LIMITS, say, type Phrase } from '@/lib/core';
import { FILE_LIMITS } from '../limits';
import type { ImportFile } from './importer';

const MOST_WARNINGS = 10;

export type Items<Item> = Iterable<Item> & { length: number };

/** Reads each of a file's runs when it is asked for. A damaged one is left out with a warning, unless all are. */
export function eachRun<Item extends { label: string }, Run>(
  file: ImportFile,
  items: Items<Item>,
  read: (item: Item) => Run,
): Generator<Run> {
  checkCount(items.length);
  return eachPart(file, items, placeOfRun, read);
}

function placeOfRun({ label }: { label: string }): Phrase {
  return say(`run ${label}`, `运行 ${label}`);
}

/** The same for any parts of a file, such as rows, of which several may make one run. */
export function* eachPart<Item, Part>(
  file: Pick<ImportFile, 'warn' | 'progress'>,
  items: Items<Item>,
  placeOf: (item: Item) => Phrase,
  read: (item: Item, index: number) => Part,
): Generator<Part> {
  const faults: InputError[] = [];
  let index = 0;
  for (const item of items) {
    let part: Part;
    try {
      part = read(item, index++);
    } catch (error) {
      if (!isInputError(error)) throw error;
      const [place, { en, zh = en }] = [placeOf(item), error.phrase];
      faults.push(new InputError(say(`${place.en}: ${en}`, `${place.zh}：${zh}`), error.code));
      continue;
    }
    file.progress(index / items.length);
    yield part;
  }
  if (faults.length === index) throw faults[0];
  warnOfFaults(
    file,
    faults.map(({ phrase }) => phrase),
  );
}

/** All the parts at once, for a step that comes before any run is given. */
export function allParts<Item, Part>(
  ...[{ warn }, ...rest]: Parameters<typeof eachPart<Item, Part>>
): Part[] {
  return [...eachPart({ warn, progress: () => undefined }, ...rest)];
}

/** Names the first few things that were left out, and counts the rest. */
export function warnOfFaults(file: Pick<ImportFile, 'warn'>, faults: Phrase[]): void {
  for (const { en, zh = en } of faults.slice(0, MOST_WARNINGS)) {
    file.warn(say(`Left out ${en}`, `已略去 ${zh}`));
  }
  const more = faults.length - MOST_WARNINGS;
  if (more > 0) {
    file.warn(say(`More were damaged, and left out: ${more}.`, `另有 ${more} 项损坏，已略去。`));
  }
}

export function checkCount(runs: number): void {
  const most = FILE_LIMITS.runs;
  if (runs <= most) return;
  const why = say(
    `The file holds more than ${most} runs. Split it into smaller ones.`,
    `文件包含的运行超过 ${most} 次。请拆分后再试。`,
  );
  throw new InputError(why, 'too_large');
}

export function checkThoughts(thoughts: number): void {
  const most = LIMITS.thoughts;
  if (thoughts <= most) return;
  const why = say(
    `A run holds at most ${most} thoughts, and this one has more. Split it into smaller ones.`,
    `一次运行最多 ${most} 个想法，这里超过了上限。请拆分后再试。`,
  );
  throw new InputError(why, 'too_large');
}
