import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  DatabaseSync,
  type DatabaseSyncInstance,
  type StatementSyncInstance,
} from '@photostructure/sqlite';
import { unpack, type Packed } from './packing';
import { damaged, explained, isBusy } from './sqlite-errors';

export type SqlValue = Packed | number | null;

export const BUSY_MS = 30_000;
/** SQLite's own waits grow to 100 ms, and would miss the gaps that a long write leaves. */
const POLL_MS = 1;

/** A connection to a database, whose failures explain themselves. */
export class SqliteFile {
  private readonly db: DatabaseSyncInstance;
  private readonly statements = new Map<string, StatementSyncInstance>();
  private readonly listeners: ((isRollback: boolean) => void)[] = [];
  private depth = 0;
  private busyMs = BUSY_MS;

  constructor(readonly path: string) {
    this.db = this.explaining(() => {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      return new DatabaseSync(path, { timeout: POLL_MS, returnArrays: true });
    });
  }

  /** Gives how many rows were changed. */
  run(sql: string, ...values: SqlValue[]): number {
    return Number(this.explaining(() => this.statement(sql).run(...values.map(bound))).changes);
  }

  /** Gives the new row's id. */
  insert(sql: string, ...values: SqlValue[]): number {
    const result = this.explaining(() => this.statement(sql).run(...values.map(bound)));
    return Number(result.lastInsertRowid);
  }

  rows<Row extends SqlValue[]>(sql: string, ...values: SqlValue[]): Row[] {
    return this.explaining(() => this.statement(sql).all(...values.map(bound))) as Row[];
  }

  /** One row in memory at a time. */
  *iterate<Row extends SqlValue[]>(sql: string, ...values: SqlValue[]): Generator<Row> {
    try {
      yield* this.statement(sql).iterate(...values.map(bound)) as Iterable<Row>;
    } catch (error) {
      throw explained(this.path, error);
    }
  }

  /** The first column of each row. */
  column<T extends SqlValue>(sql: string, ...values: SqlValue[]): T[] {
    return this.rows<T[]>(sql, ...values).map(([value]) => value);
  }

  /** The first column of the first row. */
  value<T extends SqlValue>(sql: string, ...values: SqlValue[]): T | undefined {
    return (
      this.explaining(() => this.statement(sql).get(...values.map(bound))) as T[] | undefined
    )?.[0];
  }

  pragma(name: string): SqlValue {
    this.statements.delete(`PRAGMA ${name}`);
    return this.column(`PRAGMA ${name}`)[0];
  }

  exec(sql: string): void {
    this.explaining(() => this.db.exec(sql));
  }

  define(name: string, value: () => number): void {
    this.db.function(name, value);
  }

  transaction<T>(work: () => T): T {
    // Taking the write lock first makes a second process wait, where an upgrade would fail.
    return this.within('BEGIN IMMEDIATE', work);
  }

  /** Hears of each commit, and of each rollback of a transaction or of a nested one. */
  onTransactionEnd(listener: (isRollback: boolean) => void): void {
    this.listeners.push(listener);
  }

  /** Joins the open transaction, if there is one, and so saves the cost of a savepoint. */
  atomically<T>(work: () => T): T {
    return this.depth > 0 ? work() : this.transaction(work);
  }

  /** Reads that all see the file as it was at one moment. */
  snapshot<T>(read: () => T): T {
    return this.depth > 0 ? read() : this.within('BEGIN', read);
  }

  waitingUpTo(ms: number, work: () => void): void {
    this.busyMs = ms;
    try {
      work();
    } finally {
      this.busyMs = BUSY_MS;
    }
  }

  /** Moves the write-ahead log into the file, and says whether readers let it be cut to nothing. */
  emptyLog(): boolean {
    // The first does the copying without keeping writers out.
    this.pragma('wal_checkpoint(PASSIVE)');
    return this.pragma('wal_checkpoint(TRUNCATE)') === 0;
  }

  text(packed: Packed): string {
    try {
      return unpack(packed);
    } catch {
      throw damaged(this.path, 'a row cannot be unpacked');
    }
  }

  parse<T>(packed: Packed): T {
    const text = this.text(packed);
    try {
      return JSON.parse(text) as T;
    } catch {
      throw damaged(this.path, 'a row is not JSON');
    }
  }

  close(): void {
    this.statements.clear();
    if (this.db.isOpen) this.db.close();
  }

  private within<T>(begin: string, work: () => T): T {
    const outermost = this.depth === 0;
    this.run(outermost ? begin : 'SAVEPOINT nested');
    this.depth += 1;
    try {
      const result = work();
      this.run(outermost ? 'COMMIT' : 'RELEASE nested');
      if (outermost) for (const listener of this.listeners) listener(false);
      return result;
    } catch (error) {
      for (const listener of this.listeners) listener(true);
      // On a full disk SQLite has already rolled back by itself.
      if (this.db.isTransaction) {
        this.exec(outermost ? 'ROLLBACK' : 'ROLLBACK TO nested; RELEASE nested');
      }
      throw error;
    } finally {
      this.depth -= 1;
    }
  }

  private statement(sql: string): StatementSyncInstance {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = this.db.prepare(sql)));
    return statement;
  }

  private explaining<T>(work: () => T): T {
    for (let deadline; ;) {
      try {
        return work();
      } catch (error) {
        deadline ??= Date.now() + this.busyMs;
        if (!isBusy(error) || Date.now() >= deadline) throw explained(this.path, error);
      }
    }
  }
}

/** The driver ends text at a NUL, so "a\0b" would find the row "a". A body is JSON, and has none. */
function bound(value: SqlValue): SqlValue {
  return typeof value === 'string' && value.includes('\0')
    ? value.replaceAll('\0', '\uFFFD')
    : value;
}
