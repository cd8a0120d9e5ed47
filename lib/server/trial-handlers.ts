import { z } from 'zod';
import { languageSchema } from '@/lib/core';
import { mergingSchema } from '@/lib/diagnosis/trials';
import { downloadExported, figureQueryShape } from './file-handlers';
import { readQuery } from './requests';
import type { Call } from './route';

export const trialsQuery = mergingSchema.extend({
  task: z.string().describe('A `task` of the diagnosis’s `trials.tasks`.'),
});
export const trialsExportQuery = trialsQuery.extend({
  format: z.string(),
  ...figureQueryShape,
  language: languageSchema.default('en'),
});

export function getTrials({ host, params, query, work }: Call<{ id: string }>): Promise<Response> {
  const { task, ...merging } = readQuery(query, trialsQuery);
  return host.reports.onBatch('trials', { batch: params.id, task, merging }, work);
}

export async function downloadTrials(call: Call<{ id: string }>): Promise<Response> {
  const { task, format, by, skip, ...options } = readQuery(call.query, trialsExportQuery);
  const wanted = { batch: call.params.id, task, merging: { by, skip }, format, options };
  const work = { ...call.work, topic: wanted.batch };
  return downloadExported(await call.host.workers.run('exportTrials', wanted, work));
}
