import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { followGuide, GUIDES } from '../manual/follow';
import { referencePages } from '../manual/reference';
import { commandsIn, matchOutput } from '../manual/transcript';

const read = (file: string) => readFileSync(file, 'utf8');
const PAGES = [
  ...['README.md', 'README.zh.md', 'ARCHITECTURE.md', 'examples/README.md', 'python/README.md'],
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const anchorsIn = (file: string) =>
  Array.from(read(file).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-'),
  );

describe('the manual (mend it with `npm run docs`)', () => {
  it.each(GUIDES)('%s shows what its commands print', async (file) => {
    expect(commandsIn(read(file).split('\n'))).not.toEqual([]);
    expect(await followGuide(file)).toBe(read(file));
  });

  it('has the reference that the schemas give', async () => {
    for (const [file, text] of await referencePages()) expect(read(file), file).toBe(text);
  });

  it('links only to pages, pictures and headings that exist', () => {
    const broken = PAGES.flatMap((page) =>
      Array.from(read(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g))
        .filter(([, path, anchor]) => {
          const target = path ? join(dirname(page), path) : page;
          return !existsSync(target) || (anchor && !anchorsIn(target).includes(anchor));
        })
        .map(([link]) => `${page}: ${link}`),
    );
    expect(broken).toEqual([]);
  });

  it('lets only ids and marked gaps differ from the real output', () => {
    const printed = ['Run 0123456789ab', 'a', 'b', '3 calls'];
    expect(matchOutput(['Run ba9876543210', '…', '3 calls'], printed)).toEqual(
      new Map([['ba9876543210', '0123456789ab']]),
    );
    expect(matchOutput(['Run ba9876543210', '…', '4 calls'], printed)).toBeUndefined();
    expect(matchOutput(['Run ba9876543210', '3 calls'], printed)).toBeUndefined();
  });
});
