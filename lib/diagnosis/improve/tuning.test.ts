import { expect, test } from 'vitest';
import { seededRandom } from '@/lib/core';
import { SCRIPTED } from '../testing/open-analysis';
import { chains, guessingModel, isRewriting, JUDGE, openImproving } from './testing/chains';

const noModel = (): string => '';

test('moves the threshold of recorded scores that rank well and pass everything', async () => {
  const rows = chains(40, (good, row) => (good ? 0.9 : 0.7) + (row % 5) / 100);
  const {
    verdict,
    judge,
    prompt,
    usage,
    test: result,
  } = await openImproving(noModel, rows).improve({});
  expect([verdict, prompt, usage.calls]).toEqual(['better', null, 0]);
  expect(judge).toEqual({ scoring: { threshold: 0.8, combine: 'min' } });
  expect([result.before.accuracy, result.after.accuracy]).toEqual([0.5, 1]);
});

test('finds that only the last of a sample’s scores tells anything', async () => {
  const random = seededRandom('samples');
  const rows = Array.from({ length: 40 }, (_, i) => ({
    ...{ problem: `What is ${i} + 1?`, expected: String(i + 1) },
    completions: [1, 2, 1, 3].map((add, way) => `Way ${way}.\n\nSo \\boxed{${i + add}}.`),
    scores: [0.8, 0.3, 0.7, 0.4].map((last) => [random(), last]),
  }));
  const { judge, target } = await openImproving(noModel, rows).improve({});
  expect([target, judge.scoring]).toEqual(['solutions', { threshold: 0.5, combine: 'last' }]);
});

test('lets a person try settings of their own, and refuses what is none', async () => {
  const { improve, command } = openImproving(
    noModel,
    chains(40, (good) => (good ? 0.9 : 0.7)),
  );
  const { run } = await improve({ paused: true });
  const add = (text: string) => ({ type: 'add', node: 0, text });
  const found = await command(run, add('threshold=0.75'), add('Be strict.'), { type: 'resume' });
  expect([found.judge.scoring.threshold, found.candidates[2].status]).toEqual([0.75, 'illegal']);
});

test.each([
  [
    { kind: 'rubric', criteria: { style: 5, sums: 1 } },
    (slip: boolean, luck: number) =>
      JSON.stringify({ style: Math.round(luck * 10), sums: slip ? 3 : 8 }),
  ],
  [
    // By the usual weights, one stray "sure" outweighs three of "likely".
    { kind: 'value' },
    (slip: boolean, luck: number, sample: number) =>
      slip ? (sample === 0 && luck > 0.5 ? 'sure' : 'impossible') : 'likely',
  ],
])(
  'tunes the weights of %j from its samples, and they hold when it is asked again',
  async (evaluator, reply) => {
    const { improve, prompts } = openImproving((prompt, _, sample) =>
      reply(prompt.includes('a slip'), seededRandom(prompt)(), sample),
    );
    const { judge, test: result } = await improve({
      evaluator: { ...evaluator, model: SCRIPTED },
      rewrites: 0,
    });
    expect(new Set(prompts).size).toBe(prompts.length);
    expect(result.after.accuracy).toBeGreaterThan(0.95);
    const again = await improve({
      evaluator: { ...judge.evaluator, model: SCRIPTED },
      scoring: judge.scoring,
      rewrites: 0,
    });
    expect([again.candidates[0].score, again.usage.calls]).toEqual([1, 0]);
  },
);

test('only tunes the practice model, and says so', async () => {
  const { runBatch, analysis, workspace } = openImproving(noModel);
  const hands = Array.from(
    { length: 24 },
    (_, i) => `${1 + (i % 4)} ${5 + (i % 6)} 12 ${2 + (i >> 2)}`,
  );
  const { batch } = await runBatch(
    ...hands.map((input) => ({ task: 'game24', input, strategy: 'greedy' })),
  );
  const { run } = await analysis.improvements.create(
    { batch, evaluator: { kind: 'value' }, budget: { calls: 300 } },
    'practice',
  );
  const { strategy } = await workspace.settled(run);
  const { test: result, simulated, caution } = analysis.improvements.get(run);
  expect([strategy, simulated, result.problems]).toEqual(['tune', true, 12]);
  expect(caution.en).toContain('reads no prompts');
});

/** More of them measure the rate that the docs give. */
const TRIALS = Number(process.env.THOUGHTSCOPE_IMPROVE_TRIALS ?? 20);
const FIRST_SEED = Number(process.env.THOUGHTSCOPE_IMPROVE_SEED ?? 1);

test.each(['guesses', 'is right three times in four'])(
  'seldom calls a judge better that %s, whatever its prompt',
  { timeout: 3000 * TRIALS },
  async (skill) => {
    const verdicts = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + TRIALS; seed++) {
      const guess = guessingModel(['Be careful with it.', 'Think about it twice.'], seed);
      const skilled = (prompt: string): string => {
        const right = seededRandom(seed, prompt)() < 0.75;
        return `Score: ${right === prompt.includes('a slip') ? 20 : 80}`;
      };
      const { improve } = openImproving(
        (prompt) => (skill === 'guesses' || isRewriting(prompt) ? guess : skilled)(prompt),
        chains(30 + 10 * (seed % 4)),
      );
      verdicts.push((await improve({ evaluator: JUDGE, seed, rewrites: 2 })).verdict);
    }
    const count = (verdict: string): number => verdicts.filter((it) => it === verdict).length;
    if (TRIALS > 20) console.log(skill, ['better', 'no-better', 'too-few'].map(count));
    expect(count('no-better')).toBeGreaterThan(0.8 * TRIALS);
    expect(count('better')).toBeLessThanOrEqual(TRIALS / 20);
  },
);
