import { withApp, type App } from './app';
import { importSample } from './browser/pages';
import { count, duration, median, timed } from './figures';
import { gpt4Log } from './gpt4-log';
import type { BenchRow } from './row';

export function fileRows(): Promise<BenchRow[]> {
  return withApp({}, async (app) => [await importing(app), ...(await exporting(app))]);
}

function tenfold(what: string, small: string, [one, ten]: number[]): BenchRow {
  const baseline = `${duration(one)} ${small}`;
  return {
    what,
    baseline,
    measured: duration(ten),
    ratio: ten / one,
    target: 'at most 12×',
    met: ten <= 12 * one,
  };
}

async function importing(app: App): Promise<BenchRow> {
  const { name, runs } = await gpt4Log();
  const times = [];
  for (const copies of [1, 10]) {
    const log = JSON.stringify(
      Array(copies)
        .fill(runs)
        .flat()
        .map((run, idx) => ({ ...run, idx })),
    );
    const open = async (): Promise<void> => {
      const { batch } = await app.json<{ batch: string }>('/api/imports?name=log.json', log);
      await app.json(`/api/batches/${batch}/diagnosis`);
    };
    times.push(await median(() => timed(open)));
  }
  return tenfold(`Import and diagnosis of ten times ${name}`, 'for the log itself', times);
}

async function importChain(app: App, depth: number): Promise<string> {
  const rows = Array.from({ length: depth + 1 }, (_, id) => ({
    id,
    parent: id === 0 ? null : id - 1,
    text: `step ${id}`,
  }));
  return (await app.json<{ runs: string[] }>('/api/imports?name=chain.json', rows)).runs[0];
}

async function exporting(app: App): Promise<BenchRow[]> {
  const tree = async (size: number): Promise<string> => (await importSample(app.url, size)).run;
  const shapes = [
    { name: '100,000 thoughts', size: 100_000, runs: [await tree(10_000), await tree(100_000)] },
    {
      name: 'a chain 10,000 deep',
      size: 10_000,
      runs: [await importChain(app, 1000), await importChain(app, 10_000)],
    },
  ];
  const rows = [];
  for (const { name, size, runs } of shapes) {
    for (const format of ['dot', 'svg']) {
      const times = [];
      for (const run of runs) {
        const download = async (): Promise<unknown> =>
          (await app.send(`/api/runs/${run}/export?format=${format}`)).arrayBuffer();
        times.push(await median(() => timed(download)));
      }
      rows.push(tenfold(`${format.toUpperCase()} of ${name}`, `at ${count(size / 10)}`, times));
    }
  }
  return rows;
}
