import { letOthersWrite, SLICE_MS } from '@/lib/core';
import type { SqliteFile } from './sqlite-file';
import type { Logs } from './sqlite-logs';
import type { Stages } from './sqlite-stages';

/** This much free room is soon used again, so by itself it is no reason to write. */
const SPARE_PAGES = 256;
const PAGES_AT_ONCE = 64;
/** A reader in another process can keep the write-ahead log from being cut for a while. */
const TRIES_AT_THE_LOG = 100;

/** Removes abandoned stages and deleted logs in short transactions, and shortens the files. */
export async function sweep(file: SqliteFile, stages: Stages, logs: Logs): Promise<void> {
  const abandoned = stages.abandoned();
  const isWaste = abandoned.length > 0 || logs.lastDetached() !== undefined;
  if (!isWaste && freePages(file) <= SPARE_PAGES) return;

  /** Does one small piece, and says whether there was any to do. */
  const step = (): boolean => {
    // SQLite searches the list of free pages for each one that it gives back, so that stays short.
    if (freePages(file) > SPARE_PAGES && shrink(file)) return true;
    const log = logs.lastDetached();
    if (log !== undefined) logs.removeSome(log);
    else if (abandoned.length === 0) return shrink(file);
    else if (!stages.removeSome(abandoned[0])) abandoned.shift();
    return true;
  };
  const slice = (): boolean => {
    const until = performance.now() + SLICE_MS;
    while (step()) if (performance.now() > until) return true;
    return false;
  };
  while (file.transaction(slice)) await letOthersWrite();
  for (let i = 0; i < TRIES_AT_THE_LOG && !file.emptyLog(); i++) await letOthersWrite();
}

function freePages(file: SqliteFile): number {
  return file.value<number>('PRAGMA freelist_count')!;
}

/** Says whether it gave any pages back. A file that could not be rewritten on upgrade gives none. */
function shrink(file: SqliteFile): boolean {
  const before = freePages(file);
  file.exec(`PRAGMA incremental_vacuum(${PAGES_AT_ONCE})`);
  return freePages(file) < before;
}
