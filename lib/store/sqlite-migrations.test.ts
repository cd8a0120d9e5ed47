import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DatabaseSync } from '@photostructure/sqlite';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { Presence } from './sqlite-presence';
import { SqliteStore } from './sqlite-store';
import { bytesIn, folderOfFormat, open } from './testing/folders';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
// Under the project, so that it finds the driver.
const BUNDLES = here(`../../node_modules/.cache/dying-process-${process.pid}`);
const outfile = join(BUNDLES, 'main.mjs');

beforeAll(async () => {
  mkdirSync(BUNDLES, { recursive: true });
  const entryPoints = [here('testing/dying-process.ts')];
  const forNode = { platform: 'node', format: 'esm', packages: 'external' };
  await build({ entryPoints, outfile, bundle: true, ...forNode });
});
afterAll(() => rmSync(BUNDLES, { recursive: true }));

const exitOf = (...args) =>
  once(spawn(process.execPath, [outfile, ...args], { stdio: 'inherit' }), 'exit');

/** The fixture, with more events than SQLite's cache holds, and all that it then says. */
function firstFormat(sql = '') {
  const { folder, file } = folderOfFormat(1);
  const db = new DatabaseSync(file);
  db.exec(`
    INSERT INTO runs (id, body) VALUES ('long', '{"id":"long","batch":null}');
    WITH RECURSIVE n (seq) AS (SELECT 1 UNION ALL SELECT seq + 1 FROM n WHERE seq < 300)
    INSERT INTO events SELECT 'long', seq, json_object('seq', seq, 'text', hex(randomblob(8000))) FROM n;
    ${sql}`);
  const all = (query, ...values) =>
    db
      .prepare(query)
      .all(...values)
      .map(({ body }) => body);
  const runs = all('SELECT body FROM runs ORDER BY place DESC').map((run) => ({
    run,
    events: all('SELECT body FROM events WHERE run = ? ORDER BY seq', JSON.parse(run).id),
    calls: all('SELECT body FROM calls WHERE run = ? ORDER BY place', JSON.parse(run).id),
  }));
  db.close();
  return { folder, runs };
}

function runsIn(store) {
  const json = (value) => JSON.stringify(value);
  return store.listRuns().map((run) => ({
    run: json(run),
    events: store.read(run.id).map(json),
    calls: store.listCalls(run.id).map(({ key }) => json(store.getCall(run.id, key))),
  }));
}

it('keeps every byte of format 1, however often the upgrade is killed', async () => {
  const { folder, runs } = firstFormat();
  for (const moment of ['DROP TABLE old_events', 'COMMIT', 'VACUUM']) {
    expect(await exitOf(folder, moment)).toEqual([null, 'SIGKILL']);
  }
  const store = open(folder);
  expect(runsIn(store)).toEqual(runs);
  expect(store.file.pragma('integrity_check')).toBe('ok');
});

it('lets two processes upgrade one file at once, which can shrink from then on', async () => {
  const { folder, runs } = firstFormat();
  const exits = await Promise.all([exitOf(folder), exitOf(folder)]);
  expect(exits.map(([code]) => code)).toEqual([0, 0]);
  const store = open(folder);
  expect(runsIn(store)).toEqual(runs);
  expect(bytesIn(folder)).toBeGreaterThan(2_000_000);
  store.deleteRun('long');
  await store.sweep();
  expect(bytesIn(folder)).toBeLessThan(200_000);
});

it('does not upgrade a file under an older process that is at work in it', () => {
  const { folder, runs } = firstFormat("INSERT INTO leases VALUES ('long', 'older')");
  const older = Object.assign(new Presence(join(folder, 'owners')), { id: 'older' });
  older.announce();
  expect(() => new SqliteStore(folder)).toThrow('an older thoughtscope is working in it');
  older.withdraw();
  expect(runsIn(open(folder))).toEqual(runs);
});

it('removes what a killed process had staged', async () => {
  const { folder } = folderOfFormat(2);
  const store = open(folder);
  expect(await exitOf(folder, 'DELETE FROM stages')).toEqual([null, 'SIGKILL']);
  expect([store.getRun('staged'), store.read('staged').length]).toEqual([undefined, 1]);
  await store.sweep();
  expect(store.read('staged')).toEqual([]);
});
