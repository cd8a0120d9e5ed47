import { expect, test } from 'vitest';
import { groupAnswers, PICKS, placeOfBest } from './selection';

const entries = (...rows: [number | null, number | null][]) =>
  rows.map(([group, score]) => ({ group, score }));

test('the highest score wins, the earliest in a tie, and no score ranks below 0', () => {
  expect(placeOfBest([0.2, 0.9, 0.9])).toBe(1);
  expect(placeOfBest([null, 0, 0])).toBe(1);
  expect(placeOfBest([null, null])).toBe(0);
  expect(placeOfBest([1e-200, 2e-200])).toBe(1);
  expect(placeOfBest([])).toBeUndefined();
});

test('a tied vote goes to the answer that came first, not to the first that reached the count', () => {
  expect(PICKS.majority(entries([0, null], [1, null], [1, null], [0, null]))).toBe(0);
});

test('rounding in a sum breaks no tie', () => {
  expect(PICKS.weighted(entries([0, 0.3], [1, 0.1], [1, 0.2]))).toBe(0);
  expect(PICKS.weighted(entries([0, 0.3], [1, 0.1], [1, 0.2000001]))).toBe(1);
});

test('a sample with no answer casts no vote, though the judge may pick it', () => {
  const samples = entries([null, 0.9], [null, 0.9], [0, 0.1]);
  expect([PICKS.majority, PICKS.weighted, PICKS.best].map((it) => it(samples))).toEqual([2, 2, 0]);
  expect(PICKS.majority(samples.slice(0, 2))).toBeUndefined();
});

test('an answer joins a group only if it matches all of it', () => {
  const same = (a: string, b: string) => a.startsWith(b) || b.startsWith(a);
  expect(groupAnswers(['3', '3 apples', null, '3 pears', '3'], same)).toEqual([0, 0, null, 1, 0]);
});
