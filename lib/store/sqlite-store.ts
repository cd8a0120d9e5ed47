import { join } from 'node:path';
import type {
  Batch,
  CallRecord,
  CallRef,
  Json,
  Run,
  RunEvent,
  RunFilter,
  Stage,
  Store,
} from '@/lib/core';
import { pack, type Packed } from './packing';
import type { SqliteFile, SqlValue } from './sqlite-file';
import { Leases } from './sqlite-leases';
import { Logs } from './sqlite-logs';
import { openDatabase } from './sqlite-open';
import { Presence } from './sqlite-presence';
import { Revisions } from './sqlite-revisions';
import { Stages, VISIBLE } from './sqlite-stages';
import { sweep } from './sqlite-sweep';

export const DATABASE_NAME = 'thoughtscope.db';

/** The store in a data folder, which any number of processes on one machine may share. */
export class SqliteStore implements Store {
  private readonly file: SqliteFile;
  private readonly presence: Presence;
  private readonly leases: Leases;
  private readonly logs: Logs;
  private readonly revisions: Revisions;
  private readonly stages: Stages;
  private sweeping: Promise<void> = Promise.resolve();

  constructor(folder: string) {
    this.presence = new Presence(join(folder, 'owners'));
    this.file = openDatabase(join(folder, DATABASE_NAME), this.presence);
    this.leases = new Leases(this.file, this.presence);
    this.logs = new Logs(this.file);
    this.revisions = new Revisions(this.file);
    this.stages = new Stages(this.file, this.presence, (id) => this.deleteRun(id));
    void this.sweep();
  }

  transaction<T>(work: () => T): T {
    return this.file.transaction(work);
  }

  tryTransaction(work: () => void): void {
    try {
      this.file.waitingUpTo(0, () => this.transaction(work));
    } catch {
      // A lock or a full disk must not keep anyone from reading.
    }
  }

  stage(): Stage {
    return this.stages.begin();
  }

  sweep(): Promise<void> {
    // One at a time, or each would fill the gaps that the other leaves.
    const next = this.sweeping.then(() => sweep(this.file, this.stages, this.logs));
    return (this.sweeping = next.catch(() => undefined));
  }

  putRun(run: Run): void {
    const { id, batch, task = null, forkOf } = run;
    this.change(id, () => {
      const summary = JSON.stringify(run);
      if (this.file.run('UPDATE runs SET summary = ? WHERE id = ?', summary, id) > 0) return;
      this.file.run(
        'INSERT INTO runs (id, batch, stage, task, is_fork, summary) VALUES (?, ?, ?, ?, ?, ?)',
        ...[id, batch, this.stages.current, task, forkOf ? 1 : 0, summary],
      );
    });
  }

  getRun(id: string): Run | undefined {
    return this.selectOne(`SELECT summary FROM runs WHERE id = ? AND ${VISIBLE}`, id);
  }

  listRuns(batch?: string): Run[] {
    return this.findRuns({ batch });
  }

  findRuns({ batch, task, forks, offset = 0, limit = Infinity }: RunFilter): Run[] {
    const conditions = [
      batch !== undefined && 'batch IS ?',
      task !== undefined && 'task = ?',
      forks && 'is_fork',
      VISIBLE,
    ];
    return this.select(
      `SELECT summary FROM runs WHERE ${conditions.filter(Boolean).join(' AND ')}
       ORDER BY place ${typeof batch === 'string' ? 'ASC' : 'DESC'} LIMIT ? OFFSET ?`,
      ...[batch, task].filter((value) => value !== undefined),
      Math.min(limit, Number.MAX_SAFE_INTEGER),
      offset,
    );
  }

  deleteRun(id: string): void {
    this.file.atomically(() => {
      this.revisions.reviseLast(id);
      this.logs.detach(id);
      this.file.run('DELETE FROM leases WHERE run = ?', id);
      this.file.run('DELETE FROM runs WHERE id = ?', id);
    });
  }

  append(run: string, events: readonly RunEvent[]): void {
    this.change(run, () => this.logs.append(run, events));
  }

  read(run: string, after = 0, limit = Infinity): RunEvent[] {
    return this.logs.read(run, after, limit);
  }

