import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { checkAnswer } from '@/lib/answers';
import { crossed, mathReplies } from '@/lib/answers/testing/public-answers';

const DATA = process.env.THOUGHTSCOPE_PUBLIC_DATA;
const MINUTES = 60_000;
const REFERENCE = `
import json, sys
from math_verify import parse, verify
pairs = json.load(sys.stdin)
print(json.dumps([verify(parse('$' + it['expected'] + '$'), parse(it['given'])) for it in pairs]))
`;

const folder = mkdtempSync(join(tmpdir(), 'thoughtscope-math-verify-'));
const python = join(folder, process.platform === 'win32' ? 'Scripts' : 'bin', 'python');
afterAll(() => rmSync(folder, { recursive: true, force: true }));

function installed(): boolean {
  const ran = (program: string, ...words: string[]) =>
    spawnSync(program, words, { timeout: 4 * MINUTES }).status === 0;
  return (
    ran('python3', '-m', 'venv', folder) &&
    ran(python, '-m', 'pip', 'install', '--quiet', 'math-verify==0.9.0')
  );
}

test('the checker accepts what Math-Verify accepts', { timeout: 12 * MINUTES }, ({ skip }) => {
  if (!DATA) return skip('THOUGHTSCOPE_PUBLIC_DATA is not set.');
  if (!installed()) return skip('Math-Verify could not be installed with python3 and pip.');
  const replies = mathReplies(DATA);
  const pairs = [...replies, ...crossed(replies)];
  const input = JSON.stringify(pairs);
  const theirs: boolean[] = JSON.parse(
    execFileSync(python, ['-c', REFERENCE], { input }).toString(),
  );

  const ours = pairs.map(({ given, expected, question }) =>
    checkAnswer(given, expected, { question }),
  );
  const disputed = ours.filter(({ verdict }, i) => (verdict === 'same') !== theirs[i]);
  const undecided = ours.filter(({ verdict }) => verdict === 'unknown').length;
  console.log({ pairs: pairs.length, undecided, disputed });
  expect(pairs.length).toBeGreaterThan(1500);
  expect(disputed.length / pairs.length).toBeLessThan(0.01);
  expect(undecided / pairs.length).toBeLessThan(0.05);
});
