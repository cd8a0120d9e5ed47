import { expect, it } from 'vitest';
import { recordEnds } from '../text/parse-table';
import { checkStart } from './row-limit';
import { read } from './testing/read';

it.each([
  ['lines', '4 5 6 10\n'.repeat(60_000)],
  ['a JSON array', JSON.stringify(Array(60_000).fill('4 5 6 10'))],
])('names the limit of a list of %s that is too long', async (_, text) => {
  await expect(read(text, 'game24')).rejects.toThrow('at most 20000 rows');
});

it('reads only the start of a text that is too long, and passes one whose rows take many lines', () => {
  const text = 'line\n'.repeat(100_000);
  let longest = 0;
  const inRowsOf = (lines: number) => (start: string) => {
    longest = Math.max(longest, start.length);
    return [{ rows: Array(Math.floor(start.length / 5 / lines)) }];
  };
  expect(() => checkStart(text, inRowsOf(1))).toThrow('at most 20000 rows');
  expect(longest).toBeLessThan(text.length / 4);
  expect(() => checkStart(text, inRowsOf(5))).not.toThrow();
});

it('ends a record only outside quotation marks, and takes no inch for one', () => {
  const records = ['a,"b\nc"', '5" nail,d', '"say ""e\n"" f",g', 'h'];
  const ends = records.map((_, i) => records.slice(0, i + 1).join('\n').length);
  expect([...recordEnds(records.join('\n'))]).toEqual(ends);
});
