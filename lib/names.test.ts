import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const EXPORT = /^export (?:async )?(?:function\*?|const|class|interface|type) (\w+)/gm;
/** `#maths` is one module, written once for Node and once for browsers. */
const SKIPPED = /\.test\.|\/testing\/|\/maths\/load-/;

test('each exported name has one meaning', () => {
  const homes = new Map<string, Set<string>>();
  for (const folder of ['lib', 'components']) {
    for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
      const path = `${folder}/${name.replaceAll('\\', '/')}`;
      if (!/\.tsx?$/.test(path) || SKIPPED.test(path)) continue;
      for (const [, exported] of readFileSync(path, 'utf8').matchAll(EXPORT)) {
        homes.set(exported, (homes.get(exported) ?? new Set<string>()).add(path));
      }
    }
  }
  expect(homes.size).toBeGreaterThan(1000);
  expect([...homes].filter(([, paths]) => paths.size > 1)).toEqual([]);
});
