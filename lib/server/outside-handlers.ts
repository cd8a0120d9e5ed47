import { z } from 'zod';
import type { Feedback, Receipt } from '@/lib/core';
import { queryInt, readJsonBody, readQuery } from './requests';
import { json } from './responses';
import type { Call } from './route';

type RunCall = Call<{ id: string }>;

export const reportQuery = z.object({ after: queryInt.default(0) });
export const feedbackQuery = reportQuery.extend({
  wait: queryInt.pipe(z.number().max(60)).default(0),
});

export async function createOutsideRun({ host, request }: Call): Promise<Response> {
  return json(host.workspace.outside.create(await readJsonBody(request)), 201);
}

export async function reportEvents({ host, params, query, request }: RunCall): Promise<Receipt> {
  const { after } = readQuery(query, reportQuery);
  return host.workspace.outside.report(params.id, await readJsonBody(request), after);
}

export function getFeedback({ host, params, query, request }: RunCall): Promise<Feedback> {
  const { after, wait } = readQuery(query, feedbackQuery);
  return host.workspace.outside.feedbackWhenFree(params.id, after, wait * 1000, request.signal);
}
