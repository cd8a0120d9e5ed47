import { annotationsOf, clip, InputError, say, type Run } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { breathe } from '@/lib/runner';
import { examineRun, recordOf, type RunRecord } from './examine';

const BATCHES_KEPT = 3;

/** Examines runs, and remembers the last few batches so that a drill-down reads nothing twice. */
export class Studies {
  private readonly batches = new Map<string, Map<string, { basis: string; record: RunRecord }>>();

  constructor(private readonly workspace: Workspace) {}

  /** The batch's runs, or an error if there is no such batch. */
  runsOf(batch: string): Run[] {
    if (this.workspace.store.getBatch(batch)) return this.workspace.list(batch);
    const shown = clip(batch, 60);
    throw new InputError(say(`There is no batch "${shown}".`, `没有批次“${shown}”。`), 'not_found');
  }

  async of(batch: string): Promise<RunRecord[]> {
    const runs = this.runsOf(batch);
    const known = this.batches.get(batch) ?? new Map();
    this.batches.delete(batch);
    this.batches.set(batch, known);
    for (const old of [...this.batches.keys()].slice(0, -BATCHES_KEPT)) this.batches.delete(old);

    const records: RunRecord[] = [];
    for (const run of runs) {
      const basis = JSON.stringify([run.seq, annotationsOf(this.workspace.store, run.id)]);
      if (known.get(run.id)?.basis !== basis) {
        known.set(run.id, {
          basis,
          record: recordOf(run, examineRun(this.workspace, run.id, run.seq)),
        });
      }
      records.push({ ...known.get(run.id).record, run });
      await breathe();
    }
    return records;
  }
}
