import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { BASELINE, baselineFolder } from './baseline';
import { count, duration } from './figures';
import type { BenchRow } from './row';
import { scaled } from './scale';

const MOST_MB = 600;
const [SMALL, LARGE] = [10_000, 100_000].map(scaled);
const SEARCH = fileURLToPath(new URL('endless-search.js', import.meta.url));
const PACKAGE = fileURLToPath(new URL('..', import.meta.url));

interface Grown {
  ms: number;
  mb: number;
  events: number;
  /** A hash of every thought's place, text, score and status. */
  tree: string;
}

/** Each search has a process of its own, so that its peak memory is its own. */
async function grow(strategy: string, thoughts: number, root = PACKAGE): Promise<Grown> {
  const args = [SEARCH, strategy, String(thoughts), root];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}

export async function engineRows(): Promise<BenchRow[]> {
  const rows: BenchRow[] = [];
  for (const strategy of ['beam', 'dfs', 'best-first', 'mcts']) {
    const small = await grow(strategy, SMALL);
    const large = await grow(strategy, LARGE);
    const before = await grow(strategy, LARGE, baselineFolder());
    const isSame = before.tree === large.tree && before.events === large.events;
    const what = `Engine and store, \`${strategy}\` to ${count(LARGE)} thoughts`;
    const [growth, gain] = [large.ms / small.ms, before.ms / large.ms];
    rows.push(
      {
        what,
        baseline: `${duration(small.ms)} at ${count(SMALL)}`,
        measured: `${duration(large.ms)}, ${Math.round(large.mb)} MB`,
        ratio: growth,
        target: `at most 13×, under ${MOST_MB} MB`,
        met: growth <= 13 && large.mb < MOST_MB,
      },
      {
        what: `${what}, beside ${BASELINE}`,
        baseline: `${duration(before.ms)}, ${Math.round(before.mb)} MB`,
        measured: `${duration(large.ms)}, ${isSame ? 'the same' : 'a different'} tree`,
        ratio: gain,
        target: '3× faster, to the same tree',
        met: gain >= 3 && isSame,
      },
    );
  }
  return rows;
}
