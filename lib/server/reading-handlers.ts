import type { Estimate } from '@/lib/diagnosis';
import type { ReadingJob } from '@/lib/diagnosis/readings/job';
import { correct, correctionsOf, type Corrections } from '@/lib/thinking';
import { readJsonBody } from './requests';
import { json } from './responses';
import type { Call } from './route';

type CallOn = Call<{ id: string }>;

export function getCorrections({ host: { workspace }, params }: CallOn): Corrections {
  return correctionsOf(workspace.store, workspace.get(params.id).id);
}

export async function correctSentence({
  host: { workspace },
  params,
  request,
}: CallOn): Promise<Corrections> {
  const given = await readJsonBody(request);
  return correct(workspace.store, params.id, workspace.tree(params.id), given);
}

export function listReadings({ host, params }: CallOn): ReadingJob[] {
  return host.analysis.readings.list({ run: host.workspace.get(params.id).id });
}

export async function estimateReading({ host, params, request }: CallOn): Promise<Estimate> {
  return host.analysis.readings.estimate(params.id, await readJsonBody(request));
}

export async function createReading({ host, params, request }: CallOn): Promise<Response> {
  return json(host.analysis.readings.create(params.id, await readJsonBody(request)), 201);
}

export async function commandReading({ host, params, request }: CallOn): Promise<ReadingJob> {
  return host.analysis.readings.command(params.id, await readJsonBody(request));
}

export async function deleteReadings(call: CallOn): Promise<Corrections> {
  await call.host.analysis.readings.clear(call.host.workspace.get(call.params.id).id);
  return getCorrections(call);
}
