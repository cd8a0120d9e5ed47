// Loaded into the server with --import. The benchmark writes a question into the file that
// BENCH_PROBE names, and finds the answer there in its place.
import { readFileSync, watchFile, writeFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const file = process.env.BENCH_PROBE;

const ANSWERS = {
  cpuMs() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
  kernelMs: () => process.cpuUsage().system / 1000,
  peakMb: () => process.resourceUsage().maxRSS / 1024,
  heldMb() {
    // Dead buffers are counted until the collection after the one that found them.
    globalThis.gc();
    globalThis.gc();
    const { heapUsed, external } = process.memoryUsage();
    return (heapUsed + external) / 2 ** 20;
  },
};

if (isMainThread) {
  watchFile(file, { interval: 50, persistent: false }, () => {
    const question = readFileSync(file, 'utf8');
    if (Object.hasOwn(ANSWERS, question)) writeFileSync(file, String(ANSWERS[question]()));
  });
}
