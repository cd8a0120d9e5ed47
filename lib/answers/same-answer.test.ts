import { expect, test } from 'vitest';
import { checkAnswer } from './compare';
import { answerMatcher } from './same-answer';

const ANSWERS =
  String.raw`0.5 | 1/2 | 50% | 50 | 1 1/2 | 1.5 | 1,000 | 1000 m | 1 km | 1k | 1e3 | 12 | twelve
  | $12 | 12 apples | x = 12 | 12_8 | 10 | 3-1 | 2 | 2p | p + p | \sqrt{117} | 3\sqrt{13} | 10.816654
  | (3, \pi/2) | (3, 90^\circ) | [3, \frac{\pi}{2}] | \{1, 2\} | \{2, 1\} | 1, 2 | (1,000) | 1:2 | on | no
  | \log 100 | -0 | 0 | yes | B | \sum_k k = 12 | \zeta(3) | 12 = x | 2x = 24 | x = 50% | p - q | -q + p`.split(
    /\s+\|\s+/,
  );

test('skipping the pairs whose values are far apart loses no match', () => {
  const same = answerMatcher({});
  const pairs = ANSWERS.flatMap((a, i) => ANSWERS.slice(0, i).map((b) => [a, b]));
  const checked = pairs.filter(([a, b]) =>
    [checkAnswer(a, b), checkAnswer(b, a)].some(({ verdict }) => verdict === 'same'),
  );
  expect(checked.length).toBeGreaterThan(20);
  expect(pairs.filter(([a, b]) => same(a, b))).toEqual(checked);
});

test('a letter still votes with the choice that it stands for', () => {
  expect(answerMatcher({ choices: ['7', '12'] })('b', '12')).toBe(true);
});
