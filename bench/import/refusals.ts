import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gunzipSync, gzipSync } from 'node:zlib';
import { LIMITS } from '@/lib/core';
import { FILE_LIMITS } from '@/lib/formats';
import { withApp } from '../app';
import { duration, median, timed } from '../figures';
import type { BenchRow } from '../row';

interface Excess {
  what: string;
  path?: string;
  body(): string | Uint8Array;
  /** The least that any program does to find the excess. */
  read(bytes: Buffer): unknown;
  /** Must be in the refusal. */
  limit: string;
}

function listOf<T>(length: number, item: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => item(index));
}

const thought = (id: number) => ({ id, parent: id ? (id - 1) >> 2 : null, text: `step ${id}` });
const asJson = (bytes: Buffer): unknown => JSON.parse(bytes.toString());
const linesOf = (bytes: Buffer): string[] => bytes.toString().split('\n');

const EXCESSES: Excess[] = [
  {
    what: 'a list of 1,000,001 thoughts',
    body: () => JSON.stringify(listOf(LIMITS.thoughts + 1, thought)),
    read: asJson,
    limit: `${LIMITS.thoughts} thoughts`,
  },
  {
    what: 'the same as CSV',
    body: () =>
      ['id,parent,text', ...listOf(LIMITS.thoughts + 1, (id) => Object.values(thought(id)))].join(
        '\n',
      ),
    read: (bytes) => linesOf(bytes).map((line) => line.split(',')),
    limit: `${LIMITS.thoughts} thoughts`,
  },
  {
    what: 'a chain 100,001 deep',
    body: () =>
      JSON.stringify(listOf(LIMITS.depth + 2, (id) => ({ ...thought(id), parent: id - 1 }))),
    read(bytes) {
      const depths = new Map<number, number>();
      for (const { id, parent } of asJson(bytes) as { id: number; parent: number }[]) {
        depths.set(id, (depths.get(parent) ?? -1) + 1);
      }
    },
    limit: `${LIMITS.depth} levels`,
  },
  {
    what: '100,001 runs as JSON Lines',
    body: () =>
      listOf(FILE_LIMITS.runs + 1, (n) =>
        JSON.stringify({ problem: `What is ${n} + 1?`, completions: [`It is ${n + 1}.`, 'No.'] }),
      ).join('\n'),
    read: (bytes) => linesOf(bytes).map((line) => JSON.parse(line)),
    limit: `${FILE_LIMITS.runs} runs`,
  },
  {
    what: 'a gzip file that unpacks to over 256 MB',
    body: () => gzipSync(Buffer.alloc(FILE_LIMITS.bytes + 1, '[0]\n'), { level: 1 }),
    read: (bytes) => gunzipSync(bytes),
    limit: '256 MB',
  },
  {
    what: 'a list of 1,000,000 puzzles',
    path: '/api/batches/preview',
    body: () => JSON.stringify({ spec: { task: 'game24' }, text: '4 5 6 10\n'.repeat(1_000_000) }),
    read: asJson,
    limit: `${LIMITS.batchRows} rows`,
  },
];

/** Each is sent to the app, and to a bare server that only receives and parses it. */
export async function refusalRows(): Promise<BenchRow[]> {
  let read: Excess['read'];
  const bare = createServer(async (request, response) => {
    read(Buffer.concat(await request.toArray()));
    response.end();
  });
  await once(bare.listen(0, '127.0.0.1'), 'listening');
  const bareUrl = `http://127.0.0.1:${(bare.address() as AddressInfo).port}`;
  try {
    return await withApp({}, async ({ url }) => {
      const rows: BenchRow[] = [];
      for (const { what, path = '/api/imports', limit, ...excess } of EXCESSES) {
        const body = Buffer.from(excess.body());
        const post = async (to: string): Promise<string> =>
          (await fetch(to, { method: 'POST', body })).text();
        read = excess.read;
        const reading = await median(() => timed(() => post(bareUrl)));
        let reply = '';
        const refusing = await median(() => timed(async () => (reply = await post(url + path))));
        rows.push({
          what: `Refusing ${what}`,
          baseline: `${duration(reading)} to receive and parse it`,
          measured: duration(refusing),
          ratio: refusing / reading,
          target: 'at most 2×, naming the limit',
          met: refusing <= 2 * reading && reply.includes(limit),
        });
      }
      return rows;
    });
  } finally {
    bare.close().closeAllConnections();
  }
}
