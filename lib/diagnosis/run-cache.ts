import { annotationsOf, clip, InputError, say, type Run, type Store, type Work } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { yieldToEventLoop } from '@/lib/runner';
import { examineRun, type Examination } from './examine';

const BATCHES_KEPT = 3;
const EXAMINING = say('Examining the runs', '正在分析各次运行');

/** Changes whenever the batch or anything in it does. It refuses a batch that does not exist. */
export function batchRevision(store: Store, batch: string): string {
  const revision = store.revisionOf(batch);
  if (store.getBatch(batch)) return revision;
  const shown = clip(batch, 60);
  throw new InputError(say(`There is no batch "${shown}".`, `没有批次“${shown}”。`), 'not_found');
}

interface Kept<T> {
  /** By run. `basis` is the run and its annotations as they were. */
  known: Map<string, { basis: string; value: T }>;
  whole?: { revision: string; values: T[] };
}

/** Keeps what is derived from each run of the last few batches, until the run or its truth changes. */
export class RunCache<T> {
  private readonly batches = new Map<string, Kept<T>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly derive: (run: Run, examination: Examination) => T,
  ) {}

  /** Work that is cancelled keeps what it had derived. */
  async of(batch: string, { signal, onProgress }: Work = {}): Promise<T[]> {
    const { workspace } = this;
    // Read first, so that a change made meanwhile is met the next time.
    const revision = batchRevision(workspace.store, batch);
    const kept = this.keptFor(batch);
    if (kept.whole?.revision === revision) return [...kept.whole.values];

    const runs = workspace.list(batch);
    const values: T[] = [];
    for (const [done, run] of runs.entries()) {
      signal?.throwIfAborted();
      onProgress?.({ stage: EXAMINING, done, total: runs.length });
      const basis = JSON.stringify([run, annotationsOf(workspace.store, run.id)]);
      let entry = kept.known.get(run.id);
      if (entry?.basis !== basis) entry = this.entryFor(run, basis);
      if (!entry) continue;
      kept.known.set(run.id, entry);
      values.push(entry.value);
      await yieldToEventLoop();
    }
    kept.whole = { revision, values };
    return [...values];
  }

  /** Nothing for a run that has been deleted, which another thread may do at any moment. */
  private entryFor(run: Run, basis: string): { basis: string; value: T } | undefined {
    try {
      return { basis, value: this.derive(run, examineRun(this.workspace, run.id, run.seq)) };
    } catch (error) {
      if (this.workspace.store.getRun(run.id)) throw error;
      return undefined;
    }
  }

  private keptFor(batch: string): Kept<T> {
    const kept = this.batches.get(batch) ?? { known: new Map() };
    this.batches.delete(batch);
    this.batches.set(batch, kept);
    for (const old of [...this.batches.keys()].slice(0, -BATCHES_KEPT)) this.batches.delete(old);
    return kept;
  }
}
