import { expect, test } from 'vitest';
import { readTyped, whyNoCap } from './typed-number';

test.each([
  ['0,5', 0.5],
  ['0,500', 0.5],
  [',5', 0.5],
  ['1.125', 1.125],
  ['1.250,5', 1250.5],
  ['1,250.5', 1250.5],
  ['12 000', 12000],
  [' $0.20', 0.2],
  ['０。５', 0.5],
  ['0，5', 0.5],
  [' ', undefined],
])('%j is read as %s', (text, number) => {
  expect(readTyped(text)).toBe(number);
  expect(whyNoCap(readTyped(text))).toBeUndefined();
});

test.each([
  ['1,500', 'could be 1.5 or 1500'],
  ['five', 'is not a number'],
  ['5%', 'is not a number'],
  ['0.2.1', 'is not a number'],
  ['0x10', 'is not a number'],
  ['1e999', 'is not a number'],
  ['0', 'above 0'],
  ['-1', 'above 0'],
])('%j is refused as a cap, and does not become an empty one', (text, why) => {
  expect(readTyped(text)).toBeDefined();
  expect(whyNoCap(readTyped(text)).en).toContain(why);
});
