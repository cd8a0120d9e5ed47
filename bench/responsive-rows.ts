import { execFile } from 'node:child_process';
import { mkdtempSync, openAsBlob, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { BIN } from '@/e2e/support/server';
import { withApp, type App } from './app';
import { count, duration, percentile, timed } from './figures';
import { writeRepeatedLog } from './gpt4-log';
import type { BenchRow } from './row';
import { scaled } from './scale';

const ALLOWED_MS = 150;
const REST_MS = 15;
const IDLE_MS = 1500;

type Waits = Record<'health' | 'pause', number[]>;

/** How long `/health` and Pause wait, at their worst, while the server has long work to do. */
export async function responsiveRows(): Promise<BenchRow[]> {
  const data = mkdtempSync(join(tmpdir(), 'thoughtscope-bench-'));
  try {
    return await withApp({}, (app) => measure(app, data), { data });
  } finally {
    rmSync(data, { recursive: true, force: true });
  }
}

async function measure(app: App, data: string): Promise<BenchRow[]> {
  const spec = { task: 'game24', input: '4 9 10 13', paused: true };
  const { id: watched } = await app.json<{ id: string }>('/api/runs', spec);
  await waitsDuring(app, watched, () => sleep(IDLE_MS));
  const idle = await waitsDuring(app, watched, () => sleep(IDLE_MS));
  const rows: BenchRow[] = [];
  const during = async (what: string, work: () => Promise<unknown>): Promise<void> => {
    rows.push(rowOf(what, idle, await waitsDuring(app, watched, work)));
  };

  const file = join(data, 'log.json');
  const log = await writeRepeatedLog(file, scaled(50) * 2 ** 20);
  let batch = '';
  await during(`importing ${log} by the page`, async () => {
    const init = {
      method: 'POST',
      body: await openAsBlob(file),
      headers: { 'Idempotency-Key': 'a' },
    };
    const response = await fetch(`${app.url}/api/imports`, init);
    if (!response.ok) throw new Error(await response.text());
    ({ batch } = (await response.json()) as { batch: string });
  });
  await during('a report on that', () => download(app, `/api/batches/${batch}/diagnosis`));
  await during('the same import by the command line', () =>
    promisify(execFile)(process.execPath, [BIN, 'import', file, '--data', data], {
      maxBuffer: 2 ** 28,
    }),
  );

  const wordy = await importTree(app, 60, (id) => `Step ${id} weighs one more idea. `.repeat(66));
  await during('a PNG of 60 thoughts of 2 kB', () => download(app, pngOf(wordy)));
  const many = scaled(25_000);
  const vast = await importTree(app, many, (id) => `Step ${id}`);
  await during(`asking for a PNG of ${count(many)} thoughts`, async () => {
    await (await fetch(app.url + pngOf(vast))).arrayBuffer();
  });
  await during('the tree of that run', () => download(app, `/api/runs/${vast}/tree`));

  const inputs = Array.from(
    { length: scaled(5000) },
    (_, i) => `${1 + (i % 13)} 6 ${1 + (i % 11)} 4`,
  );
  await during(`starting ${count(inputs.length)} rows`, async () => {
    const { id } = await app.json<{ id: string }>('/api/batches', {
      spec: { task: 'game24' },
      inputs,
    });
    await sleep(IDLE_MS);
    await app.send(`/api/batches/${id}/commands`, { type: 'stop' });
  });
  return rows;
}

function pngOf(run: string): string {
  return `/api/runs/${run}/export?format=png`;
}

async function download(app: App, path: string): Promise<void> {
  await (await app.send(path)).arrayBuffer();
}

async function importTree(app: App, size: number, textOf: (id: number) => string): Promise<string> {
  const thoughts = Array.from({ length: size }, (_, id) => ({
    id,
    parent: id === 0 ? null : Math.floor((id - 1) / 4),
    text: textOf(id),
  }));
  return (await app.json<{ runs: string[] }>('/api/imports', thoughts)).runs[0];
}

async function waitsDuring(app: App, run: string, work: () => Promise<unknown>): Promise<Waits> {
  let isOver = false;
  const probe = async (ask: (turn: number) => Promise<unknown>): Promise<number[]> => {
    const waits: number[] = [];
    while (!isOver) {
      waits.push(await timed(() => ask(waits.length)));
      await sleep(REST_MS);
    }
    return waits;
  };
  // Resume is timed too, since a stall that fell on it would have met a Pause as well.
  const commands = [{ type: 'resume', pace: 5000 }, { type: 'pause' }];
  const [health, pause] = await Promise.all([
    probe(() => app.json('/health')),
    probe((turn) => app.json(`/api/runs/${run}/commands`, commands[turn % 2])),
    work().finally(() => (isOver = true)),
  ]);
  return { health, pause };
}

function rowOf(what: string, idle: Waits, busy: Waits): BenchRow {
  const [usual, worst] = [
    [idle.health, idle.pause].map((it) => percentile(it, 0.5)),
    [busy.health, busy.pause].map((it) => percentile(it, 1)),
  ];
  const over = Math.max(worst[0] - usual[0], worst[1] - usual[1]);
  return {
    what: `The slowest /health and Pause during ${what}`,
    baseline: `${usual.map(duration).join(' and ')} when idle`,
    measured: worst.map(duration).join(' and '),
    ratio: over / ALLOWED_MS,
    target: `at most ${ALLOWED_MS} ms over idle, which is 1×`,
    met: over <= ALLOWED_MS,
  };
}
