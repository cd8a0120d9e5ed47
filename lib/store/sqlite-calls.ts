import { LRUCache } from 'lru-cache';
import type { CallRecord, CallRef } from '@/lib/core';
import { pack, type Packed } from './packing';
import { promptStart, RecentCalls, type StoredCall } from './recent-calls';
import { damaged } from './sqlite-errors';
import type { SqliteFile } from './sqlite-file';
import { AFTER_IN_LOG, ID, IN_LOG } from './sqlite-schema';
import { applyDelta, deltaOf, type Delta } from './text-delta';

const WORTH_A_DELTA = 600;
/**
 * A call may lie one delta deep for each this many characters. That bounds the rows to be read,
 * while the whole texts that it forces add no more than this to each call.
 */
const CHARACTERS_PER_DELTA = 96;
const INDEXED_LOGS = 128;

/** Each key's latest row in a log, as far as the row `last`. */
interface KeyIndex {
  rows: Map<string, number>;
  last: number;
}

/**
 * The journals. Rows are only added, and the latest with a key stands. Each prompt of a chain
 * repeats all of the steps before it, so a call is stored as its difference from an earlier one.
 * Keys are hashes, so an index on disk would cost a page for each call. It is kept in memory.
 */
export class CallTable {
  private readonly recent = new RecentCalls();
  private readonly indexes = new LRUCache<number, KeyIndex>({ max: INDEXED_LOGS });
  private readonly uncommitted = new Set<number>();

  constructor(private readonly file: SqliteFile) {
    file.onTransactionEnd((isRollback) => {
      if (!isRollback) return this.uncommitted.clear();
      // The numbers of rows that were taken back are given out again.
      for (const log of this.uncommitted) this.indexes.delete(log);
      if (this.uncommitted.size > 0) this.recent.clear();
    });
  }

  /** Call it in a transaction. `ref` and `text` are JSON. */
  put(log: number, key: string, ref: string, text: string, isCaughtUp = false): void {
    const { base, body } = this.shortest(log, text);
    const index = this.catchUpUnless(isCaughtUp, log);
    const row = index.last + 1;
    this.file.run(
      `INSERT INTO calls VALUES (${ID}, ?3, ?4, ?5, ?6)`,
      ...[log, row, key, ref, base?.id ?? null, pack(body)],
    );
    this.uncommitted.add(log);
    index.rows.set(key, (index.last = row));
    this.remember(log, row, text, base ? base.depth + 1 : 0);
  }

  get(log: number, key: string, isCaughtUp: boolean): CallRecord | undefined {
    const { file } = this;
    const row = this.catchUpUnless(isCaughtUp, log).rows.get(key);
    if (row === undefined) return undefined;
    const text = this.recent.get(log, row)?.text ?? file.snapshot(() => this.textOf(log, row));
    return text === undefined ? undefined : file.parse(text);
  }

  list(log: number): CallRef[] {
    const sql = `SELECT key, ref FROM calls WHERE ${IN_LOG} ORDER BY id`;
    const refs = new Map(this.file.rows<[string, string]>(sql, log));
    return Array.from(refs.values(), (ref) => this.file.parse(ref));
  }

  catchUp(log: number): KeyIndex {
    const index = this.indexes.get(log) ?? { rows: new Map(), last: 0 };
    const sql = `SELECT key, id & 0xffffffff FROM calls WHERE ${AFTER_IN_LOG} ORDER BY id`;
    for (const [key, row] of this.file.rows<[string, number]>(sql, log, index.last)) {
      index.rows.set(key, (index.last = row));
    }
    this.indexes.set(log, index);
    return index;
  }

  /** With `isCaughtUp`, no other connection has written to the log since it was last read. */
  private catchUpUnless(isCaughtUp: boolean, log: number): KeyIndex {
    return (isCaughtUp && this.indexes.get(log)) || this.catchUp(log);
  }

  private shortest(log: number, text: string): { base?: StoredCall; body: string } {
    const base = text.length < WORTH_A_DELTA ? undefined : this.recent.nearest(log, text);
    if (!base || base.depth > text.length / CHARACTERS_PER_DELTA) return { body: text };
    const body = JSON.stringify(deltaOf(base.text, text));
    return body.length < 0.9 * text.length ? { base, body } : { body: text };
  }

  /** Undefined if another process has just deleted the run. */
  private textOf(log: number, id: number): string | undefined {
    const { file } = this;
    const deltas: Delta[] = [];
    let start: Pick<StoredCall, 'text' | 'depth'> | undefined;
    for (let at = id; !start;) {
      const sql = `SELECT base, body FROM calls WHERE id = ${ID}`;
      const [row] = file.rows<[number | null, Packed]>(sql, log, at);
      if (!row && at === id) return undefined;
      if (!row || (row[0] ?? 0) >= at) throw damaged(file.path, 'a part of a call is missing');
      const [base, body] = row;
      if (base === null) start = { text: file.text(body), depth: 0 };
      else {
        deltas.push(file.parse(body));
        start = this.recent.get(log, (at = base));
      }
    }
    const text = deltas.reduceRight(applyDelta, start.text);
    this.remember(log, id, text, start.depth + deltas.length);
    return text;
  }

  private remember(log: number, id: number, text: string, depth: number): void {
    if (text.length < WORTH_A_DELTA) return;
    this.recent.add(log, { id, text, depth, prompt: promptStart(text) });
  }
}
