/** Marks the file as ours in its header: "tscp". */
export const APPLICATION_ID = 0x74736370;

/**
 * A database at version N has had the first N of these. Add to the end and never edit one.
 * `place` keeps the order of first writing, which a replaced row must not lose.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE runs (
    place INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, batch TEXT, body TEXT NOT NULL
  );
  CREATE INDEX runs_by_batch ON runs (batch, place);
  CREATE TABLE events (
    run TEXT NOT NULL, seq INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (run, seq)
  );
  CREATE TABLE calls (
    place INTEGER PRIMARY KEY, run TEXT NOT NULL, key TEXT NOT NULL,
    ref TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (run, key)
  );
  CREATE TABLE leases (run TEXT PRIMARY KEY, owner TEXT NOT NULL);
  CREATE TABLE batches (place INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL);
  CREATE TABLE documents (
    place INTEGER PRIMARY KEY, kind TEXT NOT NULL, id TEXT NOT NULL, body TEXT NOT NULL,
    UNIQUE (kind, id)
  );
  `,
  `
  CREATE TABLE stages (id INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL);
  CREATE TABLE revisions (batch TEXT PRIMARY KEY, revision INTEGER NOT NULL) WITHOUT ROWID;
  ALTER TABLE runs ADD COLUMN stage INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE batches ADD COLUMN stage INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE documents ADD COLUMN stage INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX runs_by_stage ON runs (stage) WHERE stage > 0;
  CREATE INDEX documents_by_stage ON documents (stage) WHERE stage > 0;
  `,
];
