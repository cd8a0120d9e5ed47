import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, clip, say } from '@/lib/core';
import { readPinFile, storePins } from '@/lib/diagnosis';
import { readJson } from '@/lib/formats';
import { RECOGNISED_BY_BYTES, type Recognised } from '@/lib/formats/recognise/recognised';
import { packageRoot } from '@/lib/install';
import { readBytes, readQuery } from './requests';
import { download, json } from './responses';
import type { Call } from './route';

const PINS_BYTES = 16 * 2 ** 20;
const EXAMPLE_NAME = /^[a-z][a-z.-]*\.(?:jsonl?|csv)$/;

export const recogniseQuery = z.object({
  whole: z
    .enum(['true', 'false'])
    .default('true')
    .describe('false when the body is only the start of a file. Its first 256 kB are enough.'),
});

export async function recogniseUpload({ host, request, query, work }: Call): Promise<Recognised> {
  const isWhole = readQuery(query, recogniseQuery).whole === 'true';
  const head = await readBytes(request, RECOGNISED_BY_BYTES * 4);
  return host.workers.run('recognise', { head, isWhole }, work);
}

export async function importPins({ host, request }: Call): Promise<Response> {
  const pins = readPinFile(readJson(await readBytes(request, PINS_BYTES)));
  return json({ pins: pins.length, added: storePins(host.workspace, pins) }, 201);
}

export async function getExample({ params: { name } }: Call<{ name: string }>): Promise<Response> {
  const path = EXAMPLE_NAME.test(name) && join(packageRoot(), 'examples', name);
  const text = path && (await readFile(path, 'utf8').catch(() => undefined));
  if (text) return download(text, name, 'text/plain; charset=utf-8');
  const shown = clip(name, 60);
  throw new InputError(say(`There is no example "${shown}".`, `没有示例“${shown}”。`), 'not_found');
}
