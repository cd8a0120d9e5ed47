import { expect, test } from 'vitest';
import { SEARCH_LOG } from '../testing/search-log';
import { openAnalysis } from '../testing/open-analysis';

type Sample = [answer: string | null, scores?: number[] | null];

/** A problem whose answer is 6. Its samples share their first step. */
function row(name: string | number, samples: Sample[], expected: string | null = '6') {
  const completions = samples.map(([answer]) =>
    answer === null ? '' : `Think it over.\n\nSo it is \\boxed{${answer}}.`,
  );
  const scores = samples.some(([, it]) => it) ? samples.map(([, it]) => it ?? null) : undefined;
  return { problem: `Problem ${name}?`, expected: expected ?? undefined, completions, scores };
}

async function diagnose(...rows: object[]) {
  const { analysis, importLog } = openAnalysis();
  const { batch } = importLog(rows);
  return { analysis, batch, report: await analysis.diagnose(batch) };
}

const cautions = ({ bestOfN }) => bestOfN.cautions.map(({ en }) => en).join(' ');
const each = (count: number | null) => ({ min: count, last: count, product: count, mean: count });

const ROWS = [
  row('split', [
    ['5', [0.6, 0.6]],
    ['6', [0.5, 0.9]],
    ['\\frac{12}{2}', [0.2, 0.2]],
  ]),
  row('tied', [
    ['6', [0.3, 0.3]],
    ['7', [0.3, 0.3]],
    ['8', [0.1, 0.1]],
  ]),
  row('hopeless', [
    ['1', [0.9, 0.9]],
    ['2', [0.9, 0.9]],
    ['2', [0.9, 0.9]],
  ]),
];

test('each way of choosing is counted in problems, among the first N samples', async () => {
  const { report } = await diagnose(...ROWS);
  expect(report.selection).toEqual({
    ...{ problems: 3, first: 1, majority: 2, any: 2 },
    best: { min: 1, last: 2, product: 2, mean: 2 },
    weighted: each(2),
  });
  expect(report.bestOfN.curve.map((it) => [it.n, it.majority.count, it.any.count])).toEqual([
    [1, 1, 1],
    [2, 1, 2],
    [3, 2, 2],
  ]);
  expect(report.solved).toBe(report.selection.best.min);
  expect(report.headline.en).toBe(
    'The judge’s pick is right in 1 of 3 problems. 1 is lost to the generator (no sample is right), and 1 to the judge.',
  );
  expect(report.bestOfN.findings[0].en).toContain('too few');
});

test('a point opens its problems, with the wrong pick beside the right sample', async () => {
  const { analysis, batch } = await diagnose(...ROWS);
  const { counts, problems } = await analysis.picks(batch, { way: 'best', combine: 'min' });
  expect(counts).toEqual({ missed: 1, unwritten: 1, right: 1 });
  expect(problems).toMatchObject([
    {
      problem: 'Problem split?',
      expected: '6',
      chosen: { place: 0, answer: '5', right: false, steps: [{ score: 0.6 }, { score: 0.6 }] },
      missed: { place: 1, right: true, votes: 2, steps: [{ score: 0.5 }, { score: 0.9 }] },
    },
  ]);
  const alone = await analysis.picks(batch, { way: 'best', combine: 'min', n: 1 });
  expect([alone.result, alone.counts.unwritten]).toEqual(['unwritten', 2]);
});

test('what cannot be known is null, and is said', async () => {
  const unscored = (await diagnose(row(1, [['5'], ['6'], ['6.0']]))).report;
  expect(unscored.selection).toMatchObject({ majority: 1, best: each(null), weighted: each(null) });
  expect(cautions(unscored)).toContain('No sample has a score');

  const keyless = row(2, [['5', [0.5, 0.5]], [null]], null);
  const { report } = await diagnose(keyless);
  expect(report.selection).toMatchObject({ problems: 0, first: null, any: null, best: each(null) });
  expect(cautions(report)).toContain('No problem has an expected answer');

  const mixed = (await diagnose(ROWS[1], keyless)).report;
  expect(mixed.selection).toMatchObject({ problems: 1, first: 1 });
  expect(cautions(mixed)).toContain('Left out, with no expected answer: 1 problem.');
});

