import { mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  DatabaseSync,
  type DatabaseSyncInstance,
  type StatementSyncInstance,
} from '@photostructure/sqlite';
import { damaged, explained, isBusy, tooNew } from './sqlite-errors';
import { APPLICATION_ID, MIGRATIONS } from './sqlite-schema';

type Value = string | number | null;

const BUSY_MS = 30_000;
/** SQLite's own waits grow to 100 ms, and would miss the gaps that a long write leaves. */
const POLL_MS = 1;
/** Checking reads the whole file. In a larger one, damage is named when a query meets it. */
const CHECKED_BYTES = 64 * 2 ** 20;

/** An open database at the current format, whose failures explain themselves. */
export class SqliteFile {
  private readonly db: DatabaseSyncInstance;
  private readonly statements = new Map<string, StatementSyncInstance>();
  private depth = 0;

  constructor(readonly path: string) {
    this.db = this.explaining(() => {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      return new DatabaseSync(path, { timeout: POLL_MS, returnArrays: true });
    });
    try {
      this.inspect();
      this.useWriteAheadLog();
      if (this.pragma('user_version') !== MIGRATIONS.length) this.migrate();
    } catch (error) {
      this.db.close();
      throw error;
    }
  }

  run(sql: string, ...values: Value[]): void {
    this.explaining(() => this.statement(sql).run(...values.map(bound)));
  }

  /** The first column of each row. */
  column<T extends Value>(sql: string, ...values: Value[]): T[] {
    const rows = this.explaining(() => this.statement(sql).all(...values.map(bound))) as T[][];
    return rows.map(([value]) => value);
  }

  /** The first column of the first row. */
  value<T extends Value>(sql: string, ...values: Value[]): T | undefined {
    return (
      this.explaining(() => this.statement(sql).get(...values.map(bound))) as T[] | undefined
    )?.[0];
  }

  define(name: string, value: () => number): void {
    this.db.function(name, value);
  }

  transaction<T>(work: () => T): T {
    const outermost = this.depth === 0;
    // Taking the write lock first makes a second process wait, where an upgrade would fail.
    this.exec(outermost ? 'BEGIN IMMEDIATE' : 'SAVEPOINT nested');
    this.depth += 1;
    try {
      const result = work();
      this.exec(outermost ? 'COMMIT' : 'RELEASE nested');
      return result;
    } catch (error) {
      // On a full disk SQLite has already rolled back by itself.
      if (this.db.isTransaction) {
        this.exec(outermost ? 'ROLLBACK' : 'ROLLBACK TO nested; RELEASE nested');
      }
      throw error;
    } finally {
      this.depth -= 1;
    }
  }

  close(): void {
    this.statements.clear();
    if (this.db.isOpen) this.db.close();
  }

  /** Refuses a file before anything is written to it. */
  private inspect(): void {
    // One statement is one snapshot, even while another process is creating the file.
    const [header] = this.column<string>(
      `SELECT json_array(user_version, application_id, (SELECT count(*) FROM sqlite_master))
       FROM pragma_user_version, pragma_application_id`,
    );
    const [version, application, tables] = JSON.parse(header) as number[];
    if (version > MIGRATIONS.length) throw tooNew(this.path, version, MIGRATIONS.length);
    if (tables > 0 && application !== APPLICATION_ID) {
      throw damaged(this.path, 'it belongs to another program');
    }
    if (statSync(this.path).size > CHECKED_BYTES) return;
    const verdict = String(this.pragma('quick_check(1)'));
    if (verdict !== 'ok') throw damaged(this.path, verdict.split('\n').at(-1) ?? verdict);
  }

  /** A commit survives the death of the process. A power cut can lose the last few, whole. */
  private useWriteAheadLog(): void {
    this.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
  }

  private migrate(): void {
    this.transaction(() => {
      for (const sql of MIGRATIONS.slice(Number(this.pragma('user_version')))) this.exec(sql);
      this.exec(`PRAGMA application_id = ${APPLICATION_ID}`);
      this.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
  }

  private pragma(name: string): Value {
    this.statements.delete(`PRAGMA ${name}`);
    return this.column(`PRAGMA ${name}`)[0];
  }

  private exec(sql: string): void {
    this.explaining(() => this.db.exec(sql));
  }

  private statement(sql: string): StatementSyncInstance {
    const statement = this.statements.get(sql) ?? this.db.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  private explaining<T>(work: () => T): T {
    for (let deadline; ;) {
      try {
        return work();
      } catch (error) {
        deadline ??= Date.now() + BUSY_MS;
        if (!isBusy(error) || Date.now() > deadline) throw explained(this.path, error);
      }
    }
  }
}

/** The driver ends text at a NUL, so "a\0b" would find the row "a". A body is JSON, and has none. */
function bound(value: Value): Value {
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}
