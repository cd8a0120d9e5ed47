import type { Stage } from '@/lib/core';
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
    const id = file.insert('INSERT INTO stages (owner) VALUES (?)', presence.id);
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
        file.transaction(() => {
          file.run('DELETE FROM stages WHERE id = ?', id);
          // Its runs may have joined a batch, or the single runs, that readers already know.
          file.run(
            `UPDATE revisions SET revision = random()
             WHERE batch IN (SELECT ifnull(batch, '') FROM runs WHERE stage = ? AND stage > 0)`,
            id,
          );
        });
        open.delete(id);
      },
      discard: () => void open.delete(id),
    };
  }

  /** Those that were discarded here, and those whose owner has died. */
  abandoned(): number[] {
    const { file, presence, open } = this;
    return file
      .rows<[number, string]>('SELECT id, owner FROM stages')
      .filter(([id, owner]) => (owner === presence.id ? !open.has(id) : !presence.isAlive(owner)))
      .map(([id]) => id);
  }

  /** Call it in a transaction. Says whether more is left. */
  removeSome(stage: number): boolean {
    const { file } = this;
    // Its owner may have published it and then ended, since it was seen to be listed.
    if (!file.value('SELECT id FROM stages WHERE id = ?', stage)) return false;
    const latest = 'WHERE stage = ? AND stage > 0 ORDER BY place DESC LIMIT';
    const run = file.value<string>(`SELECT id FROM runs ${latest} 1`, stage);
    if (run !== undefined) {
      this.deleteRun(run);
      return true;
    }
    const documents = `SELECT place FROM documents ${latest} 16`;
    if (file.run(`DELETE FROM documents WHERE place IN (${documents})`, stage) > 0) return true;
    file.run(
      'DELETE FROM revisions WHERE batch IN (SELECT id FROM batches WHERE stage = ?)',
      stage,
    );
    file.run('DELETE FROM batches WHERE stage = ?', stage);
    file.run('DELETE FROM stages WHERE id = ?', stage);
    return false;
  }
}
