import type { CallRef, RunEvent } from './events';
import type { CallRecord } from './model';
import type { Batch, Run } from './run';
import type { Json } from './validate';

/** Holds new runs, batches and documents out of every reader's sight. Use it through `staged`. */
export interface Stage {
  /** A transaction whose new rows join the stage. A row that it replaces or deletes does so at once. */
  write<T>(work: () => T): T;
  publish(): void;
  /** Leaves what was written to `sweep`. */
  discard(): void;
}

/** Which runs are wanted. A run keeps the batch, task and parent that it was first stored with. */
export interface RunFilter {
  /** Null asks for the runs that are in no batch. */
  batch?: string | null;
  task?: string;
  /** Only forks. */
  forks?: true;
  offset?: number;
  limit?: number;
}

/** Where runs are kept. A write has reached the store by the time that its method returns. */
export interface Store {
  /** Makes all of the writes in `work`, or none. Transactions may nest. */
  transaction<T>(work: () => T): T;
  /** A transaction that is left out if it would fail, or wait for another process: for a cache. */
  tryTransaction(work: () => void): void;
  stage(): Stage;
  /**
   * Gives back the disk of what was deleted, discarded, or staged by a process or thread that died.
   * It never rejects: what it cannot remove stays hidden, for a later sweep.
   */
  sweep(): Promise<void>;

  /** Adds a run's summary, or replaces it. */
  putRun(run: Run): void;
  getRun(id: string): Run | undefined;
  /** Every run, newest first; or a batch's runs, oldest first. */
  listRuns(batch?: string): Run[];
  /** In the order of `listRuns`, and at a cost that follows how many are found. */
  findRuns(filter: RunFilter): Run[];
  /** Removes the run with its events and its journal. */
  deleteRun(id: string): void;

  /** Appends all of the events or none. Throws unless they follow the last one without a gap. */
  append(run: string, events: readonly RunEvent[]): void;
  read(run: string, after?: number, limit?: number): RunEvent[];

  putCall(run: string, call: CallRecord): void;
  getCall(run: string, key: string): CallRecord | undefined;
  /** The journal without its prompts and replies, oldest first. */
  listCalls(run: string): CallRef[];

  /** Takes the lease on a run, unless another living process holds it. */
  claim(run: string): boolean;
  release(run: string): void;
  /** Whether this or any other living process holds the lease. */
  isClaimed(run: string): boolean;

  putBatch(batch: Batch): void;
  getBatch(id: string): Batch | undefined;
  /** Newest first. */
  listBatches(limit?: number): Batch[];
  /** Removes the batch with its runs. */
  deleteBatch(id: string): void;
  /**
   * Changes whenever any process changes the batch, one of its runs, their events, or a document
   * whose id is that of the batch or of one of its runs. Read it before what it is to vouch for.
   * Null stands for the runs that are in no batch.
   */
  revisionOf(batch: string | null): string;

  /** Other things that people keep, such as labels and experiments, by kind and id. */
  putDocument(kind: string, id: string, value: Json): void;
  getDocument(kind: string, id: string): Json | undefined;
  /** Oldest first. */
  listDocuments(kind: string): { id: string; value: Json }[];
  deleteDocument(kind: string, id: string): void;
  deleteDocuments(kind: string): void;

  close(): void;
}
