import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workbook } from '@/lib/formats/lists/testing/workbook';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { runCli } from './testing/run-cli';

test('an unclear list exits with 2 and flags that run it, and a dry run stores nothing', async () => {
  const cwd = temporaryFolder();
  const Quiz = [
    ['ID', 'Item', 'Key'],
    ['q7', 'What is 2 times 3?', 6],
  ];
  writeFileSync(join(cwd, 'quiz.xlsx'), workbook({ Quiz }));
  const batch = (...flags) => runCli(['batch', 'question', 'quiz.xlsx', ...flags], { cwd });

  const refused = await batch();
  expect(refused).toMatchObject({ code: 2, stdout: '' });
  const flags = /^ {2}(--.*?) {2}/m.exec(refused.stderr)[1].split(' ');
  const dry = await batch(...flags, '--dry-run', '--json');
  expect(dry.json()).toMatchObject({
    runs: 1,
    rows: [{ sent: 'What is 2 times 3?', expected: '6' }],
  });
  expect(readdirSync(cwd)).toEqual(['quiz.xlsx']);

  const { stdout } = await batch(...flags, '--csv', 'out.csv');
  expect(stdout).toMatch(/^q7 {2}What is 2 times 3\? {2}\w/);
  expect(readFileSync(join(cwd, 'out.csv'), 'utf8')).toMatch(
    /\nWhat is 2 times 3\?,.*,q7,.*,6\r\n$/,
  );
});
