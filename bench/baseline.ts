import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The first release, which several targets are set against. */
export const BASELINE = 'f5d03aa';

/**
 * A built copy of that release: the folder in `THOUGHTSCOPE_BENCH_BASELINE`, or else one that is
 * taken from this repository's history, built once, and kept in the temporary folder.
 */
export function baselineFolder(): string {
  const given = process.env.THOUGHTSCOPE_BENCH_BASELINE;
  if (given) return given;
  const folder = join(tmpdir(), `thoughtscope-${BASELINE}`);
  if (existsSync(join(folder, 'dist', 'sources.sha256'))) return folder;
  console.error(`Building ${BASELINE} in ${folder}, once.`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const input = execFileSync('git', ['archive', BASELINE], { maxBuffer: 2 ** 30 });
  execFileSync('tar', ['-x'], { cwd: folder, input });
  execSync('npm ci --no-audit --no-fund && npm run build', { cwd: folder, stdio: [0, 2, 2] });
  return folder;
}

export function baselineBin(): string {
  return join(baselineFolder(), 'bin', 'thoughtscope.js');
}
