import { z } from 'zod';
import { ADVICE_HEADER, languageSchema } from '@/lib/core';
import {
  fieldMapOf,
  figureOptionsSchema,
  FILE_LIMITS,
  previewFields,
  readImport,
  unpackFile,
  type Exported,
  type FieldsPreview,
  type Imported,
} from '@/lib/formats/node';
import type { Host } from './host';
import { readBytes, readQuery } from './requests';
import { download, json } from './responses';
import type { Call } from './route';
import { momentQuery } from './run-handlers';

export const importQuery = z.object({
  name: z.string().max(300).default('upload'),
  map: z
    .array(z.string())
    .optional()
    .describe('FIELD=PATH: where a field of samples or labelled steps is. May be repeated.'),
});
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
});

/** Stores a file's runs as one batch, or nothing. `map` holds `FIELD=PATH` pairs. */
export async function importFile(
  { workspace }: Pick<Host, 'workspace'>,
  bytes: Uint8Array,
  name: string,
  map?: string[],
  given: { problem?: string; expected?: string } = {},
): Promise<{ batch: string; runs: string[] } & Omit<Imported, 'logs'>> {
  const options = {
    ...given,
    map: fieldMapOf(map),
    priceOf: workspace.environment.services.priceOf,
  };
  const { logs, ...told } = readImport(await unpackFile(bytes), name, options);
  return { ...workspace.import(name, logs, told.warnings), ...told };
}

export async function importUpload({ host, request, query }: Call): Promise<Response> {
  const { name } = readQuery(query, importQuery.omit({ map: true }));
  const bytes = await readBytes(request, FILE_LIMITS.bytes);
  return json(await importFile(host, bytes, name, query.getAll('map')), 201);
}

export async function previewUpload({ request, query }: Call): Promise<FieldsPreview> {
  const bytes = await unpackFile(await readBytes(request, FILE_LIMITS.bytes));
  return previewFields(bytes, fieldMapOf(query.getAll('map')));
}

export async function downloadRun({
  host,
  params,
  query,
  work,
}: Call<{ id: string }>): Promise<Response> {
  const { id } = host.workspace.get(params.id);
  const { format, at, path, ...rest } = readQuery(query, exportQuery);
  const options = { winningPath: path === 'winning', ...rest };
  return downloadExported(await host.workers.run('exportRun', { id, at, format, options }, work));
}

export function downloadExported(file: Exported): Response {
  const response = download(file.body, file.fileName, file.contentType);
  response.headers.set(ADVICE_HEADER, encodeURIComponent(JSON.stringify(file.notes)));
  return response;
}
