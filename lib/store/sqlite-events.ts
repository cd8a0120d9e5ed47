import type { RunEvent } from '@/lib/core';
import { compress, type Packed } from './packing';
import type { SqliteFile } from './sqlite-file';
import { AFTER_IN_LOG, ID, IN_LOG } from './sqlite-schema';

/** Reading one event unpacks its whole chunk, and a longer chunk compresses little better. */
export const CHUNK_LENGTH = 256 * 1024;
/** The plain rows at the end of a log are packed each time that it grows by this many events. */
const PLAIN_EVENTS = 256;
const PLAIN_LENGTH = 32 * 1024;

/**
 * Each row holds consecutive events, one to a line, under the last one's `seq`.
 * An append is committed as a plain row, which
 * costs one insert, and is later packed with its neighbours in the transaction of another append.
 */
export class EventTable {
  constructor(private readonly file: SqliteFile) {}

  lastSeq(log: number): number {
    const sql = `SELECT id & 0xffffffff FROM events WHERE ${IN_LOG} ORDER BY id DESC LIMIT 1`;
    return this.file.value<number>(sql, log) ?? 0;
  }

  /** Call it in a transaction, with events that follow the last. */
  append(log: number, events: readonly RunEvent[]): void {
    const lines = events.map((event) => JSON.stringify(event));
    const { seq, type } = events.at(-1)!;
    const isDue =
      type === 'end' ||
      seq % PLAIN_EVENTS < events.length ||
      lines.reduce((sum, { length }) => sum + length, 0) > PLAIN_LENGTH;
    if (isDue) this.appendPacked(log, seq - events.length, lines);
    else this.insert(log, seq, lines.join('\n'));
  }

  /** Stores the events that follow `after`, given as JSON, together with the plain rows before. */
  appendPacked(log: number, after: number, lines: string[]): void {
    const plain = after > 0 ? this.takePlainRows(log) : [];
    let seq = after - plain.length;
    let [chunk, length]: [string[], number] = [[], 0];
    for (const line of plain.concat(lines)) {
      if (length > CHUNK_LENGTH) {
        this.insert(log, seq, compress(chunk.join('\n')));
        [chunk, length] = [[], 0];
      }
      chunk.push(line);
      length += line.length;
      seq++;
    }
    this.insert(log, seq, compress(chunk.join('\n')));
  }

  read(log: number, after: number, limit: number): RunEvent[] {
    const until = Math.min(after + limit, 0xffffffff);
    if (until <= after) return [];
    // One statement is one snapshot, even while another process packs these rows.
    const rows = this.file.rows<[number, Packed]>(
      `SELECT id & 0xffffffff, body FROM events WHERE id > ${ID} AND id <= min(
         (?1 << 32) + 0xffffffff,
         ifnull((SELECT min(id) FROM events WHERE id >= (?1 << 32) + ?3), (?1 + 1) << 32)
       ) ORDER BY id`,
      log,
      after,
      until,
    );
    return rows.flatMap(([last, body]) => {
      const lines = this.file.text(body).split('\n');
      const before = last - lines.length;
      const wanted = lines.slice(Math.max(0, after - before), until - before);
      return wanted.map((line) => this.file.parse<RunEvent>(line));
    });
  }

  private takePlainRows(log: number): string[] {
    const packedTo =
      this.file.value<number>(
        `SELECT id & 0xffffffff FROM events WHERE ${IN_LOG} AND typeof(body) = 'blob'
         ORDER BY id DESC LIMIT 1`,
        log,
      ) ?? 0;
    const plain = `FROM events WHERE ${AFTER_IN_LOG}`;
    const rows = this.file.column<string>(`SELECT body ${plain} ORDER BY id`, log, packedTo);
    if (rows.length > 0) this.file.run(`DELETE ${plain}`, log, packedTo);
    return rows.flatMap((row) => row.split('\n'));
  }

  private insert(log: number, last: number, body: Packed): void {
    this.file.run(`INSERT INTO events VALUES (${ID}, ?3)`, log, last, body);
  }
}
