import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom, USUAL_SCORING } from '@/lib/core';
import { compareJudges } from './compare-judges';
import { intervalByProblem, splitByProblem } from './intervals';

const TRIALS = Number(process.env.THOUGHTSCOPE_TRIALS ?? 150);

/** A judge's scores. It is in a mood for each problem, which relates that problem's steps. */
function judged(seed: string, problems: number, skill: number) {
  const random = seededRandom(seed);
  const runs = Array.from({ length: problems }, (_, problem) => {
    const [mood, insight] = [random(), 2 * skill * random()];
    const steps = [0, 1, 2, 3, 4, 5].map((node) => {
      const good = node > problem % 3;
      return { node, good, score: (mood + random() / 2 + (good ? insight : 0)) / 4 };
    });
    return { run: `${problem}`, problem: `${problem}`, steps, solutions: [] };
  });
  return { runs, scoring: USUAL_SCORING };
}

function calledBetter(problems: number, skills: number[], trials = TRIALS) {
  const verdicts = Array.from({ length: trials }, (_, trial) => {
    const [first, second] = skills.map((skill, i) => judged(`${trial} ${i}`, problems, skill));
    return compareJudges(first, second).verdict;
  });
  return verdicts.filter((it) => it === 'better').length / trials;
}

test.each([8, 30])(
  'on %i problems, a judge that is no better is called better at most 1 time in 20',
  (problems) => expect(calledBetter(problems, [0.3, 0.3])).toBeLessThanOrEqual(0.05),
  120_000,
);

test('a judge that is clearly better is called so, but never on too few problems', () => {
  expect(calledBetter(30, [0.1, 0.6], 20)).toBeGreaterThan(0.9);
  expect(calledBetter(7, [0, 1], 5)).toBe(0);
});

test('for a mean it is the textbook interval, and copies of a problem’s thoughts do not narrow it', () => {
  const values = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const mean = (some: readonly number[][]) =>
    some.flat().reduce((a, b) => a + b) / some.flat().length;
  for (const copies of [1, 50]) {
    const problems = values.map((value) => new Array(copies).fill(value));
    expect(intervalByProblem(problems, mean)).toEqual(
      [3.334, 7.666].map((it) => expect.closeTo(it, 2)),
    );
  }
});

test('the halves share no problem, and do not depend on the order', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ maxLength: 2 })), (names) => {
      const halves = (order: string[]) =>
        Object.values(splitByProblem(order.map((problem) => ({ problem })))).map(
          (half) => new Set(half.map(({ problem }) => problem)),
        );
      const [training, heldOut] = halves(names);
      expect(training.size + heldOut.size).toBe(new Set(names).size);
      expect(heldOut.size - training.size).toBe(new Set(names).size % 2);
      expect(halves(names.toReversed())).toEqual([training, heldOut]);
    }),
    { seed: 1 },
  );
});
