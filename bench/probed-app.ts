import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withApp, type App } from './app';

export interface ProbedApp extends App {
  data: string;
  /** Asks the server's process. `heldMb` is what remains after collecting garbage. */
  probe(question: 'cpuMs' | 'kernelMs' | 'peakMb' | 'heldMb'): Promise<number>;
}

/** Like `withApp`. `after` sees the data folder once the server has stopped. */
export async function withProbedApp<T>(
  env: Record<string, string>,
  work: (app: ProbedApp) => Promise<T>,
  after?: (data: string) => void,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'thoughtscope-bench-'));
  const [file, data] = [join(folder, 'probe'), join(folder, 'data')];
  mkdirSync(data);
  writeFileSync(file, '');
  const probe: ProbedApp['probe'] = async (question) => {
    writeFileSync(file, question);
    for (;;) {
      await sleep(20);
      const answer = parseFloat(readFileSync(file, 'utf8'));
      if (!Number.isNaN(answer)) return answer;
    }
  };
  const script = new URL('server-probe.js', import.meta.url).href;
  const probed = { ...env, BENCH_PROBE: file, NODE_OPTIONS: `--expose-gc --import ${script}` };
  try {
    const result = await withApp(probed, (app) => work({ ...app, data, probe }), { data });
    after?.(data);
    return result;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
