import type { SqliteFile } from './sqlite-file';

/** Stands for the runs that are in no batch. */
const NO_BATCH = '';

/**
 * A revision is random, since a count would be given out again after a rollback, or for a new
 * batch of the same id.
 */
export class Revisions {
  /** The runs and batches whose new revision nobody can have seen yet, so that it need not change. */
  private readonly unseen = new Set<string>();

  constructor(private readonly file: SqliteFile) {
    file.onTransactionEnd(() => this.unseen.clear());
  }

  of(batch: string | null): string {
    this.unseen.clear();
    const sql = 'SELECT hex(revision) FROM revisions WHERE batch = ?';
    return this.file.value<string>(sql, batch ?? NO_BATCH) ?? '';
  }

  /** Call it in a transaction. `id` is that of a run, of a batch, or of neither. */
  revise(id: string): void {
    if (this.unseen.has(id)) return;
    const batch = this.file.value<string>(
      `SELECT ifnull(batch, '${NO_BATCH}') FROM runs WHERE id = ?1
       UNION ALL SELECT id FROM batches WHERE id = ?1`,
      id,
    );
    if (batch === undefined) return;
    this.file.run('REPLACE INTO revisions VALUES (?, random())', batch);
    this.unseen.add(id);
  }

  /** Before a run or a batch is deleted, whose id may then be given to another. */
  reviseLast(id: string): void {
    this.revise(id);
    this.unseen.delete(id);
  }
}
