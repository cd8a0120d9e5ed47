import { expect, test, vi } from 'vitest';
import { standalonePage } from '../node/standalone-page';
import { recognise } from '../recognise';
import { readImport } from './read-import';

// The page's script and styles come from a build, and play no part here.
vi.mock('../node/read-asset', () => ({ readAsset: async () => Buffer.from('/* built */') }));

test('a run that was exported as a page imports again, unless it is cut off', async () => {
  const rows = 'id,parent,text\n0,,root\n1,0,</script> is only text';
  const [log] = readImport(Buffer.from(rows), 'tree.csv').logs;
  const page = await standalonePage('viewer', log.name, { log, onlyWinning: false });
  expect(await recognise(Buffer.from(page), true)).toMatchObject({ kind: 'log' });
  expect(readImport(Buffer.from(page), 'run.html').logs).toEqual([log]);
  const cut = Buffer.from(page.slice(0, page.indexOf('only text')));
  expect(() => readImport(cut, 'run.html')).toThrow(/exported page, but its data is cut off/);
});
