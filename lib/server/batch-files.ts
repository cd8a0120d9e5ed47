import { z } from 'zod';
import { InputError, joinPhrases, say, specInputSchema, validate } from '@/lib/core';
import { batchLimitsSchema } from '@/lib/engine';
import {
  fileNameFor,
  listOptionsSchema,
  resultsCsv,
  type Doubt,
  type ListPreview,
} from '@/lib/formats';
import type { Host } from './host';
import { readJsonBody, readQuery } from './requests';
import { download, json } from './responses';
import type { Call } from './route';
import { previewList, readListRows, type GivenList, type ListContext } from './tasks/read-list';

const LIST_BYTES = 32 * 2 ** 20;
const SHORT_TEXT = 4000;

export const batchSchema = z.strictObject({
  spec: specInputSchema.omit({ input: true }),
  name: z.string().max(200).optional(),
  /** An input may come with a seed of its own, so that one batch can try it several times. */
  inputs: z
    .array(z.union([z.string(), z.strictObject({ input: z.string(), seed: z.int() })]))
    .optional(),
  text: z.string().optional(),
  file: z.strictObject({ name: z.string().max(300), base64: z.string() }).optional(),
  ...listOptionsSchema.shape,
  ...batchLimitsSchema.shape,
});
export const previewSchema = batchSchema.omit({ inputs: true });
export const resultsQuery = z.object({ format: z.enum(['json', 'csv']).default('json') });

export async function createBatch({ host, request, work }: Call): Promise<Response> {
  const given = validate(batchSchema, await readJsonBody(request, LIST_BYTES));
  const { inputs, text, file, spec } = given;
  if ([inputs, text, file].filter((source) => source !== undefined).length !== 1) {
    throw new InputError(
      say('Give exactly one of inputs, text and file.', '请在 inputs、text 和 file 中选一项提供。'),
    );
  }
  const batch = {
    name: given.name || file?.name || spec.task,
    spec,
    ...batchLimitsSchema.parse(given),
  };
  if (inputs) {
    const rows = inputs.map((it, i) => ({
      ...(typeof it === 'string' ? { input: it } : { input: it.input, spec: { seed: it.seed } }),
      line: i + 1,
    }));
    return json(await host.batches.createStaged({ ...batch, rows }, work), 201);
  }
  const { doubts, ...list } = await (isShort(given)
    ? readListRows(listIn(given), onThisThread(host))
    : host.workers.run('readRows', listIn(given), work));
  if (doubts.length > 0) throw new InputError(joinPhrases(...doubts.map(asRefusal)));
  return json(await host.batches.createStaged({ ...batch, ...list }, work), 201);
}

/** Reads a list as `createBatch` would, and stores nothing. */
export async function previewBatch({ host, request, work }: Call): Promise<ListPreview> {
  const given = validate(previewSchema, await readJsonBody(request, LIST_BYTES));
  if ((given.text === undefined) === (given.file === undefined)) {
    throw new InputError(say('Give either text or file.', '请在 text 和 file 中选一项提供。'));
  }
  return isShort(given)
    ? previewList(listIn(given), onThisThread(host))
    : host.workers.run('previewList', listIn(given), work);
}

function listIn(given: z.infer<typeof previewSchema>): GivenList {
  const { spec, text = '', file } = given;
  const bytes = file ? Buffer.from(file.base64, 'base64') : Buffer.from(text);
  const options = listOptionsSchema.parse(given);
  return { bytes, name: file?.name ?? '', task: spec.task, options, language: spec.language };
}

/** A few typed lines are read sooner than a thread starts. A file may unpack to any size. */
function isShort({ text }: { text?: string }): boolean {
  return text !== undefined && text.length <= SHORT_TEXT;
}

function onThisThread(host: Host): ListContext {
  return {
    host: async () => host,
    onProgress: () => undefined,
    interruptible: async (work) => work(),
  };
}

function asRefusal({ why, replies }: Doubt): Doubt['why'] {
  const ways = replies.map(({ options }) => JSON.stringify(options).slice(1, -1));
  return joinPhrases(why, say(`Add ${ways.join(', or ')}.`, `请添加 ${ways.join('，或 ')}。`));
}

export async function batchResults({
  host,
  params,
  query,
  work,
}: Call<{ id: string }>): Promise<Response> {
  const input = { batch: params.id };
  if (readQuery(query, resultsQuery).format === 'json')
    return host.reports.onBatch('results', input, work);
  const fileName = fileNameFor([host.batches.stored(params.id).name, 'results'], 'csv');
  return download(
    await host.reports.read('resultsCsv', input, work),
    fileName,
    'text/csv; charset=utf-8',
  );
}

export function batchCsv({ batches, workspace }: Host, id: string): string {
  return resultsCsv(batches.results(id), workspace.list(id));
}
