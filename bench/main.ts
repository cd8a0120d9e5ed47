// `npm run bench [-- GROUP…]` measures each row beside its baseline, on the production build.
import { cpus, totalmem } from 'node:os';
import { browserRows } from './browser';
import { engineRows } from './engine-rows';
import { fileRows } from './file-rows';
import { gradingRows } from './grading-rows';
import { importRows } from './import';
import { liveRows } from './live-rows';
import { modelRows } from './model-rows';
import { phoenixRows, spanRows } from './otel';
import { benchRealModel } from './real';
import { replyRows } from './reply-rows';
import { reportRows } from './report-rows';
import { responsiveRows } from './responsive-rows';
import type { BenchRow } from './row';
import { storeRows } from './store-rows';
import { streamingRows } from './streaming-rows';
import { thinkingRows } from './thinking-rows';
import { thriftRows } from './thrift-rows';

const GROUPS: Record<string, () => Promise<BenchRow[]>> = {
  model: modelRows,
  engine: engineRows,
  replies: replyRows,
  browser: browserRows,
  live: liveRows,
  files: fileRows,
  store: storeRows,
  import: importRows,
  thrift: thriftRows,
  grading: gradingRows,
  thinking: thinkingRows,
  streaming: streamingRows,
  responsive: async () => [...(await responsiveRows()), ...(await reportRows())],
  spans: spanRows,
  phoenix: phoenixRows,
};
/** Phoenix is a large install, and slow to fill, so it is measured only when it is named. */
const USUAL = Object.keys(GROUPS).filter((name) => name !== 'phoenix');

const chosen = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
const real = chosen[0] === 'real';
const unknown = real ? undefined : chosen.find((name) => !Object.hasOwn(GROUPS, name));
if (unknown) {
  const known = [...Object.keys(GROUPS), 'real'].join(', ');
  console.error(`There is no group "${unknown}". Choose from: ${known}.`);
  process.exit(2);
}

const memory = Math.round(totalmem() / 2 ** 30);
console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${memory} GB, Node ${process.version}\n`,
);
if (real) {
  await benchRealModel(chosen.slice(1)).catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
  process.exit();
}
console.log('| What | Baseline | Measured | Ratio | Target | Met |\n|---|---|---|---|---|---|');
for (const name of chosen) {
  for (const { what, baseline, measured, ratio, target, met } of await GROUPS[name]()) {
    const cells = [
      what,
      baseline,
      measured,
      `${Number(ratio.toPrecision(3))}×`,
      target,
      met ? 'yes' : '**no**',
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
}
