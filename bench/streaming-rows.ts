import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventStream } from '@/lib/server/event-stream';
import { openHost } from '@/lib/server/host';
import { traceOf } from '@/lib/thinking';
import { LONG_TEXTS } from '@/lib/thinking/testing/awkward';
import { duration } from './figures';
import type { BenchRow } from './row';
import { withStreamingModel } from './streaming-model';

const [SHORT, LONG] = [30_000, 300_000];
const SPEC = { task: 'question', input: 'What is it?', strategy: 'thinking', model: 'openai/m' };

type Used = Record<'sent' | 'stored' | 'ms', number>;

export async function streamingRows(): Promise<BenchRow[]> {
  const [make] = Object.values(LONG_TEXTS);
  await watch(make(SHORT));
  const [short, long] = [await watch(make(SHORT)), await watch(make(LONG))];
  const size = (bytes: number): string => `${(bytes / 1e6).toFixed(2)} MB`;
  const row = (what: string, figure: keyof Used, show = size): BenchRow => ({
    what: `300,000 characters of live thinking: ${what}`,
    baseline: `${show(short[figure])} at 30,000`,
    measured: show(long[figure]),
    ratio: long[figure] / short[figure],
    target: 'at most 12×',
    met: long[figure] <= 12 * short[figure],
  });
  return [
    row('processor time', 'ms', duration),
    row('stored events and journal', 'stored'),
    row('bytes to a viewer', 'sent'),
  ];
}

/** One run on a loopback model, with one viewer, from its start until it has ended. */
function watch(thinking: string): Promise<Used> {
  const reply = { reasoning_content: thinking, content: 'Answer: 1' };
  return withStreamingModel(
    () => reply,
    (url) => watchAt(url, thinking),
  );
}

async function watchAt(OPENAI_BASE_URL: string, thinking: string): Promise<Used> {
  const data = mkdtempSync(join(tmpdir(), 'thoughtscope-bench-'));
  const host = openHost({ data, cwd: data, env: { OPENAI_BASE_URL } });
  try {
    const started = process.cpuUsage();
    const { id } = host.workspace.create(SPEC);
    const { body } = eventStream(host.workspace, id, {
      after: 0,
      follow: true,
      status: false,
      pieces: true,
    });
    let sent = 0;
    for await (const chunk of body as unknown as AsyncIterable<Uint8Array>) {
      sent += chunk.length;
      if (/"status":"(?:ended|paused)"/.test(String(Buffer.from(chunk.subarray(-2000))))) break;
    }
    const { user, system } = process.cpuUsage(started);
    const isWhole = traceOf(host.workspace.tree(id)).text === thinking;
    if (!isWhole) throw new Error('The stored thinking is not what the model wrote.');
    const stored = Buffer.byteLength(JSON.stringify(host.workspace.log(id)));
    return { sent, stored, ms: (user + system) / 1000 };
  } finally {
    await host.close();
    rmSync(data, { recursive: true });
  }
}
