import { expect, test } from 'vitest';
import { openAnalysis, SCRIPTED } from './open-analysis';
import { MENDED_PROMPT, wordProblemModel, wordProblems } from './word-problems';

test.each([1, 2])(
  'with a beam of %i, the planted bias loses what its mended prompt saves',
  async (width) => {
    const { runBatch } = openAnalysis(wordProblemModel());
    const problems = wordProblems(12);
    const solvedWith = async (prompt?: string) => {
      const spec = { task: 'question', strategy: 'beam', options: { width }, model: SCRIPTED };
      const specs = problems.map(({ input }) => ({ ...spec, input, evaluator: { prompt } }));
      return (await runBatch(...specs)).runs.map(({ outcome }) => outcome === 'solved');
    };
    expect(await solvedWith()).toEqual(problems.map(({ fate }) => fate === 'solved'));
    expect(await solvedWith(MENDED_PROMPT)).toEqual(
      problems.map(({ fate }) => fate !== 'generator'),
    );
  },
);
