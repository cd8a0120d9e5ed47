import { statSync } from 'node:fs';
import { damaged, inUseByOlder, tooNew } from './sqlite-errors';
import { BUSY_MS, SqliteFile } from './sqlite-file';
import { MIGRATIONS } from './sqlite-migrations';
import type { Presence } from './sqlite-presence';
import { APPLICATION_ID } from './sqlite-schema';

const MB = 2 ** 20;
/** Checking reads the whole file. In a larger one, damage is named when a query meets it. */
const CHECKED_BYTES = 8 * MB;
/** The write-ahead log is cut back to this whenever it starts over. */
const LOG_BYTES = 4 * MB;
/** Another process may be upgrading the file, which takes time in proportion to its size. */
const UPGRADE_MS_PER_MB = 1000;
const INCREMENTAL = 2;

/** Opens a database at the current format, creating or upgrading it if need be. */
export function openDatabase(path: string, presence: Presence): SqliteFile {
  const file = new SqliteFile(path);
  try {
    const { size } = statSync(path);
    const format = inspect(file, size);
    // A new file takes this at once. An old one takes it when it is rewritten below.
    const canShrink = (): boolean => file.pragma('auto_vacuum') === INCREMENTAL;
    if (!canShrink()) file.exec(`PRAGMA auto_vacuum = ${INCREMENTAL}`);
    // A commit survives the death of the process. A power cut can lose the last few, whole.
    file.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
    file.exec(`PRAGMA journal_size_limit = ${LOG_BYTES}`);
    file.waitingUpTo(BUSY_MS + (size / MB) * UPGRADE_MS_PER_MB, () => {
      if (format < MIGRATIONS.length) migrate(file, presence);
      if (!canShrink()) rewrite(file);
    });
    return file;
  } catch (error) {
    file.close();
    throw error;
  }
}

/** Gives the file's format, or refuses it before anything is written to it. */
function inspect(file: SqliteFile, size: number): number {
  // One statement is one snapshot, even while another process is creating the file.
  const [[format, application, tables]] = file.rows<number[]>(
    `SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
     FROM pragma_user_version, pragma_application_id`,
  );
  if (format > MIGRATIONS.length) throw tooNew(file.path, format, MIGRATIONS.length);
  if (tables > 0 && application !== APPLICATION_ID) {
    throw damaged(file.path, 'it belongs to another program');
  }
  const verdict = size > CHECKED_BYTES ? 'ok' : String(file.pragma('quick_check(1)'));
  if (verdict !== 'ok') throw damaged(file.path, verdict.split('\n').at(-1) ?? verdict);
  return format;
}

function migrate(file: SqliteFile, presence: Presence): void {
  file.transaction(() => {
    // Another process may have done it while this one waited for the lock.
    const format = Number(file.pragma('user_version'));
    if (format > MIGRATIONS.length) throw tooNew(file.path, format, MIGRATIONS.length);
    if (format === MIGRATIONS.length) return;
    const owners = format > 0 ? file.column<string>('SELECT DISTINCT owner FROM leases') : [];
    if (owners.some((owner) => presence.isAlive(owner))) throw inUseByOlder(file.path);
    for (const step of MIGRATIONS.slice(format)) step(file);
    file.exec(`PRAGMA application_id = ${APPLICATION_ID}`);
    file.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
  });
}

/** Drops the room that the old format took, and lets the file shrink from then on. */
function rewrite(file: SqliteFile): void {
  try {
    file.exec('VACUUM');
    file.emptyLog();
  } catch {
    // As on a full disk. The file works as it is, and the next process to open it tries again.
  }
}
