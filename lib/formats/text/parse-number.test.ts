import { expect, it } from 'vitest';
import { decimalMarkOf, isAmbiguous, parseNumber } from './parse-number';

it.each([
  ['0,25', 0.25],
  ['0,125', 0.125],
  ['1.250,5', 1250.5],
  ['1,250.5', 1250.5],
  ['1.234.567', 1_234_567],
  ['12,34,567', 1_234_567],
  ['12 000', 12_000],
  ['(2,5 %)', -0.025],
  ['1,5e3', 1500],
  ['1,2,3', undefined],
  ['12,00.5', undefined],
])('reads %s alike under either decimal mark', (cell, number) => {
  expect([parseNumber(cell, '.'), parseNumber(cell, ',')]).toEqual([number, number]);
  expect(isAmbiguous(cell)).toBe(false);
});

it('lets the mark decide a cell that can be read both ways', () => {
  expect(['12,000', '1.250'].map((cell) => parseNumber(cell))).toEqual([12_000, 1.25]);
  expect(['12,000', '1.250'].map((cell) => parseNumber(cell, ','))).toEqual([12, 1250]);
  expect(['12,000', '1.250'].every(isAmbiguous)).toBe(true);
});

it.each([
  [['12,000', '0,5'], ','],
  [['12,000', '0.5'], '.'],
  [['1.250', '1.000.000'], ','],
  [['12,000', '900', 0.5, 'n/a'], undefined],
  [['0,5', '0.5'], undefined],
])('finds in the column %j the decimal mark %s', (cells, mark) => {
  expect(decimalMarkOf(cells)).toBe(mark);
});
