import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './run.js';

/** Bundles the command line and the library. Only the runtime `dependencies` are left outside. */
export async function bundleCli(outdir = join(ROOT, 'dist', 'cli')) {
  const { build } = await import('esbuild');
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  rmSync(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: {
      main: 'lib/cli/main.ts',
      library: 'lib/index.ts',
      agent: 'lib/agent/index.ts',
      worker: 'lib/workers/main.ts',
      'local-worker': 'lib/local/worker/main.ts',
    },
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: Object.keys(dependencies),
    // Bundled CommonJS packages still require Node's own modules.
    banner: {
      js: "import { createRequire as requireAt } from 'node:module'; const require = requireAt(import.meta.url);",
    },
    logLevel: 'warning',
  });
}
