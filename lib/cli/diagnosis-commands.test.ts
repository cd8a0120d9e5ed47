import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addPin, pinFile } from '@/lib/diagnosis';
import { openAnalysis } from '@/lib/diagnosis/testing/open-analysis';
import { SEARCH_LOG } from '@/lib/diagnosis/testing/search-log';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { runCli } from './testing/run-cli';

function folderWith(name: string, content: unknown) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, name), JSON.stringify(content));
  return { cwd };
}

test('diagnose reads a file as a table, and a replayed batch as JSON', async () => {
  const place = folderWith('log.json', SEARCH_LOG);
  const { stdout } = await runCli(['diagnose', 'log.json'], place);
  expect(stdout).toMatch(/^6 of 7 runs failed/);
  expect(stdout).toMatch(/Unreadable evaluator samples +not recorded/);
  expect(stdout).toMatch(/\n2 +4 7 9 13 +evaluator +The only viable thought/);

  const replay = ['replay', 'log.json', '--strategy', 'dfs', '--set', 'finish=rule', '--json'];
  const { batch, ...results } = (await runCli(replay, place)).json();
  expect(results).toMatchObject({ runs: 7, solved: 2, unrecorded: expect.any(Number) });
  const report = (await runCli(['diagnose', batch, '--json'], place)).json();
  expect(report).toMatchObject({ runs: 7, solved: 2 });
  expect(report.failures[0]).toMatchObject({ label: '2', input: '4 7 9 13' });
}, 60_000);

test('what is neither a file nor a batch is a usage error', async () => {
  const { code, stderr } = await runCli(['diagnose', 'nope.json']);
  expect(code).toBe(2);
  expect(stderr).toMatch(/nope\.json: there is no such file, and no batch/);
}, 60_000);

test('check-pins exits 0 when the evaluator keeps the pin, and 1 when it does not', async () => {
  const { workspace, importLog } = openAnalysis();
  const place = folderWith(
    'pins.json',
    pinFile([addPin(workspace, { run: importLog().runs[1], node: 2 })]),
  );
  const check = (kind: string) => runCli(['check-pins', 'pins.json', '--evaluator', kind], place);
  expect(await check('oracle')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1 of 1 passed'),
  });
  expect(await check('none')).toMatchObject({ code: 1, stdout: expect.stringContaining('FAIL') });
  writeFileSync(join(place.cwd, 'prompt.txt'), '');
  const empty = await runCli(['check-pins', 'pins.json', '--prompt', 'prompt.txt'], place);
  expect(empty).toMatchObject({ code: 2, stderr: expect.stringMatching(/--prompt: .* is empty/) });
}, 60_000);
