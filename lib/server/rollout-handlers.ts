import { z } from 'zod';
import type { RolloutEstimate, RolloutJob, RunRollouts } from '@/lib/diagnosis/rollouts';
import { subjectQuery } from './diagnosis-handlers';
import { planPaidJob } from './plan-of';
import { queryInt, readJsonBody, readQuery } from './requests';
import { json } from './responses';
import type { Call } from './route';

type CallOn = Call<{ id: string }>;

export function listRollouts({ host, query }: Call): RolloutJob[] {
  return host.analysis.rollouts.list(readQuery(query, subjectQuery));
}

export async function estimateRollouts(call: Call): Promise<RolloutEstimate> {
  return (await planPaidJob('rolloutsPlan', call)).estimate;
}

export async function createRollouts(call: Call): Promise<Response> {
  return json(call.host.analysis.rollouts.begin(await planPaidJob('rolloutsPlan', call)), 201);
}

export function getRollouts({ host, params }: CallOn): RolloutJob {
  return host.analysis.rollouts.get(params.id);
}

export async function commandRollouts({ host, params, request }: CallOn): Promise<RolloutJob> {
  return host.analysis.rollouts.command(params.id, await readJsonBody(request));
}

export async function deleteRollouts({ host, params }: CallOn): Promise<{ deleted: string }> {
  await host.analysis.rollouts.delete(params.id);
  return { deleted: params.id };
}

export const nodeQuery = z.object({
  node: queryInt.optional(),
  replies: z.enum(['true', 'false']).optional().describe('`false` gives the counts alone.'),
});

export function getRunRollouts({ host, params, query }: CallOn): RunRollouts {
  const { node, replies } = readQuery(query, nodeQuery);
  return host.analysis.rollouts.of(params.id, node, replies !== 'false');
}
