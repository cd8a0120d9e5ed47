import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { isBusy } from './sqlite-errors';

/**
 * Tells living owners of leases from dead ones. Each owner holds a lock on an empty file, which
 * the operating system drops however the process ends. A process id could be reused, or belong to
 * another container, and a heartbeat would make a restart wait.
 */
export class Presence {
  readonly id = randomUUID();
  private lock?: DatabaseSyncInstance;

  constructor(private readonly folder: string) {}

  announce(): void {
    if (this.lock) return;
    mkdirSync(this.folder, { recursive: true });
    const lock = new DatabaseSync(join(this.folder, this.id));
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    this.lock = lock;
  }

  isAlive(owner: string): boolean {
    const file = join(this.folder, owner);
    if (!existsSync(file)) return false;
    const probe = new DatabaseSync(file, { timeout: 0 });
    try {
      probe.exec('PRAGMA schema_version');
    } catch (error) {
      if (isBusy(error)) return true;
      throw error;
    } finally {
      probe.close();
    }
    remove(file);
    return false;
  }

  withdraw(): void {
    if (!this.lock) return;
    this.lock.exec('ROLLBACK');
    this.lock.close();
    this.lock = undefined;
    remove(join(this.folder, this.id));
  }
}

function remove(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch {
    // Windows refuses while another process probes the file. Unlocked, it reads as dead anyway.
  }
}
