import type { CallRecord, CallRef } from '@/lib/core';
import { pack, type Packed } from './packing';
import { promptStart, RecentCalls, type StoredCall } from './recent-calls';
import { damaged } from './sqlite-errors';
import type { SqliteFile } from './sqlite-file';
import { applyDelta, deltaOf, type Delta } from './text-delta';

const WORTH_A_DELTA = 600;
/**
 * A call may lie one delta deep for each this many characters. That bounds the rows to be read,
 * while the whole texts that it forces add no more than this to each call.
 */
const CHARACTERS_PER_DELTA = 96;

/**
 * The journals. Each prompt of a chain repeats all of the steps before it, so a call is stored as
 * its difference from an earlier one. A call that is replaced therefore only loses its key.
 */
export class CallTable {
  private readonly recent = new RecentCalls();

  constructor(private readonly file: SqliteFile) {
    // The ids of rows that were taken back are given out again.
    file.onRollback = () => this.recent.clear();
  }

  /** Call it in a transaction. `ref` and `text` are JSON. */
  put(log: number, key: string, ref: string, text: string): void {
    const { file } = this;
    const [replaced] = file.rows<[number, number]>(
      'SELECT id, ifnull(place, id) FROM calls WHERE log = ? AND key = ?',
      log,
      key,
    );
    if (replaced) file.run('UPDATE calls SET key = NULL WHERE id = ?', replaced[0]);
    const { base, body } = this.shortest(log, text);
    const id = file.insert(
      'INSERT INTO calls (log, key, place, ref, base, body) VALUES (?, ?, ?, ?, ?, ?)',
      ...[log, key, replaced?.[1] ?? null, ref, base?.id ?? null, pack(body)],
    );
    this.remember(log, id, text, base ? base.depth + 1 : 0);
  }

  get(log: number, key: string): CallRecord | undefined {
    const { file } = this;
    const id = file.value<number>('SELECT id FROM calls WHERE log = ? AND key = ?', log, key);
    if (id === undefined) return undefined;
    const text = this.recent.get(log, id)?.text ?? file.snapshot(() => this.textOf(log, id));
    return text === undefined ? undefined : file.parse(text);
  }

  list(log: number): CallRef[] {
    const sql = 'SELECT ref FROM calls WHERE log = ? AND key NOT NULL ORDER BY ifnull(place, id)';
    return this.file.column<string>(sql, log).map((ref) => this.file.parse(ref));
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
      const sql = 'SELECT base, body FROM calls WHERE id = ? AND log = ?';
      const [row] = file.rows<[number | null, Packed]>(sql, at, log);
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
