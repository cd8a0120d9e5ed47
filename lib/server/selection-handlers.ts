import { z } from 'zod';
import { pickQuerySchema } from '@/lib/diagnosis/selection';
import { queryInt, readQuery } from './requests';
import type { Call } from './route';

/** Each problem comes with two whole samples, so a stretch is short. */
export const picksQuery = pickQuerySchema.extend({
  offset: queryInt.default(0),
  limit: queryInt.pipe(z.number().max(50)).default(5),
});

export function listPicks({ host, params, query, work }: Call<{ id: string }>): Promise<Response> {
  const { offset, limit, ...choice } = readQuery(query, picksQuery);
  return host.reports.onBatch(
    'picks',
    { batch: params.id, query: choice, page: { offset, limit } },
    work,
  );
}
