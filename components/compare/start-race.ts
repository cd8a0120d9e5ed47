import type { Backend } from '@/lib/client/backend';
import { httpBackend } from '@/lib/client/http-backend';
import { localBackend } from '@/lib/client/local-backend';
import type { Entrant } from '@/lib/course/compare';
import { Workspace } from '@/lib/engine';
import { forEachSide, shareOfLimit } from './for-each-side';
import type { CompareOrder } from './use-job';

export interface RaceLane {
  entrant: Entrant;
  backend: Backend;
  runId: string;
}

/** Starts a run for each side. They go flat out; it is the timeline that shows them in step. */
export async function startRace(order: CompareOrder<RaceLane[]>): Promise<void> {
  const { plan, limit, paused, stopped, report } = order;
  const workspace = new Workspace();
  const lanes = await forEachSide(
    plan.entrants,
    async (entrant): Promise<RaceLane> => {
      const backend = entrant.onServer ? httpBackend : localBackend(workspace);
      const spec = { ...entrant.method, input: plan.inputs[0] };
      const share = shareOfLimit(plan, entrant, limit);
      const cost = share && Math.min(share, spec.budget?.cost ?? share);
      const budget = { ...spec.budget, ...(cost && { cost }) };
      const { id } = await backend.create({ ...spec, budget, paused: true });
      return { entrant, backend, runId: id };
    },
    ({ backend, runId }) => backend.delete(runId),
  );
  if (paused.aborted) return;
  const tell = (type: 'resume' | 'pause' | 'stop'): Promise<unknown>[] =>
    lanes.map(({ backend, runId }) => backend.command(runId, { type }));
  paused.addEventListener('abort', () => void Promise.allSettled(tell('pause')));
  stopped.addEventListener('abort', () => void Promise.allSettled(tell('stop')));
  await Promise.all(tell('resume'));
  report(lanes);
}
