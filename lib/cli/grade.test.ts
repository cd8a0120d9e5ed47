import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startModelServer } from '@/lib/providers/testing/model-server';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { runCli } from './testing/run-cli';

vi.setConfig({ testTimeout: 120_000 });

const CHAINS = Array.from({ length: 10 }, (_, i) => ({
  problem: `Problem ${i}?`,
  steps: [`Start ${i}.`, i % 2 ? `Finish ${i}.` : `Slip ${i}.`],
  label: i % 2 ? -1 : 1,
}));

async function setUp() {
  const cwd = temporaryFolder();
  const files = {
    'chains.json': JSON.stringify(CHAINS),
    'careful.txt': 'Careful: {{step}}',
    'lax.txt': 'Lax: {{step}}',
    'empty.txt': '\n',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const reply = (prompt) => (prompt.startsWith('Careful: Slip') ? 'Score: 5' : 'Score: 80');
  const server = await startModelServer({ reply });
  onTestFinished(server.close);
  const env = { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: 'key' };
  const grade = (flags: string) =>
    runCli(['grade', 'chains.json', ...flags.split(' ').filter(Boolean)], { cwd, env });
  return { server, grade };
}

test('two prompts share one cap, and the same command then goes on where it stopped', async () => {
  const { server, grade } = await setUp();
  const both = '--model openai/judge --prompt careful.txt --against-prompt lax.txt --json';
  const capped = await grade(`${both} --set budget.calls=25`);
  expect([capped.code, capped.stdout, server.usage.calls]).toEqual([1, '', 25]);
  expect(capped.stderr).toMatch(/no reply is paid for twice/);
  expect((await grade(both)).json()).toMatchObject({
    ...{ cases: 20, steps: { auc: 1 }, solutions: { auc: 1 }, usage: { calls: 15 } },
    firstError: { flawed: 1, sound: 1, f1: 1 },
    against: { firstError: { flawed: 0, sound: 1, f1: 0 } },
    comparison: { verdict: 'better' },
  });
});

test('what cannot be graded exits with 2, names the cause and asks nothing', async () => {
  const { server, grade } = await setUp();
  const results = await Promise.all(
    ['', '--model openai/judge --prompt empty.txt', '--probe'].map(grade),
  );
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(
    [/has a recorded score/, /empty\.txt is empty/, /needs a judge/].map((it) => [
      2,
      expect.stringMatching(it),
    ]),
  );
  expect(server.requests).toEqual([]);
});
