import { expect, test } from 'vitest';
import { openAnalysis, SCRIPTED } from '../testing/open-analysis';

/** The recorded judge favours the wrong sample in all but the first two problems. */
const ROWS = Array.from({ length: 10 }, (_, i) => ({
  problem: `Problem ${i}?`,
  expected: '6',
  completions: ['Guess.\n\n\\boxed{5}', 'Count.\n\nCount again.\n\n\\boxed{6}'],
  scores: [
    [i < 2 ? 0.1 : 0.9, 0.9],
    [0.5, 0.5, 0.5],
  ],
}));

async function tried(dislikes: string, scope = 'batch') {
  const { analysis, importLog } = openAnalysis((step) => `Score: ${step === dislikes ? 10 : 80}`);
  const evaluator = { kind: 'score', model: SCRIPTED, prompt: '{{step}}', samples: 1 };
  const { batch } = importLog(ROWS);
  const { id } = await analysis.experiments.create({ batch, scope, evaluator }, 'practice');
  const { result } = await analysis.experiments.settled(id);
  return { headline: result.headline.en, rescued: analysis.experiments.thoughts(id, 'rescued') };
}

test('another judge picks again among the same samples, by all their steps', async () => {
  const { headline, rescued } = await tried('Guess.');
  expect(headline).toBe(
    'Its pick is right in 10 of 10 runs, against 2 before: it rescues 8 and loses 0. The difference is more than noise.',
  );
  expect(rescued.map(({ before, after }) => [before.score, after.score])).toEqual(
    Array(8).fill([0.5, 0.8]),
  );
  expect((await tried('Count.')).headline).toMatch(/rescues 0 and loses 2\. .* within noise/);
});

test('on the failed runs alone it is not called better', async () => {
  const { headline } = await tried('Guess.', 'lost');
  expect(headline).toMatch(/^Its pick is right in 8 of 8 runs.* any other pick may save some\.$/);
});
