import { expect, test } from 'vitest';
import { linearScale, logScale } from './scale';

test('a linear axis ends on a round number that holds the values', () => {
  const scale = linearScale(37, 100, 0);
  expect(scale.ticks).toEqual([0, 10, 20, 30, 40]);
  expect([scale(0), scale(10), scale(40)]).toEqual([100, 75, 0]);
  expect(linearScale(0, 0, 100).ticks.at(-1)).toBe(1);
});

test('a logarithmic axis has ticks at 1, 2 and 5 while they fit, and a place for 0', () => {
  expect(logScale(1, 16, 0, 100).ticks).toEqual([1, 2, 5, 10, 20]);
  expect(logScale(0.0003, 0.004, 0, 100).ticks).toEqual([0.0002, 0.0005, 0.001, 0.002, 0.005]);
  expect(logScale(5, 5, 0, 100).ticks).toEqual([5, 10]);
  const long = logScale(1, 10_000, 0, 100);
  expect(long.ticks).toEqual([1, 10, 100, 1000, 10_000]);
  expect(long(100)).toBeCloseTo(50);
  expect(long(0)).toBe(0);
});