test('empty, unscored and missing samples keep their problem in the count', async () => {
  const { report } = await diagnose(
    row('borrows', [
      ['5', [0.9, 0.2]],
      ['6', null],
    ]),
    row('empty', [
      [null, [0.9]],
      [null, [0.9]],
      ['6', [0.1, 0.1]],
    ]),
    row('silent', [[null], [null]]),
  );
  expect(report.selection).toEqual({
    ...{ problems: 3, first: 0, majority: 1, any: 2 },
    ...{ best: each(0), weighted: each(1) },
  });
  expect(report.bestOfN.curve.map(({ short }) => short)).toEqual([0, 0, 2]);
  expect(cautions(report)).toMatch(/Fewer than 3 .*No score: 3 of 7 .*No answer: 4 of 7/);
});

test('a sample that stops short casts no vote, even when the file calls it right', async () => {
  const stops = 'First add them up.\n\nThe final';
  const completions = [stops, stops, '\\boxed{5}', '\\boxed{6}', '\\boxed{7}'];
  const correct = [true, true, false, false, false];
  const { report } = await diagnose({ problem: 'Which?', completions, correct });
  expect(report.selection).toMatchObject({ problems: 1, first: 1, majority: 0, any: 1 });
  expect(report.solved).toBe(0);
});

test('a way of combining is called the best only when it leads by more than noise', async () => {
  const finding = async (favouring: number) => {
    const rows = Array.from({ length: 30 }, (_, i) =>
      row(i, [
        ['5', [0.6, 0.6]],
        ['6', [0.1, i < favouring ? 0.9 : 0.1]],
      ]),
    );
    return (await diagnose(...rows)).report.bestOfN.findings[0].en;
  };
  expect(await finding(0)).toContain('No way of combining step scores does better');
  expect(await finding(2)).toMatch(/^Scoring a sample by the last step .* within noise\.$/);
  expect(await finding(15)).toMatch(/^Samples are best scored by the last step/);
});

test.each([
  ['best-of-n', {}, (it) => it.best.min],
  ['best-of-n', { combine: 'mean' }, (it) => it.best.mean],
  ['best-of-n', { combine: 'product', pick: 'weighted' }, (it) => it.weighted.product],
  ['best-of-n', { scoring: 'whole' }, (it) => it.best.last],
  ['self-consistency', {}, (it) => it.majority],
])('the report on %s with %j counts what the runs solved', async (strategy, options, counted) => {
  const { analysis, runBatch } = openAnalysis();
  const input = { question: 'What is 6 times 7?', answer: '42' };
  const practice = { mistakes: 3, misjudgements: 3 };
  const { batch } = await runBatch(
    ...Array.from({ length: 12 }, (_, seed) => ({
      task: 'question',
      input,
      strategy,
      options,
      practice,
      seed,
    })),
  );
  const { selection, solved, headline, failures } = await analysis.diagnose(batch);
  expect(solved).toBeLessThan(selection.any);
  expect(counted(selection)).toBe(solved);
  expect(headline.en).toContain(`${solved} of 12`);
  const byJudge = failures.filter(({ cause }) => cause === 'evaluator' || cause === 'tie');
  expect(byJudge).toHaveLength(strategy === 'best-of-n' ? selection.any - solved : 0);
});

test('a reply of a sampling log that breaks off is a sample too', async () => {
  const right = '4 * 6 = 24 (left: 1 24)\n1 * 24 = 24 (left: 24)\nAnswer: 4 * 6 * 1 = 24';
  const ys = ['4 + 6 = 10 (left: 1 10)\n1 + 10 = 11 (left: 11)', right];
  const { report } = await diagnose({ idx: 0, x: '1 4 6', ys, infos: [{ r: 0 }, { r: 1 }] });
  expect(report.selection).toMatchObject({ problems: 1, first: 0, majority: 1, any: 1 });
});

test('a search has no selection', async () => {
  const { report } = await diagnose(...SEARCH_LOG);
  expect([report.selection, report.bestOfN]).toEqual([null, null]);
});
