import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { workbook } from '@/lib/formats/lists/testing/workbook';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { runCli } from './testing/run-cli';

test('a packed workbook is refused with its fields, and diagnosed once they are mapped', async () => {
  const cwd = temporaryFolder();
  const Tries = [
    ['Item', 'Key', 'Said', 'Score'],
    ['What is 2 - 5?', -3, 'Take 2 from 5.\n\nAnswer: 3', 0.25],
    ['What is 2 - 5?', -3, '-3', 0.5],
  ];
  writeFileSync(join(cwd, 'tries.xlsx.gz'), gzipSync(workbook({ Tries })));
  const refused = await runCli(['import', 'tries.xlsx.gz'], { cwd });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('Item, Key, Said') });

  const map = ['problem=Item', 'expected=Key', 'completions=Said'].flatMap((it) => ['--map', it]);
  const diagnosed = await runCli(['diagnose', 'tries.xlsx.gz', '--json', ...map], { cwd });
  expect(diagnosed.stderr).toContain('completions=Said, scores=Score');
  expect(diagnosed.json()).toMatchObject({ runs: 1, solved: 1 });
});
