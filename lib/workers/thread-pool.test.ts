import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { ThreadPool } from './thread-pool';

const folder = mkdtempSync(join(tmpdir(), 'thoughtscope-pool-'));
const outfile = join(folder, 'chores.mjs');
afterAll(() => rmSync(folder, { recursive: true }));
await build({
  entryPoints: ['lib/workers/testing/chores.ts'],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
});

function openPool(size) {
  const pool = new ThreadPool(outfile, size);
  onTestFinished(() => pool.close());
  return pool;
}

/** Cancels the work as soon as it says anything. */
function impatient() {
  const stopping = new AbortController();
  return { signal: stopping.signal, onProgress: () => stopping.abort() };
}

const CANCELLED = { name: 'Cancelled' };

test('an input error arrives whole, and its thread goes on', async () => {
  const pool = openPool(1);
  const thread = await pool.run('which');
  await expect(pool.run('refuse')).rejects.toMatchObject({
    name: 'InputError',
    code: 'too_large',
    field: 'text',
    phrase: { zh: '太长。' },
  });

  const tidied = new Int32Array(new SharedArrayBuffer(4));
  await expect(pool.run({ tidied }, impatient())).rejects.toMatchObject(CANCELLED);
  expect(tidied[0]).toBe(1);
  // It might be inside SQLite, so it is left to finish.
  expect(await pool.run('dawdle', impatient())).toBe('timed-out');
  expect(await pool.run('which')).toBe(thread);
});

test('work that is ended by force, or that crashes, costs only its thread', async () => {
  const pool = openPool(1);
  const spinning = pool.run('spin', impatient());
  const crashing = pool.run('crash');
  const next = pool.run('which');
  await expect(pool.run('which', impatient())).rejects.toMatchObject(CANCELLED);
  await expect(spinning).rejects.toMatchObject(CANCELLED);
  await expect(crashing).rejects.toThrow('ended before its work');
  expect(await next).toBeGreaterThan(0);
});

test('a topic keeps to its thread, and closing cancels what is under way', async () => {
  const pool = openPool(2);
  const [a, b, again] = await Promise.all(
    ['a', 'b', 'a'].map((topic) => pool.run('which', { topic })),
  );
  expect([again, await pool.run('which', { topic: 'b' })]).toEqual([a, b]);
  expect(a).not.toBe(b);

  const spinning = expect(pool.run('spin')).rejects.toMatchObject(CANCELLED);
  expect(await pool.close()).toBe(false);
  await spinning;
});
