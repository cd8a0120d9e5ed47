import { z } from 'zod';
import {
  Cancelled,
  capsSchema,
  changeLimits,
  changesSchema,
  clip,
  deleteAnnotations,
  InputError,
  isCapped,
  letOthersWrite,
  LIMITS,
  MEASURES,
  say,
  staged,
  validate,
  type Batch,
  type BatchLimits,
  type BatchResults,
  type BatchView,
  type Json,
  type LimitChanges,
  type Run,
  type SpecInput,
  type StagedWrite,
  type Work,
} from '@/lib/core';
import { yieldToEventLoop } from '@/lib/runner';
import {
  BATCH_PLAN,
  batchAccount,
  deleteBatchAccount,
  limitsOf,
  openBatchAccount,
  saveLimits,
} from './accounts';
import { playBatch } from './batch-driver';
import { checkRowCount, RowPlanner, type BatchRow } from './batch-rows';
import { deleteTotals, totalsOf } from './batch-totals';
import { resultsOf, type BatchPlan, type BatchSheet } from './batch-view';
import { newId, writesOf } from './new-run';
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

export interface BatchRequest extends Partial<BatchLimits> {
  name: string;
  kind?: Batch['kind'];
  spec: Omit<SpecInput, 'input'>;
  rows: BatchRow[];
  columns?: string[];
}

/** A new batch as writes, to be made in this order. */
interface Planning {
  id: string;
  begin(): void;
  writes(onProgress?: Work['onProgress']): Iterable<() => void>;
  finish(): void;
}

const PLANNING = say('Making a run for each row', '正在为每一行创建运行');
/** So many fit in one short transaction. */
const FEW_ROWS = 10;
const SHEET = 'batch-sheet';
const DELETED_AT_ONCE = 100;
const DEFAULT_CONCURRENCY = 8;

/** Many runs of one spec under shared limits. Progress is read from the runs, so it is never stale. */
export class Batches {
  constructor(private readonly workspace: Workspace) {}

  /** Stores a run for each good row, or nothing, and starts them unless the spec says `paused`. */
  create(request: BatchRequest): BatchView {
    const { id, begin, writes, finish } = this.planning(request);
    this.workspace.store.transaction(() => {
      begin();
      for (const write of writes()) write();
      finish();
    });
    return this.started(id, request);
  }

  /** The same for any number of rows: other work goes on meanwhile, and it can be cancelled. */
  async createStaged(request: BatchRequest, { signal, onProgress }: Work = {}): Promise<BatchView> {
    if (request.rows.length <= FEW_ROWS) return this.create(request);
    const { id, begin, writes, finish } = this.planning(request);
    const store = async (stage: StagedWrite): Promise<void> => {
      stage.write(begin);
      await stage.each(writes(onProgress), (write) => write());
      stage.write(finish);
    };
    await staged(this.workspace.store, store, signal).catch((error: unknown) => {
      throw signal?.aborted ? new Cancelled() : error;
    });
    // Adding up the runs and starting them each take a while, so each has a turn of its own.
    await letOthersWrite();
    this.get(id);
    await letOthersWrite();
    return this.started(id, request);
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

  /** The same, but the runs of a batch that is cancelled are ended a few at a time. */
  async commandInSlices(id: string, given: unknown): Promise<BatchView> {
    const { workspace } = this;
    this.stored(id);
    if (validate(batchCommandSchema, given).type === 'cancel') {
      this.command(id, { type: 'stop' });
      for (const run of this.runsOf(id)) {
        const status = workspace.store.getRun(run)?.status ?? 'ended';
        if (status !== 'ended') workspace.command(run, { type: 'stop' });
        await yieldToEventLoop();
      }
    }
    return this.command(id, given);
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
      deleteAnnotations(store, id);
      deleteBatchAccount(store, id);
      deleteTotals(store, id);
    });
    await store.sweep();
  }

  private planning(request: BatchRequest): Planning {
    const { name, kind = 'run', spec, rows, columns = [], ...given } = request;
    const { concurrency = spec.concurrency ?? DEFAULT_CONCURRENCY, ...caps } = validate(
      batchLimitsSchema,
      given,
    );
    checkRowCount(rows.length);
    const { workspace } = this;
    const { store } = workspace;
    const id = newId();
    const planner = new RowPlanner(id, { concurrency, ...spec }, workspace.environment);
    return {
      id,
      begin: () => workspace.addBatch({ id, name, kind }),
      *writes(onProgress) {
        for (const [done, row] of rows.entries()) {
          onProgress?.({ stage: PLANNING, done, total: rows.length });
          const made = planner.runFor(row);
          // A row that gets no run takes time too, so it must also count towards a slice.
          yield* made ? writesOf(store, made.run, made.log) : [() => undefined];
        }
      },
      finish: () => {
        store.putDocument(BATCH_PLAN, id, { rows: planner.finish() } as unknown as Json);
        const sheet = { columns, rows: rows.map(({ cells = [] }) => cells) };
        if (columns.length > 0) store.putDocument(SHEET, id, sheet);
        this.checkCap(id, caps.cost);
        saveLimits(store, id, changeLimits<BatchLimits>({ concurrency }, caps));
        openBatchAccount(store, id);
      },
    };
  }

  private started(id: string, { spec }: BatchRequest): BatchView {
    return spec.paused ? this.get(id) : this.command(id, { type: 'resume' });
  }

  private resume(id: string, before: BatchLimits): void {
    const { workspace } = this;
    const width = (): number => limitsOf(workspace.store, id)?.concurrency ?? 0;
    // Another number of runs at once needs the job to start again.
    if (width() !== before.concurrency) workspace.jobs.pause(jobOf(id));
    workspace.jobs.resume(jobOf(id), (control) =>
      playBatch(workspace, this.runsOf(id), width(), control),
    );
  }

  private limit(id: string, limits: BatchLimits, changes: LimitChanges<BatchLimits>): void {
    const { store } = this.workspace;
    this.checkCap(id, changes.cost);
    const changed = changeLimits(limits, changes);
    saveLimits(store, id, changed);
    if (MEASURES.every((it) => changed[it] === limits[it])) return;
    for (const run of store.listRuns(id)) if (run.heldBy) this.workspace.forgetHold(run);
  }

  /** A cap on money needs a price for every model. */
  private checkCap(id: string, cost: number | null | undefined): void {
    const { store, environment } = this.workspace;
    const [first] = cost ? store.findRuns({ batch: id, limit: 1 }) : [];
    if (!first || !cost) return;
    const { spec } = this.workspace.tree(first.id);
    planFor({ ...spec, budget: { cost } }, environment).checkPrices();
  }

  /** The plan is much shorter to read than the runs are. */
  private runsOf(id: string): string[] {
    const rows = this.planOf(id)?.rows;
    if (!rows) return this.workspace.store.listRuns(id).map((run) => run.id);
    return rows.filter((row) => 'run' in row).map(({ run }) => run);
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
