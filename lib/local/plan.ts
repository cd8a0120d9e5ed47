import { existsSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import { clip, Fault, InputError, joinPhrases, say, type Phrase } from '@/lib/core';
import { GGUF_MAGIC } from './gguf';
import { lookUpFile, Refusal, sizeOf, type HubFile } from './hub';
import { findOffer, OFFERS, type OfferedModel } from './offers';

/** Where a model's weights come from: the hub, or a GGUF file that the user has. */
export type WeightsSource =
  | { offer: OfferedModel; files: HubFile[]; notes: Phrase[] }
  | { offer?: undefined; path: string; notes: Phrase[] };

/** With no name, the best small model that the hub gives. */
export async function findSource(
  given: string | undefined,
  hub: () => string,
): Promise<WeightsSource> {
  const named = given === undefined ? undefined : findOffer(given);
  if (given !== undefined && !named) return { path: await ggufPath(given), notes: [] };
  const notes: Phrase[] = [];
  for (const offer of named ? [named] : OFFERS.filter(({ larger }) => !larger)) {
    try {
      const looked = offer.files.map((file) => lookUpFile(hub(), offer.repository, file));
      return { offer, files: await Promise.all(looked), notes };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const missing = say(`${offer.title} is not to be had:`, `无法获取 ${offer.title}：`);
      notes.push(joinPhrases(missing, error.phrase));
    }
  }
  const advice = say(
    'Choose another model, set HF_ENDPOINT for a mirror, or give a GGUF file.',
    '请选择其他模型，或用 HF_ENDPOINT 指定镜像站，或提供一个 GGUF 文件。',
  );
  throw new Fault(joinPhrases(...notes, advice));
}

export function weightsTitle(source: WeightsSource): string {
  return source.offer ? source.offer.title : basename(source.path).replace(/\.gguf$/i, '');
}

export function downloadBytes(source: WeightsSource): number {
  return source.offer ? source.files.reduce((sum, { bytes }) => sum + bytes, 0) : 0;
}

export function needsConverting(source: WeightsSource): boolean {
  return source.offer !== undefined && source.files.length > 1;
}

/** The size of the GGUF file. Converting takes 16 bits for each weight to 8.5. */
export function modelBytes(source: WeightsSource): number {
  if (!source.offer) return sizeOf(source.path);
  return downloadBytes(source) * (needsConverting(source) ? 8.5 / 16 : 1);
}

async function ggufPath(given: string): Promise<string> {
  const path = resolve(given.replace(/^["']|["']$/g, '').replace(/^~(?=[\\/])/, homedir()));
  const shown = clip(given, 200);
  if (!existsSync(path) || !statSync(path).isFile()) {
    const names = OFFERS.map(({ name }) => name).join(', ');
    throw new InputError(
      say(
        `"${shown}" is neither a file nor one of the models on offer: ${names}.`,
        `“${shown}”既不是文件，也不是可选的模型（${names}）。`,
      ),
    );
  }
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(4), 0, 4).finally(() => file.close());
  if (String(buffer) === GGUF_MAGIC) return path;
  throw new InputError(
    say(
      `"${shown}" is not a GGUF file, or its start is damaged.`,
      `“${shown}”不是 GGUF 文件，或文件开头已损坏。`,
    ),
  );
}
