import { closeSync, createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { z } from 'zod';
import { ADVICE_HEADER, languageSchema, type Work } from '@/lib/core';
import { namelessFile } from '@/lib/formats/node/spool';
import type { Host } from './host';
import { readQuery } from './requests';
import { download } from './responses';
import type { Call } from './route';
import type { BatchExportOrder, WrittenBatch } from './tasks/export-batch';

export const promptsQuery = z.object({
  prompts: z.stringbool().default(true).describe('`false` leaves out prompts and raw replies.'),
});
export const batchExportQuery = promptsQuery.extend({
  format: z.string().default('json').describe('json or html.'),
  view: z
    .string()
    .max(2000)
    .optional()
    .describe('What a page opens at: the query of the batch’s address, such as `tab=grade`.'),
  language: languageSchema.optional(),
});

/** The file is written whole, to disk, before any of it is sent, so a failure sends none. */
export async function batchFile(
  { workers }: Host,
  order: BatchExportOrder,
  work: Work,
): Promise<WrittenBatch & { content: Readable }> {
  const fd = namelessFile();
  try {
    const written = await workers.run('exportBatch', { ...order, fd }, work);
    return { ...written, content: createReadStream('', { fd, start: 0 }) };
  } catch (error) {
    closeSync(fd);
    throw error;
  }
}

export async function downloadBatch(call: Call<{ id: string }>): Promise<Response> {
  const { host, params, query, work } = call;
  const { prompts, ...options } = readQuery(query, batchExportQuery);
  const file = await batchFile(host, { id: params.id, withoutPrompts: !prompts, ...options }, work);
  const body = Readable.toWeb(file.content) as ReadableStream;
  const response = download(body, file.fileName, file.contentType);
  response.headers.set('Content-Length', String(file.bytes));
  response.headers.set(ADVICE_HEADER, encodeURIComponent(JSON.stringify(file.notes)));
  return response;
}
