import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { LOCAL_PREFIX, type LocalModel, type LocalProgress } from '@/lib/core';
import { convert } from './convert';
import type { ModelsFolder } from './folder';
import { downloadWeights, sizeOf, type HubFile } from './hub';
import { checkDisk, checkMemory, diskFilled, isDiskFull, type Machine } from './machine';
import {
  downloadBytes,
  modelBytes,
  needsConverting,
  weightsTitle,
  type WeightsSource,
} from './plan';
import { RUNTIME_BYTES } from './runtime';

export interface SetUpTools {
  folder: ModelsFolder;
  machine: Machine;
  installRuntime(folder: string, signal: AbortSignal): Promise<void>;
  /** Loads the file, has it write a token, and gives its number of parameters. */
  tryOut(file: string, signal: AbortSignal): Promise<number>;
  signal: AbortSignal;
  onProgress(progress: LocalProgress): void;
}

/** A failure leaves nothing behind, except a download that is worth going on with. */
export async function setUp(source: WeightsSource, tools: SetUpTools): Promise<LocalModel> {
  const { folder, machine } = tools;
  const unlock = folder.lock();
  try {
    checkMemory(machine, weightsTitle(source), modelBytes(source));
    checkDisk(machine, folder.path, diskNeeded(source, folder));
    return source.offer ? await fetchOffer(source, tools) : await addFile(source, tools);
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    for (const path of source.offer ? folder.downloads(source.offer.name) : []) await rm(path);
    throw diskFilled(folder.path);
  } finally {
    folder.tidy();
    unlock();
  }
}

function partOf(folder: ModelsFolder, name: string, { checksum }: HubFile): string {
  return join(folder.homeOf(name), `${checksum}.partial`);
}

/** What is still to be fetched. */
export function bytesToFetch(source: WeightsSource, folder: ModelsFolder): number {
  if (!source.offer) return 0;
  const parts = source.files.map((file) => sizeOf(partOf(folder, source.offer.name, file)));
  return Math.max(0, downloadBytes(source) - parts.reduce((sum, bytes) => sum + bytes));
}

function diskNeeded(source: WeightsSource, folder: ModelsFolder): number {
  const converted = needsConverting(source) ? modelBytes(source) : 0;
  return (
    bytesToFetch(source, folder) + converted + (existsSync(folder.runtime) ? 0 : RUNTIME_BYTES)
  );
}

async function fetchOffer(
  source: WeightsSource & { offer: object },
  tools: SetUpTools,
): Promise<LocalModel> {
  const { folder, signal, onProgress } = tools;
  const { name, title, licence } = source.offer;
  const parts = source.files.map((file) => partOf(folder, name, file));
  await mkdir(folder.homeOf(name), { recursive: true });
  // The publisher may have changed a file since the last try.
  for (const path of folder.downloads(name)) if (!parts.includes(path)) await rm(path);

  let before = 0;
  for (const [i, file] of source.files.entries()) {
    const onBytes = (bytes: number): void =>
      onProgress({ stage: 'download', share: (before + bytes) / downloadBytes(source) });
    onBytes(sizeOf(parts[i]));
    await downloadWeights(file, parts[i], { signal, onBytes });
    before += file.bytes;
  }
  const weights = needsConverting(source) ? join(folder.homeOf(name), 'gguf.partial') : parts[0];
  try {
    if (needsConverting(source)) {
      const onShare = (share: number): void => onProgress({ stage: 'convert', share });
      await convert(parts, weights, { signal, onShare });
    }
    const parameters = await trial(weights, tools);
    const bytes = sizeOf(weights);
    await rename(weights, join(folder.homeOf(name), 'model.gguf'));
    for (const path of folder.downloads(name)) await rm(path);
    return folder.save(name, { title, file: 'model.gguf', bytes, parameters, licence });
  } finally {
    if (needsConverting(source)) await rm(weights, { force: true });
  }
}

/** The file stays where it is. */
async function addFile(
  source: WeightsSource & { path: string },
  tools: SetUpTools,
): Promise<LocalModel> {
  const { folder } = tools;
  const [file, title] = [source.path, weightsTitle(source)];
  const parameters = await trial(file, tools);
  const wanted = nameFor(title, parameters);
  const others = folder.ready().filter((it) => it.file !== file);
  const taken = (name: string): boolean => others.some((it) => it.model === LOCAL_PREFIX + name);
  let name = wanted;
  for (let copy = 2; taken(name); copy++) name = `${wanted}-${copy}`;
  return folder.save(name, { title, file, bytes: sizeOf(file), parameters, licence: null });
}

/** The name carries the size, so that a run says how small its model was wherever it is opened. */
export function nameFor(title: string, parameters: number): string {
  const plain = title
    .toLowerCase()
    .replace(/[^a-z\d.]+/g, '-')
    .slice(0, 80);
  const name = plain.replace(/^[.-]+|[.-]+$/g, '') || 'model';
  if (/(^|-)\d+(\.\d+)?[bm](-|$)/.test(name)) return name;
  const millions = Math.ceil(parameters / 1e6);
  return `${name}-${millions < 1000 ? `${millions}m` : `${Math.round(millions / 100) / 10}b`}`;
}

async function trial(file: string, tools: SetUpTools): Promise<number> {
  const { folder, signal, onProgress } = tools;
  if (!existsSync(folder.runtime)) {
    onProgress({ stage: 'runtime', share: null });
    await tools.installRuntime(folder.runtime, signal);
  }
  onProgress({ stage: 'trial', share: null });
  return tools.tryOut(file, signal);
}
