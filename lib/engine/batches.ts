import { z } from 'zod';
import {
  capsSchema,
  changeLimits,
  changesSchema,
  clip,
  inField,
  InputError,
  isCapped,
  isInputError,
  letOthersWrite,
  LIMITS,
  MEASURES,
  say,
  validate,
  type Batch,
  type BatchLimits,
  type BatchResults,
  type BatchView,
  type Json,
  type LimitChanges,
  type Phrase,
  type Run,
  type SpecInput,
} from '@/lib/core';
import { BATCH_PLAN, batchAccount, deleteBatchAccount, limitsOf, saveLimits } from './accounts';
import { playBatch } from './batch-driver';
import { deleteTotals, totalsOf } from './batch-totals';
import { resultsOf, type BatchPlan, type BatchSheet, type PlannedRow } from './batch-view';
import { planFor } from './resolve-spec';
import type { Workspace } from './workspace';

export const batchLimitsSchema = z.object({
  concurrency: z.int().positive().max(LIMITS.concurrency).optional(),
  ...capsSchema.shape,
});

export const batchCommandSchema = z.discriminatedUnion('type', [
  /** `stop` gives up the calls in flight, and `cancel` also ends the unfinished runs. */
  z.strictObject({ type: z.enum(['pause', 'stop', 'cancel']) }),
  /** `limit` changes the limits as `resume` does, and starts nothing. */
  z.strictObject({
    type: z.enum(['resume', 'limit']),
    ...batchLimitsSchema.shape,
    ...changesSchema(capsSchema).shape,
  }),
]);

export interface BatchRow {
  input: string;
  line?: number;
  /** Its id in the sheet that it came from, and its cell in each of that sheet's columns. */
  label?: string;
  cells?: string[];
  /** Why the row could not be read. It gets no run. */
  error?: Phrase;
  /** Laid over the batch's spec. */
  spec?: Partial<SpecInput>;
}

export interface BatchRequest extends Partial<BatchLimits> {
  name: string;
  kind?: Batch['kind'];
  spec: Omit<SpecInput, 'input'>;
  rows: BatchRow[];
  columns?: string[];
}

const SHEET = 'batch-sheet';
const DELETED_AT_ONCE = 100;
const DEFAULT_CONCURRENCY = 8;

/** Many runs of one spec under shared limits. Progress is read from the runs, so it is never stale. */
export class Batches {
  constructor(private readonly workspace: Workspace) {}

  /** Stores a run for each good row, or nothing, and starts them unless the spec says `paused`. */
  create({ name, kind = 'run', spec, rows, columns = [], ...given }: BatchRequest): BatchView {
    const { concurrency = spec.concurrency ?? DEFAULT_CONCURRENCY, ...caps } = validate(
      batchLimitsSchema,
      given,
    );
    checkCount(rows.length);
    const id = this.workspace.store.transaction(() => {
      const batch = this.workspace.addBatch({ name, kind });
      const ofSpec: InputError[] = [];
      const planned = rows.map((row) => this.plan(row, { concurrency, ...spec }, batch.id, ofSpec));
      // When no row can run, a fault of the spec is the likelier cause than one of the first row.
      if (planned.every((row) => 'error' in row)) throw ofSpec[0] ?? noRowRuns(planned[0]);
      this.workspace.store.putDocument(BATCH_PLAN, batch.id, { rows: planned } as unknown as Json);
      const sheet = { columns, rows: rows.map(({ cells = [] }) => cells) };
      if (columns.length > 0) this.workspace.store.putDocument(SHEET, batch.id, sheet);
      this.limit(batch.id, { concurrency }, caps);
      return batch.id;
    });
    return spec.paused ? this.get(id) : this.command(id, { type: 'resume' });
  }

  get(id: string): BatchView {
    const { store, jobs } = this.workspace;
    const limits = limitsOf(store, id) ?? null;
    const view: BatchView = {
      ...totalsOf(this.workspace, this.stored(id)),
      limits,
      ...(limits && isCapped(limits) && { charged: batchAccount(store, id).total() }),
    };
    const status = jobs.status(jobOf(id));
    if (status === 'paused') return { ...view, notice: jobs.failure(jobOf(id)) ?? view.notice };
    return { ...view, status, notice: null };
  }

  /** Newest first. */
  list(limit?: number): BatchView[] {
    return this.workspace.store.listBatches(limit).map(({ id }) => this.get(id));
  }

  results(id: string): BatchResults {
    const sheet = this.workspace.store.getDocument(SHEET, id) as BatchSheet | undefined;
    return resultsOf(this.stored(id), this.workspace.list(id), this.planOf(id), sheet);
  }