  putCall(run: string, call: CallRecord): void {
    this.file.atomically(() => this.logs.putCall(run, call));
  }

  getCall(run: string, key: string): CallRecord | undefined {
    return this.logs.getCall(run, key);
  }

  listCalls(run: string): CallRef[] {
    return this.logs.listCalls(run);
  }

  claim(run: string): boolean {
    const isHeld = this.leases.claim(run);
    if (isHeld) this.logs.onLease(run);
    return isHeld;
  }

  release(run: string): void {
    this.logs.onRelease(run);
    this.leases.release(run);
  }

  isClaimed(run: string): boolean {
    return this.leases.isClaimed(run);
  }

  putBatch(batch: Batch): void {
    this.change(batch.id, () =>
      this.file.run(
        `INSERT INTO batches (id, body, stage) VALUES (?, ?, ?)
         ON CONFLICT (id) DO UPDATE SET body = excluded.body`,
        ...[batch.id, JSON.stringify(batch), this.stages.current],
      ),
    );
  }

  getBatch(id: string): Batch | undefined {
    return this.selectOne(`SELECT body FROM batches WHERE id = ? AND ${VISIBLE}`, id);
  }

  listBatches(limit = Infinity): Batch[] {
    const sql = `SELECT body FROM batches WHERE ${VISIBLE} ORDER BY place DESC LIMIT ?`;
    return this.select(sql, Math.min(limit, Number.MAX_SAFE_INTEGER));
  }

  deleteBatch(id: string): void {
    this.file.atomically(() => {
      const runs = this.file.column<string>('SELECT id FROM runs WHERE batch = ?', id);
      for (const run of runs) this.deleteRun(run);
      this.revisions.reviseLast(id);
      this.file.run('DELETE FROM batches WHERE id = ?', id);
      this.file.run('DELETE FROM revisions WHERE batch = ?', id);
    });
  }

  revisionOf(batch: string | null): string {
    return this.revisions.of(batch);
  }

  putDocument(kind: string, id: string, value: Json): void {
    const body = pack(JSON.stringify(value));
    this.change(id, () =>
      this.file.run(
        `INSERT INTO documents (kind, id, body, stage) VALUES (?, ?, ?, ?)
         ON CONFLICT (kind, id) DO UPDATE SET body = excluded.body`,
        ...[kind, id, body, this.stages.current],
      ),
    );
  }

  getDocument(kind: string, id: string): Json | undefined {
    const sql = `SELECT body FROM documents WHERE kind = ? AND id = ? AND ${VISIBLE}`;
    return this.selectOne(sql, kind, id);
  }

  listDocuments(kind: string): { id: string; value: Json }[] {
    const sql = `SELECT id, body FROM documents WHERE kind = ? AND ${VISIBLE} ORDER BY place`;
    const rows = this.file.rows<[string, Packed]>(sql, kind);
    return rows.map(([id, body]) => ({ id, value: this.file.parse(body) }));
  }

  deleteDocument(kind: string, id: string): void {
    this.file.atomically(() => {
      const sql = 'DELETE FROM documents WHERE kind = ? AND id = ?';
      if (this.file.run(sql, kind, id) > 0) this.revisions.revise(id);
    });
  }

  deleteDocuments(kind: string): void {
    this.file.atomically(() => {
      const ids = this.file.column<string>('SELECT id FROM documents WHERE kind = ?', kind);
      for (const id of ids) this.deleteDocument(kind, id);
    });
  }

  close(): void {
    this.presence.withdraw();
    try {
      // The driver keeps the connection until its statements are collected, and so the log too.
      if (this.file.value('SELECT total_changes()')) this.file.emptyLog();
    } catch {
      // The log is as safe a place as the file.
    }
    this.file.close();
  }

  private change(id: string, write: () => void): void {
    this.file.atomically(() => {
      write();
      this.revisions.revise(id);
    });
  }

  private select<T>(sql: string, ...values: SqlValue[]): T[] {
    return this.file.column<Packed>(sql, ...values).map((body) => this.file.parse(body));
  }

  private selectOne<T>(sql: string, ...values: string[]): T | undefined {
    const body = this.file.value<Packed>(sql, ...values);
    return body === undefined ? undefined : this.file.parse(body);
  }
}
