import { buildIfStale } from './steps/build.js';
import { installIfNeeded } from './steps/install.js';
import { runPlaywright } from './steps/playwright.js';
import { runVitest } from './steps/vitest.js';

installIfNeeded();
await buildIfStale();
const unitsPass = runVitest('unit');
// Those run with the release tests, so that this takes under ten minutes.
const browserPasses = await runPlaywright('browser', '--grep-invert', '@slow');

process.exitCode = unitsPass && browserPasses ? 0 : 1;
