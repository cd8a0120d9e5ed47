import type { Batch, BatchView, Json, Store } from '@/lib/core';
import { BATCH_PLAN } from './accounts';
import { viewOfBatch, type BatchPlan } from './batch-view';
import type { Workspace } from './workspace';

const KIND = 'batch-totals';

type Totals = Omit<BatchView, 'limits'>;

/** Under the batch's own id, keeping them would change its revision. */
const idFor = (batch: string): string => `batch:${batch}`;

/** A batch's runs added up. The sums are stored, and hold for as long as its revision does. */
export function totalsOf(workspace: Workspace, batch: Batch): Totals {
  const { store } = workspace;
  const revision = store.revisionOf(batch.id);
  const kept = store.getDocument(KIND, idFor(batch.id)) as
    { revision: string; totals: Totals } | undefined;
  if (kept?.revision === revision) return kept.totals;

  const runs = workspace.list(batch.id);
  const plan = store.getDocument(BATCH_PLAN, batch.id) as BatchPlan | undefined;
  const totals = viewOfBatch(store.getBatch(batch.id) ?? batch, runs, plan);
  // A run at work turns to paused, with no write, if its process dies.
  if (runs.some((it) => it.mode === 'driven' && ['running', 'pausing'].includes(it.status)))
    return totals;
  store.tryTransaction(() => {
    if (store.revisionOf(batch.id) !== revision) return;
    store.putDocument(KIND, idFor(batch.id), { revision, totals } as unknown as Json);
  });
  return totals;
}

export function deleteTotals(store: Store, batch: string): void {
  store.deleteDocument(KIND, idFor(batch));
}