  command(id: string, given: unknown): BatchView {
    this.stored(id);
    const { workspace } = this;
    const { store, jobs } = workspace;
    const { type, ...changes } = validate(batchCommandSchema, given);
    const limits = limitsOf(store, id);
    if (!limits) throw new InputError(IMPORTED, 'conflict');
    jobs.refuseIfElsewhere(jobOf(id));
    if (type === 'resume' || type === 'limit') this.limit(id, limits, changes);
    else if (type === 'pause') jobs.pause(jobOf(id));
    else jobs.stop(jobOf(id));
    if (type === 'resume') this.resume(id, limits);
    if (type === 'cancel') {
      const unfinished = workspace.list(id).filter(({ status }) => status !== 'ended');
      for (const run of unfinished) workspace.command(run.id, { type: 'stop' });
    }
    return this.get(id);
  }

  /** Waits until the batch is paused or has ended. */
  async settled(id: string): Promise<BatchView> {
    await this.workspace.jobs.settled(jobOf(id));
    return this.get(id);
  }

  async delete(id: string): Promise<void> {
    const { workspace } = this;
    const { store, jobs } = workspace;
    this.stored(id);
    jobs.stop(jobOf(id));
    // Its forks stay, and must not play on once the cap that held them is gone.
    for (const run of store.findRuns({ forks: true })) {
      if (run.capsFrom === id) workspace.interrupt(run.id);
    }
    const next = (): Run[] => store.findRuns({ batch: id, limit: DELETED_AT_ONCE });
    for (let runs = next(); runs.length > 0; runs = next()) {
      await workspace.remove(runs);
      await letOthersWrite();
    }
    await jobs.settled(jobOf(id));
    store.transaction(() => {
      store.deleteBatch(id);
      store.deleteDocument(BATCH_PLAN, id);
      store.deleteDocument(SHEET, id);
      deleteBatchAccount(store, id);
      deleteTotals(store, id);
    });
    await store.sweep();
  }

  /** A row's run, or why it has none. A fault that is not the row's own is added to `ofSpec`. */
  private plan(
    row: BatchRow,
    spec: BatchRequest['spec'],
    batch: string,
    ofSpec: InputError[],
  ): PlannedRow {
    const { input, line, label, error } = row;
    try {
      if (error)
        inField('input', () => {
          throw new InputError(error);
        });
      const given = { ...spec, input, ...row.spec, paused: true };
      return { input, line, label, run: this.workspace.create(given, batch, label).id };
    } catch (thrown) {
      if (!isInputError(thrown)) throw thrown;
      if (thrown.field !== 'input') ofSpec.push(thrown);
      return { input, line, label, error: thrown.phrase };
    }
  }

  private resume(id: string, before: BatchLimits): void {
    const { workspace } = this;
    const width = (): number => limitsOf(workspace.store, id)?.concurrency ?? 0;
    // Another number of runs at once needs the job to start again.
    if (width() !== before.concurrency) workspace.jobs.pause(jobOf(id));
    workspace.jobs.resume(jobOf(id), (control) => playBatch(workspace, id, width(), control));
  }

  private limit(id: string, limits: BatchLimits, changes: LimitChanges<BatchLimits>): void {
    const { store, environment } = this.workspace;
    const { cost } = changes;
    const [first] = cost ? store.findRuns({ batch: id, limit: 1 }) : [];
    if (first && cost) {
      const { spec } = this.workspace.tree(first.id);
      planFor({ ...spec, budget: { cost } }, environment).checkPrices();
    }
    const changed = changeLimits(limits, changes);
    saveLimits(store, id, changed);
    if (MEASURES.every((it) => changed[it] === limits[it])) return;
    for (const run of store.listRuns(id)) if (run.heldBy) this.workspace.forgetHold(run);
  }

  private planOf(id: string): BatchPlan | undefined {
    return this.workspace.store.getDocument(BATCH_PLAN, id) as BatchPlan | undefined;
  }

  /** The batch alone, without what its runs add up to. */
  stored(id: string): Batch {
    const batch = this.workspace.store.getBatch(id);
    if (batch) return batch;
    const shown = clip(id, 60);
    throw new InputError(say(`There is no batch "${shown}".`, `没有批次“${shown}”。`), 'not_found');
  }
}

const IMPORTED = say('An imported batch never changes.', '导入的批次不可修改。');

function jobOf(batch: string): string {
  return `batch:${batch}`;
}

function checkCount(rows: number): void {
  if (rows === 0) throw new InputError(say('There are no rows to run.', '没有可运行的行。'));
  if (rows <= LIMITS.batchRows) return;
  const why = say(
    `A batch holds at most ${LIMITS.batchRows} rows; this one has ${rows}.`,
    `一个批次最多 ${LIMITS.batchRows} 行，这里有 ${rows} 行。`,
  );
  throw new InputError(why, 'too_large');
}

function noRowRuns({ line = 1, error }: Extract<PlannedRow, { error: Phrase }>): InputError {
  return new InputError(
    say(
      `No row can be run. Line ${line}: ${error.en}`,
      `没有一行可以运行。第 ${line} 行：${error.zh ?? error.en}`,
    ),
  );
}
