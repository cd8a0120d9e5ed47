import { api } from '@/lib/client/http';
import { InputError, type BatchResults, type BatchView, type Run } from '@/lib/core';
import { runTrials, type ArmRun } from '@/lib/course/trials';
import type { JobControl } from '@/lib/runner';
import { forEachSide, shareOfLimit } from './for-each-side';
import type { CompareOrder } from './use-job';

const REPORT_MS = 250;
const POLL_MS = 700;

export interface MeasuredSides {
  trials: ArmRun[];
  /** The batch of each side that runs on the server, by the side's letter. */
  batches: Record<string, BatchView>;
}

/** Has every side try every problem with every seed: here, or as a batch on the server. */
export async function measureSides(order: CompareOrder<MeasuredSides>): Promise<void> {
  const { plan, limit, paused: signal, report } = order;
  const { entrants, inputs, seeds } = plan;
  const remote = entrants.filter(({ onServer }) => onServer);
  const local = entrants.filter(({ onServer }) => !onServer);
  const rows = seeds.flatMap((seed) => inputs.map((input) => ({ input, seed })));
  const created = await forEachSide(
    remote,
    (entrant) =>
      createBatch({
        name: `Compare ${entrant.letter}: ${entrant.name.en}`,
        spec: { ...entrant.method, paused: true },
        inputs: rows,
        cost: shareOfLimit(plan, entrant, limit),
      }),
    ({ id }) => api.delete(`/api/batches/${id}`),
  );

  const batches: MeasuredSides['batches'] = {};
  const trials = entrants.map((): ArmRun[] => []);
  const here = runTrials({
    ...{ inputs, seeds, signal, arms: local.map(({ method }) => method) },
    onProgress(sofar) {
      const latest = sofar.at(-1)!;
      const arm = entrants.indexOf(local[latest.arm]);
      trials[arm].push({ ...latest, arm });
    },
  });
  const there = remote.map((entrant, index) =>
    followBatch(created[index].id, order, (batch, runs) => {
      const arm = entrants.indexOf(entrant);
      batches[entrant.letter] = batch;
      // A run is known by its place, so a batch that lacks one cannot be read.
      if (runs.length === rows.length)
        trials[arm] = runs.map((run, row) => ({ ...rows[row], arm, run }));
    }),
  );
  const tell = (): void => report({ trials: trials.flat(), batches });
  const timer = setInterval(tell, REPORT_MS);
  // One side's failure must not leave the others at work with no Cancel on the page.
  const endings = await Promise.allSettled([here, ...there]);
  clearInterval(timer);
  tell();
  for (const ending of endings) if (ending.status === 'rejected') throw ending.reason;
}

/** A batch would go on without a row that it cannot run. A comparison needs them all. */
async function createBatch(request: object): Promise<BatchView> {
  const batch = await api.post<BatchView>('/api/batches', request);
  if (batch.unreadable === 0) return batch;
  const { results } = await api.get<BatchResults>(`/api/batches/${batch.id}/results`);
  await api.delete(`/api/batches/${batch.id}`);
  const [en] = results.flatMap((result) => ('error' in result ? result.error : []));
  throw new InputError({ en });
}

/** A stopped batch is left paused, so what was paid for can still be resumed from its own page. */
async function followBatch(
  id: string,
  { paused, stopped }: JobControl,
  hear: (batch: BatchView, runs: Run[]) => void,
): Promise<void> {
  const command = (type: string): Promise<BatchView> =>
    api.post(`/api/batches/${id}/commands`, { type });
  if (paused.aborted) return;
  let batch = await command('resume');
  for (;;) {
    hear(batch, await api.get<Run[]>(`/api/runs?batch=${id}`));
    if (batch.status === 'ended' || batch.status === 'paused') return;
    if (!paused.aborted || batch.status === 'pausing') {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    if (paused.aborted) batch = await command(stopped.aborted ? 'stop' : 'pause');
    else batch = await api.get<BatchView>(`/api/batches/${id}`);
  }
}
