import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Model } from '@/lib/core';
import { gradeQuerySchema } from '@/lib/diagnosis';
import { importFile } from '@/lib/server/import-handlers';
import { openHost } from '@/lib/server/host';
import type { BenchRow } from './row';

const CALLS_BETWEEN_LOOKS = 100;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

function held(): number {
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** The most bytes held at any look, beyond those held before the chain was opened. */
async function memoryToGrade(length: number): Promise<number> {
  let [calls, peak] = [0, 0];
  const judge: Model = {
    async complete() {
      if (++calls % CALLS_BETWEEN_LOOKS === 0) peak = Math.max(peak, held());
      return { samples: [{ text: 'Score: 70' }], inputTokens: 1, outputTokens: 1 };
    },
  };
  const data = mkdtempSync(join(tmpdir(), 'thoughtscope-bench-'));
  const host = openHost({ data, models: { judge } });
  const before = held();
  try {
    const steps = Array.from({ length }, (_, i) => `After ${i} days there are ${3 * i} eggs.`);
    const row = JSON.stringify({ problem: 'How many eggs?', steps, label: length - 1 });
    const { batch } = await importFile(host, { content: Buffer.from(row), name: 'chain.jsonl' });
    const { id } = await host.analysis.gradings.create({ batch, evaluator: {} }, 'judge');
    await host.analysis.gradings.settled(id);
    const { cases } = await host.analysis.grade(batch, gradeQuerySchema.parse({ judge: id }));
    if (cases !== length) throw new Error(`Only ${cases} of ${length} steps were graded.`);
    return Math.max(peak, held()) - before;
  } finally {
    await host.close();
    rmSync(data, { recursive: true });
  }
}

export async function gradingRows(): Promise<BenchRow[]> {
  await memoryToGrade(200);
  const [short, long] = [await memoryToGrade(500), await memoryToGrade(5000)];
  const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;
  return [
    {
      what: 'Memory to grade a chain of 5,000 steps',
      baseline: `${megabytes(short)} at 500`,
      measured: megabytes(long),
      ratio: long / short,
      target: 'at most 12×',
      met: long <= 12 * short,
    },
  ];
}
