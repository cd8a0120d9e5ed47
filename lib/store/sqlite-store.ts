import { join } from 'node:path';
import type { Batch, CallRecord, CallRef, Json, Run, RunEvent, Stage, Store } from '@/lib/core';
import { damaged } from './sqlite-errors';
import { SqliteFile } from './sqlite-file';
import { Presence } from './sqlite-presence';
import { Stages, VISIBLE } from './sqlite-stages';

export const DATABASE_NAME = 'thoughtscope.db';

/** The store in a data folder, which any number of processes on one machine may share. */
export class SqliteStore implements Store {
  private readonly file: SqliteFile;
  private readonly presence: Presence;
  private readonly stages: Stages;
  /** Leases that were given up, but whose rows a full disk would not let go. */
  private readonly unreleased = new Set<string>();

  constructor(folder: string) {
    this.file = new SqliteFile(join(folder, DATABASE_NAME));
    this.presence = new Presence(join(folder, 'owners'));
    this.stages = new Stages(this.file, this.presence, (id) => this.deleteRun(id));
    // What cannot be removed now stays hidden, and is tried again.
    this.sweep().catch(() => undefined);
  }

  stage(): Stage {
    return this.stages.begin();
  }

  sweep(): Promise<void> {
    return this.stages.sweep();
  }

  revisionOf(batch: string): string {
    const sql = 'SELECT hex(revision) FROM revisions WHERE batch = ?';
    return this.file.value<string>(sql, batch) ?? '';
  }

  private revise(id: string): void {
    this.file.run(
      `REPLACE INTO revisions SELECT batch, random() FROM runs WHERE id = ? AND batch IS NOT NULL
       UNION ALL SELECT id, random() FROM batches WHERE id = ?`,
      id,
      id,
    );
  }

  transaction<T>(work: () => T): T {
    return this.file.transaction(work);
  }

  putRun(run: Run): void {
    this.file.run(
      `INSERT INTO runs (id, batch, body, stage) VALUES (?, ?, ?, current_stage())
       ON CONFLICT (id) DO UPDATE SET body = excluded.body`,
      run.id,
      run.batch,
      JSON.stringify(run),
    );
    if (run.batch) this.revise(run.id);
  }

  getRun(id: string): Run | undefined {
    return this.selectOne(`SELECT body FROM runs WHERE id = ? AND ${VISIBLE}`, id);
  }

  listRuns(batch?: string): Run[] {
    return batch === undefined
      ? this.select(`SELECT body FROM runs WHERE ${VISIBLE} ORDER BY place DESC`)
      : this.select(`SELECT body FROM runs WHERE batch = ? AND ${VISIBLE} ORDER BY place`, batch);
  }

  deleteRun(id: string): void {
    this.transaction(() => {
      this.revise(id);
      this.file.run('DELETE FROM events WHERE run = ?', id);
      this.file.run('DELETE FROM calls WHERE run = ?', id);
      this.file.run('DELETE FROM leases WHERE run = ?', id);
      this.file.run('DELETE FROM runs WHERE id = ?', id);
    });
  }

  append(run: string, events: readonly RunEvent[]): void {
    const write = (): void => {
      const last = this.file.value<number>('SELECT max(seq) FROM events WHERE run = ?', run) ?? 0;
      if (events.some((event, i) => event.seq !== last + i + 1)) {
        throw new Error(`The events do not follow event ${last} of run ${run}.`);
      }
      for (const event of events) {
        this.file.run('INSERT INTO events VALUES (?, ?, ?)', run, event.seq, JSON.stringify(event));
      }
    };
    // One insert is whole by itself, and the primary key refuses a rival's event of the same seq.
    if (events.length === 1) write();
    else this.transaction(write);
  }

  read(run: string, after = 0, limit = Infinity): RunEvent[] {
    return this.select(
      'SELECT body FROM events WHERE run = ? AND seq > ? AND seq <= ? ORDER BY seq',
      run,
      after,
      Math.min(after + limit, Number.MAX_SAFE_INTEGER),
    );
  }

