import { describe, expect, test } from 'vitest';
import { Workspace } from '@/lib/engine';
import { sorting } from '.';
import { errorsIn } from './errors';
import { readNumbers } from './read-input';
import { readNumberList } from './read-list';

describe('a list as people type it', () => {
  test.each([
    ['4 5 6 10', [4, 5, 6, 10]],
    ['4,5,6,10,', [4, 5, 6, 10]],
    ['[4, 5,\r\n 6, 10]', [4, 5, 6, 10]],
    ['４，５、６；１０', [4, 5, 6, 10]],
    ['−3 .5 +2 1e3 -0', [-3, 0.5, 2, 1000, 0]],
    ['1,200, 950, 12,000', [1200, 950, 12000]],
    ['100,200,300', [100, 200, 300]],
    ['1,5; 0,25', [1.5, 0.25]],
  ])('%j is read', (input, numbers) => expect(readNumbers(input)).toEqual(numbers));

  test.each([
    ['4 5 six 10', /item 3, "six", is not a number/],
    ['', /at least two/],
    ['1 12345678901234567890', /item 2.*too large/],
    ['1 '.repeat(2001), /the most is 2000/],
  ])('a bad one is refused with the cause, %#', (input, message) => {
    expect(() => readNumbers(input)).toThrow(message);
  });
});

test.each([
  'Sure! Here are the 4 numbers in order: **-1, 2, 2, 10**. Note that 2 appears 2 times.',
  'Input: [2, 10, -1, 2]\nOutput: [-1, 2, 2, 10]',
  '```python\n[-1, 2,\n 2, 10]\n```\nThis is [2, 10, -1, 2] in order.',
  '\\(\\boxed{[−1,\\ 2,\\ 2,\\ 10]}\\)',
  '1. -1\n2. 2\n3. 2\n4. 10',
  '{"sorted": [-1, 2, 2, 10]}',
  '2 10 -1 2\n-1 2 2 10',
  'They are -1, 2, 2 and 10.',
  '答案：【－１，２，２，１０】，其中[2, 2, 10]是正数',
])('the list in the reply %j is found', (reply) => {
  expect(readNumberList(reply, [2, 10, -1, 2])).toEqual([-1, 2, 2, 10]);
});

test('a refusal that mentions a number holds no list', () => {
  expect(readNumberList('I cannot sort 4 numbers.', [2, 10, -1, 2])).toBeUndefined();
});

test('errors are wrong neighbours, plus missing and extra numbers', () => {
  const errors = errorsIn([1, 3, 2, 3, 9], [3, 1, 1, 2]);
  expect(errors).toEqual({ missing: [1], extra: [3, 9], disorders: 1, count: 4 });
});

describe.each(sorting.examples)('on the practice model, $title.en', ({ input }) => {
  const SEEDS = 30;
  const solved = async (strategy: string) => {
    const workspace = new Workspace();
    const seeds = Array.from({ length: SEEDS }, (_, seed) => seed + 1);
    const runs = await Promise.all(
      seeds.map((seed) => workspace.run({ task: 'sorting', input, strategy, seed })),
    );
    return runs.filter(({ outcome }) => outcome === 'solved').length;
  };

  test('end sorted far more often with got than with one call, and not always', async () => {
    const [got, direct] = [await solved('got'), await solved('direct')];
    expect(got - direct).toBeGreaterThan(SEEDS / 4);
    expect(got).toBeLessThan(SEEDS);
  });

  test.each(sorting.strategies)('are sorted by %s when it makes no mistakes', async (strategy) => {
    const run = await new Workspace().run({
      task: 'sorting',
      input,
      strategy,
      practice: { mistakes: 0 },
    });
    expect(run.outcome).toBe('solved');
    expect(JSON.parse(run.answer ?? '')).toEqual(readNumbers(input).sort((a, b) => a - b));
  });
});
