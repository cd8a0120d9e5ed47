import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { solutionsOf } from '@/lib/diagnosis/solutions';
import { readScores } from '@/lib/formats';
import { open } from '@/lib/formats/testing/files';

const DATA = process.env.THOUGHTSCOPE_PUBLIC_DATA;
const bytes = (path) => readFileSync(join(DATA, path));

function read(path, ...map) {
  const opened = open(bytes(path), 'file', map);
  const solutions = opened.trees.map((tree) => solutionsOf(tree));
  const flawed = solutions.flat().filter(({ steps }) => steps.at(-1).solution.sound === false);
  return { ...opened, solutions, totals: [solutions.flat().length, flawed.length] };
}
const count = (items, passes) => items.filter(passes).length;
const isByStep = ({ steps, scores }) => steps.length === scores.length;

describe.skipIf(!DATA)('public samples and labels, found through THOUGHTSCOPE_PUBLIC_DATA', () => {
  test('search-and-learn has a score for each paragraph, and a cut file opens its whole rows', () => {
    const four = read('search-and-learn/best_of_4.jsonl');
    expect([four.totals, four.warnings]).toEqual([[40, 0], []]);
    expect(count(four.solutions, (all) => all.some(({ right }) => right))).toBe(8);
    const many = read('search-and-learn/best_of_256.jsonl');
    expect(many.warnings).toEqual([expect.stringContaining('cut off')]);
    expect(count(many.solutions.flat(), isByStep)).toBe(3 * 256);
  });

  test('the four systems of GSM8K are right as often as it says', { timeout: 60_000 }, () => {
    const { solutions, warnings } = read('gsm8k/example_model_solutions.jsonl');
    const rights = [0, 1, 2, 3].map((i) => count(solutions, (all) => all[i].right));
    expect([solutions.length, rights, warnings]).toEqual([1319, [286, 515, 458, 742], []]);
  });

  test('ProcessBench and BIG-Bench Mistake open with no map', () => {
    const [process, big] = [
      'processbench/gsm8k.json',
      'big-bench-mistake/multistep_arithmetic.jsonl',
    ].map((it) => read(it));
    expect([process.totals, process.warnings]).toEqual([[400, 207], []]);
    expect(big.totals).toEqual([300, 238]);
    expect(count(big.trees, ({ end }) => end.outcome === 'solved')).toBe(45);
  });

  test('ReasonEval opens with a map, and its scores give the published AUCs', () => {
    const { solutions, totals } = read(
      'reasoneval/mr-math_invalid_errors.json',
      'steps=model_output_step_format',
      'label1=model_output_solution_first_error_step',
    );
    expect(totals).toEqual([159, 83]);
    const sound = new Map(
      solutions.map(([{ steps }]) => steps.at(-1).solution).map((it) => [it.id, it.sound]),
    );
    const aucOf = (name, map) => {
      const { rows, warnings } = readScores(bytes(`reasoneval/${name}_eval_results.json`), name, {
        map,
      });
      expect(warnings).toEqual([]);
      const [good, bad] = [true, false].map((kind) =>
        rows.filter(({ id }) => sound.get(id) === kind).map(({ scores }) => Math.min(...scores)),
      );
      return (
        count(
          good.flatMap((a) => bad.map((b) => a > b)),
          Boolean,
        ) /
        good.length /
        bad.length
      );
    };
    expect(aucOf('math-shepherd_mistral-7b')).toBeCloseTo(0.773, 3);
    expect(aucOf('reasoneval_llemma-34b', { scores: 'scores.*.1+scores.*.2' })).toBeCloseTo(
      0.908,
      3,
    );
  });

  test('PRM800K gives a solution for each row', () => {
    const { trees, totals, warnings } = read('openr/samples_prm800k.jsonl');
    expect([totals, warnings]).toEqual([[6, 1], []]);
    expect(trees.map(({ end }) => end.outcome).join()).toBe(
      'solved,exhausted,solved,solved,stopped,answered',
    );
  });
});
