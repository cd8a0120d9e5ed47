import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Run } from '@/lib/core';
import type { App } from './app';
import { count, duration, percentile, timed } from './figures';
import { withProbedApp, type ProbedApp } from './probed-app';
import type { BenchRow } from './row';
import { scaled } from './scale';
import { caughtUp, watch, type Viewer } from './viewers';

/** Six numbers and a target out of reach: a search of some tens of thousands of thoughts. */
const LONG_SEARCH = {
  task: 'game24',
  input: '3 5 7 11 12 13 = 999983',
  strategy: 'best-first',
  budget: { calls: 1e6 },
  paused: true,
};
const SAMPLES = scaled(100);
const VIEWED_THOUGHTS = scaled(40_000);
const LIBRARY = new URL('../dist/cli/library.js', import.meta.url).href;

export function liveRows(): Promise<BenchRow[]> {
  return withProbedApp({}, async (app) => [
    ...(await responding(app)),
    ...(await viewing(app)),
    await viewingAnotherProcess(app),
  ]);
}

async function responding(app: App): Promise<BenchRow[]> {
  let path = '';
  const command = (type: string): Promise<Run> => app.json(`${path}/commands`, { type });
  const pause = async (): Promise<void> => {
    if ((await command('pause')).status !== 'paused') await app.settled(path, 0);
  };
  const sample = async (busy: boolean): Promise<Record<'health' | 'pause', number>> => {
    const times = { health: [] as number[], pause: [] as number[] };
    for (let i = 0; i < SAMPLES; i++) {
      // A new search now and then, because even this one runs out of thoughts.
      if (i % 20 === 0) path = `/api/runs/${(await app.json<Run>('/api/runs', LONG_SEARCH)).id}`;
      if (busy && (await command('resume')).status !== 'running')
        throw new Error('The search ended.');
      await sleep(20 + (i % 7) * 5);
      times.health.push(await timed(() => app.json('/health')));
      times.pause.push(await timed(pause));
    }
    return { health: percentile(times.health, 0.95), pause: percentile(times.pause, 0.95) };
  };
  const [idle, busy] = [await sample(false), await sample(true)];
  const row = (name: string, figure: 'health' | 'pause'): BenchRow => ({
    what: `${name} while an instant model runs flat out, 95th percentile`,
    baseline: `${duration(idle[figure])} idle`,
    measured: duration(busy[figure]),
    ratio: busy[figure] / idle[figure],
    target: 'within 100 ms more',
    met: busy[figure] <= idle[figure] + 100,
  });
  return [row('Pause', 'pause'), row('`/health`', 'health')];
}

interface Broadcast {
  cpuMs: number;
  /** The part of that which is mostly the copying of bytes into sockets. */
  kernelMs: number;
  seq: number;
  viewers: Viewer[];
}

/** One live run, seen by this many viewers. With `stall`, the first of them stops reading. */
async function broadcast(
  app: ProbedApp,
  audience: number,
  { stall = false, elsewhere = false } = {},
): Promise<Broadcast> {
  const spec = { ...LONG_SEARCH, budget: { calls: 1e6, thoughts: VIEWED_THOUGHTS } };
  const { id } = await app.json<Run>('/api/runs', spec);
  const path = `/api/runs/${id}`;
  const before = [await app.probe('cpuMs'), await app.probe('kernelMs')];
  const viewers = await Promise.all(
    Array.from({ length: audience }, () => watch(`${app.url}${path}/events`)),
  );
  if (stall) viewers[0].response.pause();
  await (elsewhere ? driveElsewhere(app, id) : app.json(`${path}/commands`, { type: 'resume' }));
  const { seq } = await app.settled<Run>(path, 500);
  const reading = viewers.slice(stall ? 1 : 0);
  await caughtUp(reading, seq);
  const cpuMs = (await app.probe('cpuMs')) - before[0];
  const kernelMs = (await app.probe('kernelMs')) - before[1];
  for (const { response } of reading) response.destroy();
  return { cpuMs, kernelMs, seq, viewers };
}

async function driveElsewhere({ data }: ProbedApp, id: string): Promise<void> {
  const script = `const [library, data, id] = process.argv.slice(1);
    const workspace = (await import(library)).openWorkspace({ data });
    workspace.command(id, { type: 'resume' });
    await workspace.settled(id);
    await workspace.close();`;
  const args = ['--input-type=module', '-e', script, LIBRARY, data, id];
  await promisify(execFile)(process.execPath, args);
}

function audienceRow(what: string, one: Broadcast, many: Broadcast): BenchRow {
  const { cpuMs, kernelMs, seq, viewers } = many;
  const faults = viewers.reduce((sum, it) => sum + it.faults + (seq - it.last), 0);
  const sentMb = viewers.reduce((sum, it) => sum + it.bytes, 0) / 2 ** 20;
  return {
    what: `The server’s processor time for 100 viewers of ${count(seq)} events, ${what}`,
    baseline: `${duration(one.cpuMs)} with one viewer`,
    measured: `${duration(cpuMs)} (${duration(kernelMs)} in the kernel) for ${count(sentMb)} MB, ${faults} events lost or repeated`,
    ratio: cpuMs / one.cpuMs,
    target: 'at most 2×, none lost or repeated',
    met: faults === 0 && cpuMs <= 2 * one.cpuMs,
  };
}

async function viewing(app: ProbedApp): Promise<BenchRow[]> {
  const one = await broadcast(app, 1);
  const many = await broadcast(app, 100, { stall: true });
  const [stalled] = many.viewers;
  await sleep(500);
  const before = await app.probe('heldMb');
  stalled.response.resume();
  await caughtUp([stalled], many.seq);
  stalled.response.destroy();
  await sleep(500);
  const held = Math.max(0, before - (await app.probe('heldMb')));
  const streamMb = stalled.bytes / 2 ** 20;
  return [
    audienceRow('one stalled', one, many),
    {
      what: 'Memory that the stalled viewer holds on the server',
      baseline: `${streamMb.toFixed(0)} MB, the whole stream`,
      measured: `${held.toFixed(1)} MB`,
      ratio: held / streamMb,
      target: 'under 20 MB',
      met: held < 20,
    },
  ];
}

/** The server then does nothing but send, so this is the cost of the viewers alone. */
async function viewingAnotherProcess(app: ProbedApp): Promise<BenchRow> {
  const one = await broadcast(app, 1, { elsewhere: true });
  const many = await broadcast(app, 100, { elsewhere: true });
  return audienceRow('which another process writes', one, many);
}
