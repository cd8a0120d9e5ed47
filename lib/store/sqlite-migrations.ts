import { CHUNK_LENGTH } from './sqlite-events';
import type { SqliteFile } from './sqlite-file';
import { Logs } from './sqlite-logs';
import { FORMAT_1, FORMAT_2 } from './sqlite-schema';

/**
 * A database of format N has had the first N of these. Add to the end and never change what one
 * writes. All that are due share one transaction, so a kill leaves the old format whole. SQLite
 * spills it to the write-ahead log, so memory holds only the rows at hand.
 */
export const MIGRATIONS: readonly ((file: SqliteFile) => void)[] = [toFormat1, toFormat2];

function toFormat1(file: SqliteFile): void {
  file.exec(FORMAT_1);
}

function toFormat2(file: SqliteFile): void {
  file.exec(FORMAT_2);
  const logs = new Logs(file);
  // In the order of the runs, so that deleting a batch frees one stretch of the file.
  file.exec(`
      INSERT INTO logs (run) SELECT id FROM runs ORDER BY place;
      INSERT OR IGNORE INTO logs (run) SELECT run FROM old_events UNION SELECT run FROM old_calls;
    `);
  for (const [run, log] of file.iterate<[string, number]>('SELECT run, id FROM logs ORDER BY id')) {
    copyEvents(file, logs, run, log);
    copyCalls(file, logs, run, log);
  }
  file.exec('DROP TABLE old_events; DROP TABLE old_calls');
}

function copyEvents(file: SqliteFile, { events }: Logs, run: string, log: number): void {
  let [lines, length, copied]: [string[], number, number] = [[], 0, 0];
  const flush = (): void => {
    if (lines.length > 0) events.appendPacked(log, copied, lines);
    [lines, length, copied] = [[], 0, copied + lines.length];
  };
  const sql = 'SELECT body FROM old_events WHERE run = ? ORDER BY seq';
  for (const [line] of file.iterate<[string]>(sql, run)) {
    lines.push(line);
    length += line.length;
    if (length > CHUNK_LENGTH) flush();
  }
  flush();
}

function copyCalls(file: SqliteFile, { calls }: Logs, run: string, log: number): void {
  // Sorting whole rows would copy every prompt into a temporary file.
  const sql = 'SELECT place FROM old_calls WHERE run = ? ORDER BY place';
  for (const place of file.column<number>(sql, run)) {
    const [[key, ref, body]] = file.rows<[string, string, string]>(
      `SELECT key, iif(json_valid(ref), json_remove(ref, '$.sent'), ref), body
       FROM old_calls WHERE place = ?`,
      place,
    );
    calls.put(log, key, ref, body);
  }
}
