import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { chains, guessingModel, MENDED } from '@/lib/diagnosis/improve/testing/chains';
import { startModelServer } from '@/lib/providers/testing/model-server';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { runCli, startCli } from './testing/run-cli';

function folderWith(rows: object[]): string {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'steps.json'), JSON.stringify(rows));
  return cwd;
}

test(
  'goes on after a crash, and writes a judge that grade and run take',
  { timeout: 120_000 },
  async () => {
    const server = await startModelServer({
      reply: guessingModel(),
      intercept: (_, count) => (count === 40 ? 'hang' : undefined),
    });
    onTestFinished(server.close);
    const cwd = folderWith(chains(40));
    const at = { cwd, env: { OPENAI_API_KEY: 'key', OPENAI_BASE_URL: server.url } };
    const first = startCli(
      ['improve', 'steps.json', '--model', 'openai/m', '--concurrency', '1'],
      at,
    );
    await vi.waitUntil(() => server.requests.length >= 40, 60_000);
    first.child.kill('SIGKILL');
    const [, run] = /\/runs\/(\w+)/.exec((await first.done).stderr);

    const found = (await runCli(['improve', run, '--out', 'mine.json', '--json'], at)).json();
    expect([found.verdict, found.files]).toEqual(['better', ['mine.json', 'mine.txt']]);
    expect(server.requests).toHaveLength(found.usage.calls + 1);
    expect(readFileSync(join(cwd, 'mine.txt'), 'utf8')).toBe(MENDED);

    const grade = await runCli(['grade', 'steps.json', '--spec', 'mine.json', '--json'], at);
    expect(grade.json().steps.auc).toBe(1);
    const flags = ['--strategy', 'greedy', '--set', 'budget.calls=2', '--spec', 'mine.json'];
    expect((await runCli(['run', 'question', 'What is 2 + 2?', ...flags], at)).code).toBe(0);
    expect(server.requests.at(-1).messages[0].content).toContain('Check every sum.');
  },
);

test('says "no better", and writes nothing, for scores that cannot be tuned', async () => {
  const cwd = folderWith(chains(40, (good) => (good ? 0.9 : 0.1)));
  const { code, stdout } = await runCli(['improve', 'steps.json', '--out', 'mine.json'], { cwd });
  expect([code, existsSync(join(cwd, 'mine.json'))]).toEqual([0, false]);
  expect(stdout).toContain('No better.');
});
