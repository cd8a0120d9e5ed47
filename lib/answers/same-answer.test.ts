import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkAnswer } from './compare';
import { answerMatcher } from './same-answer';

const PAIRS = readFileSync(new URL('./testing/hard-pairs.txt', import.meta.url), 'utf8')
  .split('\n')
  .map((line) => line.split(' ¦ ').slice(1, 3))
  .concat([
    ['12', '\\sum_k k = 12'],
    ['1000', '1 km'],
    ['0.5', 'x = 50%'],
    ['\\{1, 2\\}', '\\{2, 1\\}'],
  ])
  .filter((pair) => pair.length === 2);

test('skipping the pairs whose values are far apart loses no match', () => {
  const same = answerMatcher({});
  const matching = PAIRS.filter(([a, b]) => checkAnswer(b, a).verdict === 'same');
  expect(matching.length).toBeGreaterThan(200);
  expect(matching.filter(([a, b]) => !same(a, b) || !same(b, a))).toEqual([]);
});

test('a letter still votes with the choice that it stands for', () => {
  expect(answerMatcher({ choices: ['7', '12'] })('b', '12')).toBe(true);
});