  putCall(run: string, call: CallRecord): void {
    const { model, prompt, samples, ms, ...ref } = call;
    this.file.run(
      `INSERT INTO calls (run, key, ref, body) VALUES (?, ?, ?, ?)
       ON CONFLICT (run, key) DO UPDATE SET ref = excluded.ref, body = excluded.body`,
      run,
      call.key,
      JSON.stringify(ref),
      JSON.stringify(call),
    );
  }

  getCall(run: string, key: string): CallRecord | undefined {
    return this.selectOne('SELECT body FROM calls WHERE run = ? AND key = ?', run, key);
  }

  listCalls(run: string): CallRef[] {
    return this.select('SELECT ref FROM calls WHERE run = ? ORDER BY place', run);
  }

  claim(run: string): boolean {
    this.unreleased.delete(run);
    if (this.ownerOf(run) === this.presence.id) return true;
    return this.transaction(() => {
      if (this.isClaimed(run)) return false;
      this.presence.announce();
      this.file.run('INSERT OR REPLACE INTO leases VALUES (?, ?)', run, this.presence.id);
      return true;
    });
  }

  release(run: string): void {
    this.unreleased.add(run);
    this.file.run('DELETE FROM leases WHERE run = ? AND owner = ?', run, this.presence.id);
    this.unreleased.delete(run);
  }

  isClaimed(run: string): boolean {
    const owner = this.ownerOf(run);
    if (owner === this.presence.id) return !this.unreleased.has(run);
    return owner !== undefined && this.presence.isAlive(owner);
  }

  putBatch(batch: Batch): void {
    this.file.run(
      `INSERT INTO batches (id, body, stage) VALUES (?, ?, current_stage())
       ON CONFLICT (id) DO UPDATE SET body = excluded.body`,
      batch.id,
      JSON.stringify(batch),
    );
    this.revise(batch.id);
  }

  getBatch(id: string): Batch | undefined {
    return this.selectOne(`SELECT body FROM batches WHERE id = ? AND ${VISIBLE}`, id);
  }

  listBatches(): Batch[] {
    return this.select(`SELECT body FROM batches WHERE ${VISIBLE} ORDER BY place DESC`);
  }

  deleteBatch(id: string): void {
    this.transaction(() => {
      for (const run of this.listRuns(id)) this.deleteRun(run.id);
      this.revise(id);
      this.file.run('DELETE FROM batches WHERE id = ?', id);
    });
  }

  putDocument(kind: string, id: string, value: Json): void {
    this.file.run(
      `INSERT INTO documents (kind, id, body, stage) VALUES (?, ?, ?, current_stage())
       ON CONFLICT (kind, id) DO UPDATE SET body = excluded.body`,
      kind,
      id,
      JSON.stringify(value),
    );
    this.revise(id);
  }

  getDocument(kind: string, id: string): Json | undefined {
    return this.selectOne(
      `SELECT body FROM documents WHERE kind = ? AND id = ? AND ${VISIBLE}`,
      kind,
      id,
    );
  }

  listDocuments(kind: string): { id: string; value: Json }[] {
    return this.select(
      `SELECT '{"id":' || json_quote(id) || ',"value":' || body || '}'
       FROM documents WHERE kind = ? AND ${VISIBLE} ORDER BY place`,
      kind,
    );
  }

  deleteDocument(kind: string, id: string): void {
    this.file.run('DELETE FROM documents WHERE kind = ? AND id = ?', kind, id);
    this.revise(id);
  }

  deleteDocuments(kind: string): void {
    this.file.run('DELETE FROM documents WHERE kind = ?', kind);
  }

  close(): void {
    this.presence.withdraw();
    this.file.close();
  }

  private ownerOf(run: string): string | undefined {
    return this.file.value('SELECT owner FROM leases WHERE run = ?', run);
  }

  private select<T>(sql: string, ...values: (string | number)[]): T[] {
    return this.file.column<string>(sql, ...values).map((body) => this.parse(body));
  }

  private selectOne<T>(sql: string, ...values: string[]): T | undefined {
    const body = this.file.value<string>(sql, ...values);
    return body === undefined ? undefined : this.parse(body);
  }

  private parse<T>(body: string): T {
    try {
      return JSON.parse(body) as T;
    } catch {
      throw damaged(this.file.path, 'a row is not JSON');
    }
  }
}
