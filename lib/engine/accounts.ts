import { isCapped, type BatchLimits, type Json, type Run, type Store } from '@/lib/core';
import { Account, NOTHING, type Terms } from '@/lib/runner';

const LIMITS = 'batch-limits';
export const BATCH_PLAN = 'batch-plan';

/** Undefined for a batch that was imported or replayed. */
export function limitsOf(store: Store, batch: string): BatchLimits | undefined {
  const changed = store.getDocument(LIMITS, batch) as BatchLimits | undefined;
  // Version 1 kept them in the plan, which is too large to read for each call.
  return changed ?? (store.getDocument(BATCH_PLAN, batch) as { limits?: BatchLimits })?.limits;
}

export function saveLimits(store: Store, batch: string, limits: BatchLimits): void {
  store.putDocument(LIMITS, batch, limits as unknown as Json);
}

export function batchAccount(store: Store, batch: string): Account {
  return new Account(store, 'batch', batch, {
    limits: () => limitsOf(store, batch) ?? { concurrency: Infinity },
    earlier: () => store.listRuns(batch).flatMap(({ id }) => store.listCalls(id)),
  });
}

/** For a new batch. Its first balance would otherwise be worked out by reading every run. */
export function openBatchAccount(store: Store, batch: string): void {
  batchAccount(store, batch).write({ known: NOTHING, assumed: NOTHING });
}

export function deleteBatchAccount(store: Store, batch: string): void {
  batchAccount(store, batch).delete();
  store.deleteDocument(LIMITS, batch);
}

/** The batch whose caps a run is under: its own, or the one that it was forked out of. */
export function payerOf(store: Store, { batch, capsFrom }: Run): string | undefined {
  const payer = batch ?? capsFrom;
  return payer && store.getBatch(payer) ? payer : undefined;
}

/** The batch whose caps a fork of this run stays under. */
export function cappedPayerOf(store: Store, run: Run): string | undefined {
  const payer = payerOf(store, run);
  return payer && isCapped(limitsOf(store, payer) ?? {}) ? payer : undefined;
}

/** Every account that a run's calls are charged to, whoever asks for them. */
export function accountsOf(store: Store, run: Run, limits: Terms['limits']): Account[] {
  const own = new Account(store, 'run', run.id, { limits, earlier: () => store.listCalls(run.id) });
  const payer = payerOf(store, run);
  return payer ? [own, batchAccount(store, payer)] : [own];
}

/** Before a run is deleted. Its batch's account keeps what it spent. */
export function closeAccountsOf(store: Store, run: Run): void {
  const [own, batch] = accountsOf(store, run, () => ({ concurrency: 0 }));
  // Only a batch with limits can be capped, and a first balance reads all of its runs.
  if (batch && limitsOf(store, batch.id)) batch.write(batch.balance());
  own.delete();
}
