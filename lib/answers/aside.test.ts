import { expect, test, vi } from 'vitest';
import { groupAnswers } from '@/lib/core';
import { answerMatcher, checkAnswer, statedAnswer, withChecksAside } from '.';

const elsewhere = () => vi.fn(async (pair) => checkAnswer(...pair));

test('checks that are set aside give the verdicts that they would have given here', async () => {
  const answers = ['\\sqrt{12}', '2\\sqrt{3}', 'x+x', '2x', 'seven', '7'];
  const group = () => groupAnswers(answers, answerMatcher({}));
  const here = group();
  const other = elsewhere();
  expect(await withChecksAside(group, other, 0)).toEqual(here);
  expect(new Set(here).size).toBe(3);
  const asked = other.mock.calls.map(String);
  expect([asked.length > 0, new Set(asked).size]).toEqual([true, asked.length]);
});

test('a check is broken off in the middle once it is overdue, and a quick one stays here', async () => {
  const other = elsewhere();
  const check = (given) => () => checkAnswer(given, '\\sin(x)^2').verdict;
  expect(await withChecksAside(check('\\cos(x)^2'), other, 60_000)).toBe('different');
  expect(other).not.toHaveBeenCalled();
  expect(await withChecksAside(check('1-\\cos(x)^2'), other, 1e-6)).toBe('same');
  expect(other).toHaveBeenCalledOnce();
});

test('a sign-off is dropped after any amount of space', () => {
  expect(statedAnswer(`Answer: 7${'\n'.repeat(15_000)}I hope this helps!`).text).toBe('7');
});
