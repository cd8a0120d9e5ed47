import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { chromium, type Browser } from '@playwright/test';
import { launchOptions } from '@/e2e/support/browser';
import { BIN } from '@/e2e/support/server';
import { Workspace } from '@/lib/engine';
import { SqliteStore } from '@/lib/store/sqlite-store';
import { withApp, type App } from './app';
import { count, duration, median, percentile, timed } from './figures';
import { bytesInFolder } from './resources';
import type { BenchRow } from './row';
import { scaled } from './scale';

const FEW = 200;
const MANY = scaled(20_000);
const LONGEST_WAIT_MS = 150;

export async function storeRows(): Promise<BenchRow[]> {
  const browser = await chromium.launch(launchOptions);
  try {
    const few = await withLibrary(FEW, (data) => listTimes(data, browser));
    const many = await withLibrary(MANY, (data) => listTimes(data, browser));
    const lists = Object.entries(many).map(([what, ms]) => ({
      what: `${what}, at ${count(MANY)} stored runs`,
      baseline: `${precise(few[what])} at ${FEW}`,
      measured: precise(ms),
      ratio: ms / few[what],
      target: 'at most 2×',
      met: ms <= 2 * few[what],
    }));
    return [...lists, ...(await withFolder(deletionRows))];
  } finally {
    await browser.close();
  }
}

const precise = (ms: number): string => (ms < 100 ? `${ms.toFixed(1)} ms` : duration(ms));
const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;

async function withFolder<T>(work: (data: string) => Promise<T>): Promise<T> {
  const data = mkdtempSync(join(tmpdir(), 'thoughtscope-bench-'));
  try {
    return await work(data);
  } finally {
    rmSync(data, { recursive: true });
  }
}

/** Half of the runs stand alone, and half are in at least enough batches to fill the page. */
function withLibrary<T>(runs: number, work: (data: string) => Promise<T>): Promise<T> {
  const batches = Math.max(20, Math.round(runs / 200));
  return withFolder(async (data) => {
    await fill(data, Array(batches).fill(Math.round(runs / 2 / batches)), runs / 2);
    return work(data);
  });
}

/** Stores copies of one search, in batches of these sizes and then alone. Gives the batches' ids. */
async function fill(data: string, sizes: number[], alone: number): Promise<string[]> {
  const source = new Workspace();
  const run = await source.run({ task: 'game24', input: '2 3 4' });
  const events = source.store.read(run.id);
  const workspace = new Workspace({ store: new SqliteStore(data) });
  const { store } = workspace;
  let made = 0;
  const add = (runs: number, batch: string | null): void =>
    store.transaction(() => {
      for (let i = 0; i < runs; i++, made++) {
        const id = made.toString(16).padStart(12, '0');
        const createdAt = run.createdAt + 10_000 * made;
        store.putRun({ ...run, id, batch, createdAt, name: `Search ${made}`, mode: 'imported' });
        store.append(id, events);
      }
    });
  const batches = sizes.map((size, i) => {
    const { id } = workspace.addBatch({ name: `Log ${i}`, kind: 'import' });
    add(size, id);
    return id;
  });
  add(alone, null);
  await workspace.close();
  return batches;
}

async function listTimes(data: string, browser: Browser): Promise<Record<string, number>> {
  const start = await median(async () => {
    const started = performance.now();
    return withApp({}, (app) => app.send('/health').then(() => performance.now() - started), {
      data,
    });
  });
  const list = (): Promise<unknown> =>
    promisify(execFile)(process.execPath, [BIN, 'list', '--data', data], { maxBuffer: 2 ** 30 });
  const served = await withApp({}, (app) => servedTimes(app, browser), { data });
  return {
    ...served,
    '`thoughtscope list`': await median(() => timed(list)),
    'Starting the server': start,
  };
}

async function servedTimes(app: App, browser: Browser): Promise<Record<string, number>> {
  const page = await browser.newPage();
  const openPage = async (): Promise<void> => {
    await page.goto(`${app.url}/runs`);
    await page.locator('main li a').first().waitFor();
  };
  const ask = (search: string): Promise<unknown> =>
    Promise.all([
      app.json(`/api/runs?batch=none&limit=51&search=${search}`),
      app.json(`/api/batches?limit=21&search=${search}`),
    ]);
  const typical = async (search: string): Promise<number> => {
    const times = [];
    for (let i = 0; i < 40; i++) times.push(await timed(() => ask(search)));
    return percentile(times, 0.5);
  };
  await openPage();
  return {
    'The runs page, to its first row': await median(() => timed(openPage)),
    'Its requests': await typical(''),
    'The first search after a start': await timed(() => ask('nowhere')),
    'A later search that finds nothing': await typical('nowhere'),
    'A later search that fills the page': await typical('solved'),
  };
}

/** The batch lies before another in the file, whose pages must be moved to shorten it. */
async function deletionRows(data: string): Promise<BenchRow[]> {
  const runs = MANY / 2;
  const [batch] = await fill(data, [runs, runs / 20], 0);
  const before = bytesInFolder(data);
  const deleting = async (app: App): Promise<BenchRow[]> => {
    const waits = async (goOn: (asked: number) => boolean): Promise<number[]> => {
      const times = [];
      for (; goOn(times.length); await sleep(5)) times.push(await timed(() => app.json('/health')));
      return times;
    };
    await app.json(`/api/batches/${batch}`);
    const idle = percentile(await waits((asked) => asked < 30), 0.5);
    let isDone = false;
    const [ms, during] = await Promise.all([
      timed(async () => {
        const response = await fetch(`${app.url}/api/batches/${batch}`, { method: 'DELETE' });
        if (!response.ok) throw new Error(await response.text());
      }).finally(() => (isDone = true)),
      waits(() => !isDone),
    ]);
    const [after, longest] = [bytesInFolder(data), Math.max(...during)];
    return [
      {
        what: `Disk after deleting a batch of ${count(runs)} runs, 95% of all`,
        baseline: `${megabytes(before)} before`,
        measured: `${megabytes(after)}, in ${duration(ms)}`,
        ratio: after / before,
        target: 'at most 0.1×',
        met: after <= 0.1 * before,
      },
      {
        what: 'The longest `/health` while it is deleted',
        baseline: `${precise(idle)} idle`,
        measured: precise(longest),
        ratio: longest / idle,
        target: `at most ${LONGEST_WAIT_MS} ms over idle`,
        met: longest - idle <= LONGEST_WAIT_MS,
      },
    ];
  };
  return withApp({}, deleting, { data });
}
