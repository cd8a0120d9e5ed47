import { annotationsOf, clip, InputError, say, type Run } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { yieldToEventLoop } from '@/lib/runner';
import { examineRun, type Examination } from './examine';

const BATCHES_KEPT = 3;

/** Keeps what is derived from each run of the last few batches, until the run or its truth changes. */
export class RunCache<T> {
  private readonly batches = new Map<string, Map<string, { basis: string; value: T }>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly derive: (run: Run, examination: Examination) => T,
  ) {}

  /** The batch's runs, or an error if there is no such batch. */
  runsOf(batch: string): Run[] {
    if (this.workspace.store.getBatch(batch)) return this.workspace.list(batch);
    const shown = clip(batch, 60);
    throw new InputError(say(`There is no batch "${shown}".`, `没有批次“${shown}”。`), 'not_found');
  }

  async of(batch: string): Promise<T[]> {
    const { workspace } = this;
    const runs = this.runsOf(batch);
    const known = this.batches.get(batch) ?? new Map();
    this.batches.delete(batch);
    this.batches.set(batch, known);
    for (const old of [...this.batches.keys()].slice(0, -BATCHES_KEPT)) this.batches.delete(old);

    const values: T[] = [];
    for (const run of runs) {
      if (!workspace.store.getRun(run.id)) continue;
      const basis = JSON.stringify([run, annotationsOf(workspace.store, run.id)]);
      if (known.get(run.id)?.basis !== basis) {
        const value = this.derive(run, examineRun(workspace, run.id, run.seq));
        known.set(run.id, { basis, value });
      }
      values.push(known.get(run.id).value);
      await yieldToEventLoop();
    }
    return values;
  }
}
