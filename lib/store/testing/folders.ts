import { copyFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { DATABASE_NAME, SqliteStore } from '../sqlite-store';
import { temporaryFolder } from './temporary-folder';

/** A folder with a database as a release wrote it. A fixture must never be made again. */
export function folderOfFormat(format: number): { folder: string; file: string } {
  const folder = temporaryFolder();
  const file = join(folder, DATABASE_NAME);
  copyFileSync(new URL(`../fixtures/format-${format}.db`, import.meta.url), file);
  return { folder, file };
}

export function open(folder: string): SqliteStore {
  const store = new SqliteStore(folder);
  onTestFinished(() => store.close());
  return store;
}

/** The database and its write-ahead log. */
export function bytesIn(folder: string): number {
  const names = readdirSync(folder).filter((name) => /\.db(-wal)?$/.test(name));
  return names.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}
