import { defineTask, say } from '@/lib/core';
import { sortingKnowledge, sortingOracle, sortingProblem } from './problem';
import { readNumbers } from './read-input';
import type { SortState } from './state';

export const sorting = defineTask<SortState>({
  id: 'sorting',
  title: say('Sorting', '排序'),
  summary: say(
    'Put a list of numbers in order. Models drop and repeat numbers in long lists, so it pays to split.',
    '把一列数从小到大排好。列表一长，模型就会漏数、重数，所以值得拆开来做。',
  ),
  inputHelp: say('Numbers, separated by spaces or commas.', '一列数字，用空格或逗号分隔。'),
  strategies: ['got', 'direct', 'cot', 'self-consistency', 'best-of-n', 'reflexion'],
  proposer: 'sample',
  evaluator: 'rule',
  examples: [
    { title: say('16 digits', '16 个数字'), input: '7 2 9 4 1 8 3 7 5 1 6 9 2 8 4 3' },
    {
      title: say('32 digits', '32 个数字'),
      input: '5 8 1 6 3 9 2 7 4 1 8 5 9 3 6 2 7 7 1 4 9 2 5 8 3 6 4 9 1 5 2 6',
    },
    {
      title: say('64 numbers', '64 个数'),
      input:
        '41 7 88 23 65 12 94 37 58 3 76 29 50 81 18 69 34 97 9 45 72 26 61 14 85 53 31 90 5 67 39 78 21 56 92 11 47 83 28 63 16 74 36 99 43 8 59 87 24 70 2 52 95 33 79 19 64 41 86 27 55 12 73 48',
    },
  ],
  open(text, language) {
    const input = readNumbers(text);
    return {
      problem: sortingProblem(input, language),
      oracle: sortingOracle(input),
      knowledge: sortingKnowledge(input, language),
    };
  },
});
