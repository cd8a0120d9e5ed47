import { z } from 'zod';
import { ADVICE_HEADER, languageSchema } from '@/lib/core';
import { figureOptionsSchema, type Exported } from '@/lib/formats/node';
import { promptsQuery } from './batch-export';
import { readQuery } from './requests';
import { download } from './responses';
import type { Call } from './route';
import { momentQuery } from './run-handlers';

export const figureQueryShape = {
  ...figureOptionsSchema.shape,
  preview: z
    .stringbool()
    .optional()
    .describe('In place of the file, JSON with its `svg`, its `fit` to a page, and `remedies`.'),
};
export const exportQuery = momentQuery.extend({
  format: z.string(),
  ...figureQueryShape,
  path: z.enum(['all', 'winning']).default('all'),
  language: languageSchema.optional(),
  ...promptsQuery.shape,
});

export async function downloadRun({
  host,
  params,
  query,
  work,
}: Call<{ id: string }>): Promise<Response> {
  const { id } = host.workspace.get(params.id);
  const { format, at, path, prompts, ...rest } = readQuery(query, exportQuery);
  const options = { winningPath: path === 'winning', withoutPrompts: !prompts, ...rest };
  return downloadExported(await host.workers.run('exportRun', { id, at, format, options }, work));
}

export function downloadExported(file: Exported): Response {
  const response = download(file.body, file.fileName, file.contentType);
  response.headers.set(ADVICE_HEADER, encodeURIComponent(JSON.stringify(file.notes)));
  return response;
}
