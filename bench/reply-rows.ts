import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pick, seededRandom, type Run } from '@/lib/core';
import { count, duration } from './figures';
import { withProbedApp, type ProbedApp } from './probed-app';
import type { BenchRow } from './row';
import { scaled } from './scale';
import { withStreamingModel, type StreamedReply } from './streaming-model';
import { caughtUp, watch } from './viewers';

const [WARM_UP, SHORT, LONG] = [3000, 30_000, 300_000].map(scaled);
const MOST = 12;
const WORDS = `so the next term of this sum is twice what came before and we carry it over to check
  each case in turn which gives a bound on how many remain once both sides are divided`.split(
  /\s+/,
);

/** Sentences of 100 characters, no two alike, so that compressing them gains what it would on prose. */
function sentences(length: number, seed: string): string[] {
  const random = seededRandom(seed);
  return Array.from({ length: Math.ceil(length / 100) }, () => {
    let text = `Then ${Math.floor(random() * 1e6)}`;
    while (text.length < 98) text += ` ${pick(WORDS, random)}`;
    return `${text.slice(0, 98).trimEnd()}.`;
  });
}

interface Kind {
  name: string;
  spec: object;
  replyTo(length: number, request: string): StreamedReply;
}

const KINDS: Kind[] = [
  {
    name: '`cot`',
    spec: { strategy: 'cot' },
    replyTo: (length, request) => ({
      content: `${sentences(length, request).join('\n')}\nAnswer: 1`,
    }),
  },
  {
    name: '`thinking`',
    spec: { strategy: 'thinking' },
    replyTo: (length, request) => ({
      reasoning_content: sentences(length, request).join(' '),
      content: 'Answer: 1',
    }),
  },
  {
    name: 'a search (`beam`, three levels)',
    spec: { strategy: 'beam', options: { width: 1, maxDepth: 3 } },
    replyTo(length, request) {
      if (request.includes('Score it')) return { content: 'Score: 70' };
      if (request.includes('Now finish')) return { content: 'Answer: 1' };
      const steps = ['a', 'b', 'c'].map((it) => sentences(length / 3, request + it).join(' '));
      return { content: steps.join('\n') };
    },
  },
];

type Used = Record<'ms' | 'peakMb' | 'disk' | 'whole' | 'pieces' | 'json' | 'tree', number>;

export async function replyRows(): Promise<BenchRow[]> {
  let emptyDisk = 0;
  await withProbedApp(
    {},
    (app) => app.json('/api/runs'),
    (data) => (emptyDisk = sizeOf(data)),
  );
  const rows: BenchRow[] = [];
  for (const kind of KINDS) {
    const [short, long] = [await measure(kind, SHORT), await measure(kind, LONG)];
    for (const used of [short, long]) used.disk -= emptyDisk;
    const row = (what: string, figure: keyof Used, show = size): BenchRow => ({
      what: `A reply of ${count(LONG)} characters by ${kind.name}: ${what}`,
      baseline: `${show(short[figure])} at ${count(SHORT)}`,
      measured: show(long[figure]),
      ratio: long[figure] / short[figure],
      target: `at most ${MOST}×`,
      met: long[figure] <= MOST * short[figure],
    });
    rows.push(
      row('the server’s processor time', 'ms', duration),
      row('its peak memory', 'peakMb', (mb) => `${Math.round(mb)} MB`),
      row('disk', 'disk'),
      row('bytes to a viewer', 'whole'),
      row('bytes to a viewer that takes pieces', 'pieces'),
      row('the JSON export', 'json'),
      row('`/tree`', 'tree'),
    );
  }
  return rows;
}

/** Each has a server of its own, so that its peak memory and its disk are its own. */
async function measure(kind: Kind, longest: number): Promise<Used> {
  let [length, disk] = [WARM_UP, 0];
  const work = async (app: ProbedApp): Promise<Omit<Used, 'disk'>> => {
    await app.send((await play(app, kind)).path);
    length = longest;
    const before = await app.probe('cpuMs');
    const { path, whole, pieces } = await play(app, kind);
    const [ms, peakMb] = [(await app.probe('cpuMs')) - before, await app.probe('peakMb')];
    const bytesAt = async (route: string): Promise<number> =>
      (await (await app.send(path + route)).arrayBuffer()).byteLength;
    const [json, tree] = [await bytesAt('/export?format=json'), await bytesAt('/tree')];
    return { ms, peakMb, whole, pieces, json, tree };
  };
  const used = await withStreamingModel(
    (request) => kind.replyTo(length, request),
    (OPENAI_BASE_URL) => withProbedApp({ OPENAI_BASE_URL }, work, (data) => (disk = sizeOf(data))),
  );
  return { ...used, disk };
}

async function play(
  app: ProbedApp,
  { spec }: Kind,
): Promise<{ path: string; whole: number; pieces: number }> {
  const given = { task: 'question', input: 'What is it?', model: 'openai/m', paused: true };
  const path = `/api/runs/${(await app.json<Run>('/api/runs', { ...given, ...spec })).id}`;
  const events = `${app.url}${path}/events`;
  const viewers = [await watch(events), await watch(`${events}?pieces=true`)];
  await app.json(`${path}/commands`, { type: 'resume' });
  const run = await app.settled<Run>(path, 250);
  if (run.outcome !== 'answered') throw new Error(`The run gave no answer: ${run.notice}`);
  await caughtUp(viewers, run.seq);
  for (const { response } of viewers) response.destroy();
  return { path, whole: viewers[0].bytes, pieces: viewers[1].bytes };
}

function sizeOf(folder: string): number {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
}

function size(bytes: number): string {
  return `${count(bytes / 1000)} kB`;
}
