// Puts into dist what the installed package needs from packages that it does not depend on.
import { cpSync, readFileSync } from 'node:fs';
import { buildStandalonePages } from './steps/standalone.js';

const root = new URL('../', import.meta.url);

/** The PNG renderer and the figures' fonts, with their licences. */
function copyPngAssets() {
  const list = readFileSync(new URL('lib/formats/node/assets.json', root), 'utf8');
  for (const name of Object.values(JSON.parse(list)).flat()) {
    cpSync(new URL(`node_modules/${name}`, root), new URL(`dist/png/${name}`, root));
  }
}

copyPngAssets();
await buildStandalonePages();
