import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Option } from 'commander';
import { InputError } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import type { Host } from '@/lib/server';
import { importFile } from '@/lib/server/import-handlers';
import { storeImport, type ImportOrder, type StoredImport } from '@/lib/server/tasks/import';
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

/** The stored batch that an argument names, or else its file, imported `into` a workspace. */
export async function openBatch(
  given: string,
  host: Host,
  { into, map }: MapFlags & { into?: Workspace } = {},
): Promise<{ workspace: Workspace; batch: string }> {
  const stored = host.workspace;
  if (stored.store.getBatch(given)) {
    if (!map) return { workspace: stored, batch: given };
    throw new InputError({
      en: `--map: ${given} is a stored batch. Give the file to map it anew.`,
    });
  }
  if (given !== '-' && !existsSync(given)) {
    const en = `${given}: there is no such file, and no batch with this id. "thoughtscope list" shows the batches.`;
    throw new InputError({ en }, 'not_found');
  }
  const { batch } = await importAndTell(host, given, { map, into });
  return { workspace: into ?? stored, batch };
}

/** Imports a file, and says how its fields were read and what was wrong with it. */
export async function importAndTell(
  host: Host,
  path: string,
  { into, ...options }: Pick<ImportOrder, 'map' | 'given'> & { into?: Workspace },
): Promise<StoredImport> {
  const imported = await withInputFile(path, (content) => {
    const order = { ...options, content, name: basename(path) };
    if (!into) return withProgress((work) => importFile(host, order, work));
    // No other thread can reach a workspace in memory.
    const { prices } = host.config;
    return storeImport({ ...order, prices }, { host: async () => ({ workspace: into }) });
  });
  const { fields, warnings } = imported;
  const pairs = Object.entries(fields?.map ?? {}).flatMap(([field, paths]) =>
    paths.map((it) => (it === field ? field : `${field}=${it}`)),
  );
  if (pairs.some((pair) => pair.includes('='))) tell(`Fields: ${pairs.join(', ')}`);
  for (const warning of warnings) tell(`Warning: ${warning.en}`);
  if (fields?.guessed)
    tell('To read a field otherwise, give --map FIELD=PATH, or FIELD= for none.');
  return imported;
}
