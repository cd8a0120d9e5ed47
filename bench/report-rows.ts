import { withApp, type App } from './app';
import { count, percentile, timed } from './figures';
import type { BenchRow } from './row';
import { scaled } from './scale';

const FEW = 200;
const TRIES = 41;

/** A report that is opened again, as the store and then the batch itself grow. */
export function reportRows(): Promise<BenchRow[]> {
  return withApp({}, async (app) => {
    const many = scaled(20_000);
    const small = await importSamples(app, FEW);
    await openedAgain(app, pagePaths(small));
    const alone = await openedAgain(app, pagePaths(small));
    const wholeAlone = await openedAgain(app, [`/api/batches/${small}/diagnosis`]);
    const large = await importSamples(app, many);
    return [
      rowOf(
        `A report opened again, beside ${count(many)} other runs`,
        alone,
        await openedAgain(app, pagePaths(small)),
      ),
      rowOf(
        `A report on ${count(many)} runs, opened again`,
        alone,
        await openedAgain(app, pagePaths(large)),
      ),
      rowOf(
        'The same through the API, with every failure listed',
        wholeAlone,
        await openedAgain(app, [`/api/batches/${large}/diagnosis`]),
      ),
    ];
  });
}

/** What the page asks for before it can show a report. */
function pagePaths(batch: string): string[] {
  const own = ['', '/diagnosis?failures=0', '/outcomes?limit=120'];
  return [...own.map((it) => `/api/batches/${batch}${it}`), `/api/runs?batch=${batch}&limit=1`];
}

/** Two scored samples of each problem. In one problem of four, the wrong one scores higher. */
async function importSamples(app: App, problems: number): Promise<string> {
  const rows = Array.from({ length: problems }, (_, i) => ({
    problem: `What is ${i} + 1?`,
    answer: String(i + 1),
    completions: [`Answer: ${i + 1}`, `Answer: ${i + 2}`],
    scores: [0.6, i % 4 === 0 ? 0.8 : 0.2],
  }));
  return (await app.json<{ batch: string }>('/api/imports', rows)).batch;
}

async function openedAgain(app: App, paths: string[]): Promise<number> {
  const open = async (): Promise<void> => {
    for (const path of paths) await (await app.send(path)).arrayBuffer();
  };
  await open();
  const times: number[] = [];
  while (times.length < TRIES) times.push(await timed(open));
  return percentile(times, 0.5);
}

function rowOf(what: string, few: number, many: number): BenchRow {
  return {
    what,
    baseline: `${few.toFixed(1)} ms at ${FEW} runs`,
    measured: `${many.toFixed(1)} ms`,
    ratio: many / few,
    target: 'at most 2×',
    met: many <= 2 * few,
  };
}
