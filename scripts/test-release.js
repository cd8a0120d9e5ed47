import { buildIfStale } from './steps/build.js';
import { installIfNeeded } from './steps/install.js';
import { runPlaywright } from './steps/playwright.js';
import { runVitest } from './steps/vitest.js';

installIfNeeded();
await buildIfStale();
const chosen = process.argv.slice(2);
const releasePasses = runVitest('release', '--config', 'e2e/release/vitest.config.ts', ...chosen);
const slowPass = chosen.length > 0 || (await runPlaywright('slow', '--grep', '@slow'));

process.exitCode = releasePasses && slowPass ? 0 : 1;
