import type { SpecInput } from '@/lib/core';
import { count } from '../figures';
import { open, type WordProblem } from './cases';
import type { Trial } from './probe';
import { inTurns, share, type Table } from './table';

const WAYS: [string, Partial<SpecInput>][] = [
  ['`direct`', { strategy: 'direct' }],
  ['`cot`', { strategy: 'cot' }],
  ['`self-consistency`, 3 samples', { strategy: 'self-consistency', options: { samples: 3 } }],
  [
    '`beam` of 2, 3 steps of 2 samples, `confidence`',
    {
      strategy: 'beam',
      options: { width: 2, maxDepth: 3 },
      proposer: { kind: 'sample', samples: 2 },
      evaluator: { kind: 'confidence' },
    },
  ],
];

/** Each run gets the question alone, so the key cannot steer it. Its answer is checked afterwards. */
export function solving(problems: WordProblem[], trial: Trial): Table {
  async function* rows(): AsyncIterable<string[]> {
    for (const [name, spec] of WAYS) {
      const results = await inTurns(problems, async ({ question, expected }) => {
        const { run } = await trial({ task: 'question', input: question, ...spec });
        const { problem } = open('question', `${question}\nAnswer: ${expected}`);
        const verdict = run.answer ? await problem.check(run.answer) : undefined;
        return { answered: verdict !== undefined, right: verdict?.right === true, ...run.usage };
      });
      yield [
        name,
        share(results.map(({ right }) => right)),
        share(results.map(({ answered }) => answered)),
        mean(results.map(({ inputTokens }) => inputTokens)),
        mean(results.map(({ outputTokens }) => outputTokens)),
      ];
    }
  }
  const heading = ['GSM8K', 'Solved', 'Gave an answer', 'Tokens in, each', 'Tokens out, each'];
  return { heading, rows: rows() };
}

/** With the normal 95% interval. */
function mean(values: number[]): string {
  const { length } = values;
  const centre = values.reduce((sum, it) => sum + it, 0) / length;
  const variance = values.reduce((sum, it) => sum + (it - centre) ** 2, 0) / (length - 1);
  return `${count(centre)} ± ${count(1.96 * Math.sqrt(variance / length))}`;
}
