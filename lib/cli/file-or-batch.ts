import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Option } from 'commander';
import { InputError } from '@/lib/core';
import { importFile, type Host } from '@/lib/server';
import type { ImportOrder, StoredImport } from '@/lib/server/tasks/import';
import { withInputFile } from './open-input';
import { tell } from './output';
import { withProgress } from './progress';
import { repeatedFlag } from './spec-flags';

export interface MapFlags {
  map?: string[];
}

export function mapOption(): Option {
  return new Option(
    '--map <field=path>',
    'where a field of samples or labelled steps is, such as completions=outputs.*.text; may be repeated',
  ).argParser(repeatedFlag);
}

/** Whether an argument names a stored batch, or else a file. It refuses anything else. */
export function namesBatch(given: string, { workspace }: Host): boolean {
  if (workspace.store.getBatch(given)) return true;
  if (given === '-' || existsSync(given)) return false;
  const en = `${given}: there is no such file, and no batch with this id. "thoughtscope list" shows the batches.`;
  throw new InputError({ en }, 'not_found');
}

/** The stored batch that an argument names, or else its file, imported. */
export async function openBatch(
  given: string,
  host: Host,
  { map }: MapFlags = {},
): Promise<{ batch: string }> {
  if (!namesBatch(given, host)) return importAndTell(host, given, { map });
  if (!map) return { batch: given };
  throw new InputError({
    en: `--map: ${given} is a stored batch. Give the file to map it anew.`,
  });
}

export async function importAndTell(
  host: Host,
  path: string,
  options: Pick<ImportOrder, 'map' | 'given'>,
): Promise<StoredImport> {
  const imported = await withInputFile(path, (content) =>
    withProgress((work) => importFile(host, { ...options, content, name: basename(path) }, work)),
  );
  tellOfImport(imported);
  return imported;
}

/** Says how a file's fields were read, and what was wrong with it. */
export function tellOfImport({ fields, warnings }: StoredImport): void {
  const pairs = Object.entries(fields?.map ?? {}).flatMap(([field, paths]) =>
    paths.map((it) => (it === field ? field : `${field}=${it}`)),
  );
  if (pairs.some((pair) => pair.includes('='))) tell(`Fields: ${pairs.join(', ')}`);
  for (const warning of warnings) tell(`Warning: ${warning.en}`);
  if (fields?.guessed)
    tell('To read a field otherwise, give --map FIELD=PATH, or FIELD= for none.');
}
