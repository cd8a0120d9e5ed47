import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, it } from 'vitest';
import { runEventSchema } from '@/lib/core';
import { Batches, Workspace } from '@/lib/engine';
import { DATABASE_NAME, SqliteStore } from './sqlite-store';
import { folderOfFormat, open } from './testing/folders';
import { temporaryFolder } from './testing/temporary-folder';

function change(file, sql) {
  const db = new DatabaseSync(file);
  db.exec(`${sql}; PRAGMA wal_checkpoint(TRUNCATE)`);
  db.close();
}

it.each([1, 2])(
  'opens a database of format %i, and goes on with its paused run and batch',
  async (format) => {
    const workspace = new Workspace({ store: open(folderOfFormat(format).folder) });
    const { id, name, seq } = workspace.list().at(-1);
    expect(name).toBe('二十四点');
    const { events, calls } = workspace.log(id);
    expect(events.map((event) => runEventSchema.parse(event))).toHaveLength(seq);
    expect(calls[0].samples[0].text).toContain('left');
    workspace.command(id, { type: 'resume' });
    expect((await workspace.settled(id)).outcome).toBe('solved');

    const batches = new Batches(workspace);
    const batch = batches.command(batches.list()[0].id, { type: 'resume' });
    expect(await batches.settled(batch.id)).toMatchObject({ ended: 1, unreadable: 1 });
  },
);

it('uses a SQLite in which a checkpoint cannot lose the commits of another process', () => {
  const version = open(temporaryFolder()).file.value('SELECT sqlite_version()');
  expect(version.localeCompare('3.51.3', 'en', { numeric: true })).toBeGreaterThanOrEqual(0);
});

it('finds what a killed process left in its write-ahead log', () => {
  const [{ folder, file }, left] = [folderOfFormat(1), temporaryFolder()];
  open(folder).putDocument('notes', 'last', '最后');
  for (const end of ['', '-wal']) copyFileSync(file + end, join(left, DATABASE_NAME + end));
  expect(open(left).getDocument('notes', 'last')).toBe('最后');
});

it('says so when it is used after it was closed', () => {
  const store = open(temporaryFolder());
  store.listRuns();
  store.close();
  expect(() => store.listRuns()).toThrow('database is not open');
  expect(() => store.transaction(() => 0)).toThrow('database is not open');
});

describe('a database that cannot be used', () => {
  const scribble = (file) => writeFileSync(file, readFileSync(file).fill(0xaa, 4096, 12_288));
  const cutShort = (file) => writeFileSync(file, readFileSync(file).subarray(0, 10_000));
  it.each([
    ['too new', (file) => change(file, 'PRAGMA user_version = 99'), 'newer thoughtscope'],
    ["another program's", (file) => change(file, 'PRAGMA application_id = 7'), 'another program'],
    ['no database', (file) => writeFileSync(file, 'Dear diary, '.repeat(99)), 'is damaged'],
    ['overwritten in the middle', scribble, 'is damaged'],
    ['cut short', cutShort, 'is damaged'],
  ])('is named and left untouched when it is %s', (_, spoil, cause) => {
    const { folder, file } = folderOfFormat(1);
    spoil(file);
    const before = readFileSync(file);
    expect(() => new SqliteStore(folder)).toThrow(cause);
    expect(() => new SqliteStore(folder)).toThrow(file);
    expect(readFileSync(file).equals(before)).toBe(true);
  });
});

it('names a data folder that is a file', () => {
  const { file } = folderOfFormat(1);
  expect(() => new SqliteStore(file)).toThrow(`data: ${file} is not a folder`);
});

it('pauses a run when the disk fills, and resumes it in the same process', async () => {
  const store = open(temporaryFolder());
  const [pages] = store.file.column('PRAGMA page_count');
  store.file.column(`PRAGMA max_page_count = ${pages + 8}`);
  const workspace = new Workspace({ store });
  const spec = { task: 'game24', input: '4 5 6 10' };
  const { id, status, notice, seq } = await workspace.run(spec);
  expect([status, notice]).toEqual(['paused', expect.stringContaining('disk may be full')]);
  expect(store.read(id)).toHaveLength(seq);

  store.file.column('PRAGMA max_page_count = 1000000');
  workspace.command(id, { type: 'resume' });
  const { answer, thoughts } = await new Workspace().run(spec);
  expect(await workspace.settled(id)).toMatchObject({ status: 'ended', answer, thoughts });
});

it('refuses a lease that another holds, until that one releases it or closes', () => {
  const folder = temporaryFolder();
  const [one, other] = [open(folder), open(folder)];
  one.claim('a');
  one.claim('b');
  other.release('a');
  expect([other.isClaimed('a'), other.claim('a')]).toEqual([true, false]);
  one.release('a');
  expect([other.claim('a'), other.claim('b')]).toEqual([true, false]);
  one.close();
  expect(other.claim('b')).toBe(true);
});

it('lists batches while another program holds the lock, and sees what another process changed', () => {
  const { folder, file } = folderOfFormat(1);
  const [one, other] = [open(folder), open(folder)];
  const batches = new Batches(new Workspace({ store: one }));
  const locker = new DatabaseSync(file);
  locker.exec('BEGIN IMMEDIATE');
  expect(batches.list()).toMatchObject([{ runs: 1 }]);
  locker.exec('ROLLBACK');
  const [{ id }] = batches.list();
  other.deleteRun(other.listRuns(id)[0].id);
  expect(batches.list()).toMatchObject([{ runs: 0 }]);
});
