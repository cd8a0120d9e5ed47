import { getChromium } from './chromium.js';
import { fail, inModules, runNode } from './run.js';

/** Says whether the browser tests passed. Their report is `test-reports/NAME.json`. */
export async function runPlaywright(name, ...flags) {
  const chromium = await getChromium();
  if (!chromium) fail('The browser tests need Chromium. Install it, or set CHROMIUM_PATH.');
  const output = ['--reporter=list,json', `--output=test-results/${name}`];
  return runNode([inModules('@playwright/test/cli.js'), 'test', ...output, ...flags], {
    stdio: 'inherit',
    env: { CHROMIUM_PATH: chromium, PLAYWRIGHT_JSON_OUTPUT_FILE: `test-reports/${name}.json` },
  });
}
