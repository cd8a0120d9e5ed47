// Loaded into the server with --import. When the file that BENCH_MEMORY names is empty, it collects
// garbage and writes there how many bytes the process holds.
import { readFileSync, watchFile, writeFileSync } from 'node:fs';

const file = process.env.BENCH_MEMORY;

watchFile(file, { interval: 50, persistent: false }, () => {
  if (readFileSync(file, 'utf8') !== '') return;
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  writeFileSync(file, String(heapUsed + external));
});
