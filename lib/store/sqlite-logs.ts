import type { CallRecord, CallRef, RunEvent } from '@/lib/core';
import { CallTable } from './sqlite-calls';
import { EventTable } from './sqlite-events';
import type { SqliteFile } from './sqlite-file';
import { IN_LOG } from './sqlite-schema';

/**
 * Each run's events and journal, kept under a number that is never used again. Deleting a run only
 * takes its name off that number, so it is quick however long the run is.
 */
export class Logs {
  readonly events: EventTable;
  readonly calls: CallTable;
  /** No other process writes to a run whose lease is held here, so its number can be kept. */
  private readonly leased = new Map<string, number | undefined>();

  constructor(private readonly file: SqliteFile) {
    this.events = new EventTable(file);
    this.calls = new CallTable(file);
    file.onTransactionEnd((isRollback) => {
      // A lease, or a log's number, may have been taken back with it.
      if (isRollback) this.leased.clear();
    });
  }

  onLease(run: string): void {
    if (!this.leased.has(run)) this.leased.set(run, undefined);
  }

  onRelease(run: string): void {
    this.leased.delete(run);
  }

  /** Call this, `append` and `putCall` in a transaction. */
  numberFor(run: string): number {
    return this.find(run) ?? this.file.insert('INSERT INTO logs (run) VALUES (?)', run);
  }

  append(run: string, events: readonly RunEvent[]): void {
    const log = this.numberFor(run);
    const last = this.events.lastSeq(log);
    if (events.some((event, i) => event.seq !== last + i + 1)) {
      throw new Error(`The events do not follow event ${last} of run ${run}.`);
    }
    if (events.length > 0) this.events.append(log, events);
  }

  read(run: string, after: number, limit: number): RunEvent[] {
    const log = this.find(run);
    return log === undefined ? [] : this.events.read(log, after, limit);
  }

  putCall(run: string, call: CallRecord): void {
    const { model, prompt, sent, samples, ms, ...ref } = call;
    this.calls.put(
      this.numberFor(run),
      call.key,
      JSON.stringify(ref),
      JSON.stringify(call),
      this.leased.has(run),
    );
  }

  getCall(run: string, key: string): CallRecord | undefined {
    const log = this.find(run);
    return log === undefined ? undefined : this.calls.get(log, key, this.leased.has(run));
  }

  listCalls(run: string): CallRef[] {
    const log = this.find(run);
    return log === undefined ? [] : this.calls.list(log);
  }

  detach(run: string): void {
    this.onRelease(run);
    this.file.run('UPDATE logs SET run = NULL WHERE run = ?', run);
  }

  /** The latest first: its pages are at the end of the file, and need not be moved to shorten it. */
  lastDetached(): number | undefined {
    return this.file.value('SELECT id FROM logs WHERE run IS NULL ORDER BY id DESC LIMIT 1');
  }

  /** Removes a few rows of a detached log, and at last its number. */
  removeSome(log: number): void {
    const { file } = this;
    const remove = (table: string, rows: number): number =>
      file.run(
        `DELETE FROM ${table} WHERE id IN (
           SELECT id FROM ${table} WHERE ${IN_LOG} ORDER BY id DESC LIMIT ${rows}
         )`,
        log,
      );
    const removed = remove('events', 16) + remove('calls', 64);
    if (removed === 0) file.run('DELETE FROM logs WHERE id = ?', log);
  }

  private find(run: string): number | undefined {
    const kept = this.leased.get(run);
    if (kept !== undefined) return kept;
    const log = this.file.value<number>('SELECT id FROM logs WHERE run = ?', run);
    if (log !== undefined && this.leased.has(run)) {
      this.calls.catchUp(log);
      this.leased.set(run, log);
    }
    return log;
  }
}
