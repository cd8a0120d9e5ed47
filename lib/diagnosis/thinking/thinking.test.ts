import { expect, test } from 'vitest';
import { describeDiagnosis } from '@/lib/cli/describe-diagnosis';
import { openAnalysis } from '../testing/open-analysis';

const [RIGHT, WRONG] = ['So the answer is 51. ', 'So the answer is 41. '];
const musing = (times) =>
  Array.from({ length: times }, (_, i) => `Hmm, I wonder about point ${i}. `).join('');
const row = (n, thinking, answer, more = {}) => ({
  problem: `Problem ${n}: what is 17 × 3?`,
  expected: 51,
  thinking,
  response: answer && `\\boxed{${answer}}`,
  ...more,
});

async function diagnosed(rows) {
  const { importLog, analysis } = openAnalysis();
  return analysis.diagnose(importLog(rows).batch);
}

test('each trace is counted by how it ended, and none is blamed on an evaluator', async () => {
  const abandoning = `I try 17 + 3 = 20. That does not work. Alternatively, I multiply. ${WRONG}`;
  const report = await diagnosed([
    row(1, RIGHT + musing(2), 51),
    row(2, RIGHT + WRONG, 41),
    row(3, abandoning, 41),
    row(4, `${RIGHT}Wait, let me check the`),
    row(5, WRONG, 41, { expected: undefined }),
    row(6, '', 51, { reasoning_tokens: 9 }),
  ]);
  const { groups, atFirstRight, cautions, findings, traces } = report.thinking;
  expect(report.headline.en).toMatch(/^2 of 5 traces ended right, and 2 more had the right answer/);
  expect(report.solveRate).toMatchObject({ count: 2, total: 5 });
  expect(report.failures.map(({ cause }) => cause)).toEqual(['answer', 'generator', 'budget']);
  expect([groups.right, groups.wrong, groups.unanswered].map((it) => it.traces)).toEqual([1, 2, 1]);
  expect(atFirstRight).toMatchObject({ traces: 3, right: { count: 3, total: 4 } });
  expect(atFirstRight.characters).toBe(
    musing(2).length + WRONG.length + ' Wait, let me check the'.length,
  );
  expect(traces.map(({ shown }) => shown)).toEqual(['all', 'all', 'all', 'all', 'all', 'hidden']);
  expect(findings[0].en).toContain('too few');
  expect(cautions.map(({ en }) => en).join(' ')).toMatch(/estimated.*no expected answer.*hides/);
  expect(describeDiagnosis(report)).not.toMatch(/evaluator|viable|candidates/i);
});

test('a difference is claimed only when it is larger than chance', async () => {
  const batch = (extra) =>
    Array.from({ length: 16 }, (_, n) =>
      n % 2 ? row(n, musing(n % 5) + RIGHT, 51) : row(n, musing(extra + (n % 5)) + WRONG, 41),
    );
  expect((await diagnosed(batch(0))).thinking.findings[0].en).toContain('No difference');
  const { findings, differences } = (await diagnosed(batch(9))).thinking;
  expect(findings[0].en).toContain('Wrong traces are longer');
  expect(differences.length.interval[0]).toBeGreaterThan(0);
  expect(differences.loops).toEqual({ value: 0, interval: null });
});

test('recorded tokens are the unit only when every trace has them', async () => {
  const rows = [100, 300].map((count, n) => row(n, RIGHT + RIGHT, 51, { reasoning_tokens: count }));
  const { thinking } = await diagnosed(rows);
  expect(thinking).toMatchObject({
    unit: 'tokens',
    estimated: false,
    atFirstRight: { tokens: 205 },
  });
  expect(thinking.groups.right.means.length.value).toBe(200);
  expect((await diagnosed([...rows, row(3, RIGHT, 51)])).thinking.unit).toBe('characters');
});

test('samples that think are chosen among, and compared as traces', async () => {
  const completions = [41, 51, 51].map(
    (it) => `<think>So the answer is ${it}.</think>\\boxed{${it}}`,
  );
  const report = await diagnosed([{ problem: 'What is 17 × 3?', expected: 51, completions }]);
  expect(report.selection).toMatchObject({ first: 0, majority: 1, any: 1 });
  expect(report.thinking.traces.map(({ group }) => group)).toEqual(['wrong', 'right', 'right']);
});

test('a trace with figures was lost where its chance fell', async () => {
  const sentences = Array.from({ length: 30 }, (_, i) => ({
    text: musing(i + 1).slice(musing(i).length),
    success_rate: (i < 12 ? 0.9 : 0.05) + (i % 2) / 50,
  }));
  const { failures } = await diagnosed([row(1, musing(30), 41, { sentences })]);
  expect(failures).toMatchObject([{ cause: 'generator', node: 13 }]);
});

test('a batch with no thinking has no such report', async () => {
  expect(
    (await diagnosed([{ problem: 'Why?', completions: ['So.', 'Thus.'] }])).thinking,
  ).toBeNull();
});
