import { letOthersWrite, SLICE_MS, type Stage } from '@/lib/core';
import type { SqliteFile } from './sqlite-file';
import type { Presence } from './sqlite-presence';

/** A condition on a row of `runs`, `batches` or `documents`. */
export const VISIBLE = 'stage NOT IN (SELECT id FROM stages WHERE id <> current_stage())';

/** A row is hidden while its stage is listed, so publishing any number of rows deletes just one. */
export class Stages {
  /** The stage that is being written to, or 0. */
  current = 0;
  private readonly open = new Set<number>();

  constructor(
    private readonly file: SqliteFile,
    private readonly presence: Presence,
    private readonly deleteRun: (id: string) => void,
  ) {
    file.define('current_stage', () => this.current);
  }

  begin(): Stage {
    const { file, presence, open } = this;
    presence.announce();
    const id = file.transaction(() =>
      file.value<number>('INSERT INTO stages (owner) VALUES (?) RETURNING id', presence.id),
    )!;
    open.add(id);
    return {
      write: (work) => {
        const outer = this.current;
        this.current = id;
        try {
          return file.transaction(work);
        } finally {
          this.current = outer;
        }
      },
      publish() {
        file.run('DELETE FROM stages WHERE id = ?', id);
        open.delete(id);
      },
      discard: () => void open.delete(id),
    };
  }

  async sweep(): Promise<void> {
    for (const id of this.abandoned()) {
      while (this.file.transaction(() => this.removeSome(id))) await letOthersWrite();
    }
  }

  private abandoned(): number[] {
    return this.file.column<number>('SELECT id FROM stages').filter((id) => {
      const owner = this.file.value<string>('SELECT owner FROM stages WHERE id = ?', id);
      if (owner === this.presence.id) return !this.open.has(id);
      return owner !== undefined && !this.presence.isAlive(owner);
    });
  }

  /** Says whether more is left. */
  private removeSome(stage: number): boolean {
    const { file } = this;
    // Its owner may have published it and then ended, since it was seen to be listed.
    if (!file.value('SELECT id FROM stages WHERE id = ?', stage)) return false;
    for (const until = performance.now() + SLICE_MS; performance.now() < until;) {
      const run = file.value<string>('SELECT id FROM runs WHERE stage = ? AND stage > 0', stage);
      if (run !== undefined) {
        this.deleteRun(run);
        continue;
      }
      file.run('DELETE FROM documents WHERE stage = ? AND stage > 0', stage);
      file.run('DELETE FROM batches WHERE stage = ?', stage);
      file.run('DELETE FROM stages WHERE id = ?', stage);
      return false;
    }
    return true;
  }
}
