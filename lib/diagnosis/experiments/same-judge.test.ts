import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pick, seededRandom, type ModelRequest } from '@/lib/core';
import { STRATEGIES } from '@/lib/strategies';
import { meddle } from '@/lib/strategies/testing/random-edits';
import { openAnalysis, SCRIPTED } from '../testing/open-analysis';

/** A judge whose reply depends on its prompt alone, with many ties and some that cannot be read. */
function steady(prompt: string, { replySchema }: ModelRequest) {
  const random = seededRandom(prompt);
  if (JSON.stringify(replySchema ?? '').includes('choice')) {
    return JSON.stringify({ reason: 'So.', choice: pick([1, 2], random) });
  }
  const verdict = () => pick(['sure', 'likely', 'likely', 'impossible', 'hmm'], random);
  const count = prompt.match(/^Candidate \d+:/gm)?.length;
  if (!count) return verdict();
  return Array.from({ length: count }, (_, i) => `${i + 1}: ${verdict()}`).join('\n');
}

const threshold = fc.constantFrom(0, 0.01, 0.4);
const OWN_OPTIONS = {
  beam: {
    width: fc.integer({ min: 1, max: 3 }),
    ties: fc.constantFrom('order', 'keep-all', 'vote'),
  },
  dfs: { threshold },
  deepening: { threshold },
  backtrack: { threshold, maxIterations: fc.constant(6) },
  mcts: { maxIterations: fc.constant(4) },
};
const PUZZLES = [
  { task: 'game24', input: '2 4 6 8' },
  { task: 'game24', input: '1 1 2 7' },
  { task: 'jumps', input: '2025 1795 -100 -30' },
];
const EVALUATORS = [
  { kind: 'value', model: SCRIPTED, samples: 1 },
  { kind: 'value', model: SCRIPTED, samples: 1, together: true },
  { kind: 'vote', model: SCRIPTED, samples: 1 },
  { kind: 'oracle' },
];

function specsOf(strategy: string) {
  const graph = strategy === 'got';
  return fc
    .record({
      problem: fc.constantFrom(
        ...(graph ? [{ task: 'sorting', input: '5 3 8 1 9 2 7 4' }] : PUZZLES),
      ),
      evaluator: fc.constantFrom(...EVALUATORS.slice(0, graph ? 3 : 4)),
      seed: fc.integer({ min: 1, max: 99 }),
      options: fc.record({
        ...(!graph && { maxDepth: fc.integer({ min: 2, max: 4 }), maxChildren: fc.constant(4) }),
        checks: fc.boolean(),
        ...OWN_OPTIONS[strategy],
      }),
    })
    .map(({ problem, ...rest }) => ({ ...problem, ...rest, strategy, budget: { calls: 60 } }));
}

const judging = STRATEGIES.filter(({ roles }) => roles.includes('evaluator'));

test.each(judging.map(({ id }) => id))(
  'the same deterministic judge flips nothing in %s, edited or not',
  async (strategy) => {
    const { analysis, workspace } = openAnalysis(steady);
    const flipsNothing = async (spec, edits: number, finishes: boolean) => {
      const { id } = workspace.create({ ...spec, paused: true });
      await meddle(workspace, id, seededRandom('edits', spec.seed), edits);
      if (finishes) workspace.command(id, { type: 'resume' });
      await workspace.settled(id);
      const request = { run: id, evaluator: spec.evaluator };
      const started = await analysis.experiments.create(request, 'practice').catch((error) => {
        fc.pre(!/no legal step/.test(error.message));
        throw error;
      });
      const { result, notice } = await analysis.experiments.settled(started.id);
      expect(notice).toBeNull();
      expect(analysis.experiments.thoughts(started.id, 'flipped')).toEqual([]);
      // Nor is that because the recorded cuts were found not to follow from their scores.
      if (edits === 0) expect(result).toMatchObject({ undecided: 0, freedByRules: 0 });
    };
    await fc.assert(
      fc.asyncProperty(
        specsOf(strategy),
        fc.constantFrom(0, 0, 3, 6),
        fc.boolean(),
        (spec, edits, finishes) => flipsNothing(spec, edits, finishes || edits === 0),
      ),
      {
        seed: 12,
        numRuns: Number(process.env.SAME_JUDGE_RUNS ?? (strategy === 'beam' ? 20 : 6)),
        endOnFailure: true,
      },
    );
  },
  300_000,
);

test.each([
  [{ maxDepth: 2 }, '4 5 6 10'],
  [{ ties: 'vote', width: 2 }, '2 4 6 8'],
])('a beam with %j and the oracle is not rescued by the oracle', async (options, input) => {
  const { analysis, workspace } = openAnalysis();
  const evaluator = { kind: 'oracle' };
  const run = await workspace.run({ task: 'game24', input, strategy: 'beam', options, evaluator });
  const { id } = await analysis.experiments.create({ run: run.id, evaluator }, 'practice');
  const { result } = await analysis.experiments.settled(id);
  expect(result).toMatchObject({ counts: { rescued: 0, flipped: 0 }, undecided: 0 });
  expect(result.flipped.total).toBeGreaterThan(0);
});
