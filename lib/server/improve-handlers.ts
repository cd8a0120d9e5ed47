import { z } from 'zod';
import type { ImproveEstimate, Improvement } from '@/lib/diagnosis/improve/improvement';
import { readJsonBody, readQuery } from './requests';
import { json } from './responses';
import type { Call } from './route';

export const improvementsQuery = z.object({ batch: z.string().optional() });

export function listImprovements({ host, query }: Call): Improvement[] {
  return host.analysis.improvements.list(readQuery(query, improvementsQuery).batch);
}

export async function estimateImprovement({ host, request }: Call): Promise<ImproveEstimate> {
  return host.analysis.improvements.estimate(await readJsonBody(request), host.defaultModel);
}

export async function createImprovement({ host, request }: Call): Promise<Response> {
  return json(
    await host.analysis.improvements.create(await readJsonBody(request), host.defaultModel),
    201,
  );
}

export function getImprovement({ host, params }: Call<{ id: string }>): Improvement {
  return host.analysis.improvements.get(params.id);
}
