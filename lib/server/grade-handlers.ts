import type { Work } from '@/lib/core';
import { gradeQuerySchema, type Estimate, type Grading } from '@/lib/diagnosis';
import { FILE_LIMITS } from '@/lib/formats';
import { subjectQuery } from './diagnosis-handlers';
import { importQuery } from './import-handlers';
import type { Host } from './host';
import { planPaidJob } from './plan-of';
import { readBytes, readJsonBody, readQuery } from './requests';
import { json } from './responses';
import type { Call } from './route';
import type { ScoresFile } from './tasks/scores';

type CallOn = Call<{ id: string }>;

export function gradeBatch({ host, params, query, work }: CallOn): Promise<Response> {
  const input = { batch: params.id, query: readQuery(query, gradeQuerySchema) };
  return host.reports.onBatch('grade', input, work);
}

export function addScores(
  host: Host,
  batch: string,
  file: ScoresFile,
  work: Work,
): Promise<Grading> {
  return host.workers.run('storeScores', { ...file, batch }, { ...work, topic: batch });
}

export async function uploadScores({
  host,
  params,
  request,
  query,
  work,
}: CallOn): Promise<Response> {
  const { name } = readQuery(query, importQuery.omit({ map: true }));
  const bytes = await readBytes(request, FILE_LIMITS.bytes);
  return json(
    await addScores(host, params.id, { bytes, name, map: query.getAll('map') }, work),
    201,
  );
}

export function listGradings({ host, query }: Call): Grading[] {
  return host.analysis.gradings.list(readQuery(query, subjectQuery));
}

export async function estimateGrading(call: Call): Promise<Estimate> {
  return (await planPaidJob('gradingPlan', call)).estimate;
}

export async function createGrading(call: Call): Promise<Response> {
  return json(call.host.analysis.gradings.begin(await planPaidJob('gradingPlan', call)), 201);
}

export function getGrading({ host, params }: CallOn): Grading {
  return host.analysis.gradings.get(params.id);
}

export async function commandGrading({ host, params, request }: CallOn): Promise<Grading> {
  return host.analysis.gradings.command(params.id, await readJsonBody(request));
}

export async function deleteGrading({ host, params }: CallOn): Promise<{ deleted: string }> {
  await host.analysis.gradings.delete(params.id);
  return { deleted: params.id };
}
