import { z } from 'zod';
import { say, type Work } from '@/lib/core';
import { FILE_LIMITS, type FieldsPreview } from '@/lib/formats';
import { withSpool } from '@/lib/formats/node/spool';
import type { Host } from './host';
import { bodyOf, readQuery } from './requests';
import { json } from './responses';
import type { Call } from './route';
import { withSmallHeap } from './small-heap';
import type { ImportOrder, StoredImport } from './tasks/import';

export const importQuery = z.object({
  name: z.string().max(300).default('upload'),
  map: z
    .array(z.string())
    .optional()
    .describe('FIELD=PATH: where a field of samples or labelled steps is. May be repeated.'),
});

const SENDING = say('Sending the file', '正在发送文件');

/** Stores a file's runs as one batch, or nothing, off this thread. */
export function importFile(
  { workers, config }: Pick<Host, 'workers' | 'config'>,
  order: Omit<ImportOrder, 'prices'>,
  work?: Work,
): Promise<StoredImport> {
  return withSmallHeap(() => workers.run('importFile', { ...order, prices: config.prices }, work));
}

export async function importUpload({ host, request, query, work }: Call): Promise<Response> {
  const { name } = readQuery(query, importQuery.omit({ map: true }));
  const stored = await withSpool(uploadIn(request, work), (content) =>
    importFile(host, { content, name, map: query.getAll('map') }, work),
  );
  return json(stored, 201);
}

export function previewUpload({ host, request, query, work }: Call): Promise<FieldsPreview> {
  return withSpool(uploadIn(request, work), (content) =>
    host.workers.run('previewImport', { content, map: query.getAll('map') }, work),
  );
}

async function* uploadIn(request: Request, work: Work = {}): AsyncGenerator<Uint8Array> {
  const total = Number(request.headers.get('content-length')) || undefined;
  let done = 0;
  for await (const chunk of bodyOf(request, FILE_LIMITS.bytes)) {
    work.onProgress?.({ stage: SENDING, done: (done += chunk.length), total, unit: 'bytes' });
    yield chunk;
  }
}
