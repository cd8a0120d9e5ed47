import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { KEY_HEADER } from '@/lib/core';
import { BIN } from '@/e2e/support/server';
import { withApp, type App } from '../app';
import { BASELINE, baselineBin } from '../baseline';
import { duration, timed } from '../figures';
import { writeRepeatedLog } from '../gpt4-log';
import { bytesInFolder, peakBytesOf } from '../resources';
import type { BenchRow } from '../row';
import { scaled } from '../scale';

const MB = 2 ** 20;
const TELL_PEAK = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;

interface Cost {
  ms: number;
  memory: number;
  disk: number;
}

/** The first release is measured once, by its command line, which is quicker than its page. */
export async function largeLogRows(): Promise<BenchRow[]> {
  const folder = mkdtempSync(join(tmpdir(), 'thoughtscope-import-'));
  const file = join(folder, 'log.json');
  const fresh = (): string => mkdtempSync(join(folder, 'data-'));
  try {
    const name = await writeRepeatedLog(file, scaled(50 * MB));
    const { size } = statSync(file);
    const before = await byCommand(baselineBin(), file, fresh());
    return [
      ...rowsOf(`${name}, by the command line`, size, before, await byCommand(BIN, file, fresh())),
      ...rowsOf(`${name}, by the page`, size, before, await byPage(file, fresh())),
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function byCommand(bin: string, file: string, data: string): Promise<Cost> {
  const args = ['--import', TELL_PEAK, bin, 'import', file, '--data', data];
  const started = performance.now();
  const { stderr } = await promisify(execFile)(process.execPath, args);
  const memory = Number(/peak (\d+)\s*$/.exec(stderr)?.[1]) * 1024;
  return { ms: performance.now() - started, memory, disk: bytesInFolder(data) };
}

function byPage(file: string, data: string): Promise<Cost> {
  const request = { method: 'POST', headers: { [KEY_HEADER]: 'log' }, body: readFileSync(file) };
  const upload = async ({ url, pid, send }: App): Promise<Cost> => {
    await (await send('/runs')).text();
    const ms = await timed(async () => {
      const response = await fetch(`${url}/api/imports?name=log.json`, request);
      const reply = await response.text();
      if (!response.ok) throw new Error(reply);
    });
    return { ms, memory: peakBytesOf(pid), disk: bytesInFolder(data) };
  };
  return withApp({}, upload, { data });
}

function rowsOf(what: string, size: number, before: Cost, now: Cost): BenchRow[] {
  const megabytes = (bytes: number): string => `${Math.round(bytes / MB)} MB`;
  return [
    {
      what: `Importing ${what}`,
      baseline: `${duration(before.ms)} at ${BASELINE}`,
      measured: duration(now.ms),
      ratio: before.ms / now.ms,
      target: 'at least 4× faster',
      met: before.ms >= 4 * now.ms,
    },
    {
      what: 'Its memory, at the peak of the whole process',
      baseline: `${megabytes(before.memory)} at ${BASELINE}`,
      measured: megabytes(now.memory),
      ratio: now.memory / before.memory,
      target: 'under 400 MB',
      met: now.memory < 400 * MB,
    },
    {
      what: 'Its disk',
      baseline: `${megabytes(size)}, the file; ${megabytes(before.disk)} at ${BASELINE}`,
      measured: megabytes(now.disk),
      ratio: now.disk / size,
      target: 'at most 2× the file',
      met: now.disk <= 2 * size,
    },
  ];
}
