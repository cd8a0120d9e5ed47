import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { wordProblemModel, wordProblems } from '@/lib/diagnosis/testing/word-problems';
import { startModelServer } from '@/lib/providers/testing/model-server';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { runCli, startCli } from './testing/run-cli';

test('find-out asks first, and after a crash goes on without paying twice', async () => {
  const server = await startModelServer({ reply: wordProblemModel() });
  onTestFinished(server.close);
  const env = { OPENAI_API_KEY: 'key', OPENAI_BASE_URL: server.url };
  const place = { cwd: temporaryFolder(), env };
  const rows = wordProblems(6).map(({ input }) => input);
  writeFileSync(join(place.cwd, 'sums.jsonl'), rows.join('\n'));
  const search = ['--strategy', 'greedy', '--model', 'openai/tiny', '--json'];
  const { batch } = (await runCli(['batch', 'question', 'sums.jsonl', ...search], place)).json();
  const before = server.usage.calls;

  const unconfirmed = await runCli(['find-out', batch], place);
  expect(unconfirmed.code).toBe(2);
  expect(unconfirmed.stderr).toMatch(/openai\/tiny: At most \d+ calls[^]*Add --yes/);
  expect(server.usage.calls).toBe(before);

  const args = ['find-out', batch, '--yes', '--concurrency', '1'];
  server.options.intercept = (_, count) => (count > before + 7 ? 'hang' : undefined);
  const { child, done } = startCli(args, place);
  await vi.waitUntil(() => server.requests.length > before + 7, 60_000);
  child.kill('SIGKILL');
  await done;
  server.options.intercept = undefined;

  const { code, stdout } = await runCli(args, place);
  expect(code).toBe(0);
  expect(stdout).toMatch(/cause for 5 of 5 runs: 4 because the evaluator.*1 because no viable/);
  const asked = server.requests.slice(before).map(({ messages }) => messages[0].content);
  // Only the request that was in flight is sent again.
  expect(asked.length - new Set(asked).size).toBe(1);
}, 120_000);
