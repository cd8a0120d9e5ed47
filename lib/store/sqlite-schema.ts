/** Marks the file as ours in its header: "tscp". */
export const APPLICATION_ID = 0x74736370;

/** `place` keeps the order of first writing, which a replaced row must not lose. */
export const FORMAT_1 = `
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
`;

/**
 * From format 1, whose events and calls are then copied. `runs.body` has a new name so that an
 * older process which still has the file open fails, and writes no run without its log.
 */
export const FORMAT_2 = `
  ALTER TABLE events RENAME TO old_events;
  ALTER TABLE calls RENAME TO old_calls;
  CREATE TABLE logs (id INTEGER PRIMARY KEY AUTOINCREMENT, run TEXT UNIQUE);
  CREATE TABLE events (id INTEGER PRIMARY KEY, body NOT NULL);
  CREATE TABLE calls (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL, ref TEXT NOT NULL, base INTEGER, body NOT NULL
  );

  ALTER TABLE runs RENAME TO old_runs;
  DROP INDEX runs_by_batch;
  CREATE TABLE runs (
    place INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, batch TEXT, stage INTEGER NOT NULL,
    task TEXT, is_fork INTEGER NOT NULL, summary TEXT NOT NULL
  );
  INSERT INTO runs SELECT place, id, batch, 0,
    iif(json_valid(body), body ->> 'task', NULL),
    iif(json_valid(body), body ->> 'forkOf' NOT NULL, 0), body
  FROM old_runs;
  DROP TABLE old_runs;
  CREATE INDEX runs_by_batch ON runs (batch, place);
  CREATE INDEX runs_by_task ON runs (task, place);
  CREATE INDEX forks ON runs (place) WHERE is_fork;

  CREATE TABLE stages (id INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL);
  ALTER TABLE batches ADD COLUMN stage INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE documents ADD COLUMN stage INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX runs_by_stage ON runs (stage) WHERE stage > 0;
  CREATE INDEX documents_by_stage ON documents (stage) WHERE stage > 0;

  CREATE TABLE revisions (batch TEXT PRIMARY KEY, revision INTEGER NOT NULL) WITHOUT ROWID;
  INSERT INTO revisions SELECT id, random() FROM batches;
`;

/**
 * The id of a row of `events` or `calls` is its log's number (`?1`) and then its number in that log
 * (`?2`), so those tables need no index.
 */
export const ID = '(?1 << 32) + ?2';
export const IN_LOG = 'id > (?1 << 32) AND id < (?1 + 1) << 32';
export const AFTER_IN_LOG = `id > ${ID} AND id < (?1 + 1) << 32`;
