import type { SqliteFile } from './sqlite-file';
import type { Presence } from './sqlite-presence';

/** Which process is working on each run or job. */
export class Leases {
  /** Leases that were given up, but whose rows a full disk would not let go. */
  private readonly unreleased = new Set<string>();

  constructor(
    private readonly file: SqliteFile,
    private readonly presence: Presence,
  ) {}

  claim(run: string): boolean {
    this.unreleased.delete(run);
    if (this.ownerOf(run) === this.presence.id) return true;
    return this.file.transaction(() => {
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

  private ownerOf(run: string): string | undefined {
    return this.file.value('SELECT owner FROM leases WHERE run = ?', run);
  }
}
