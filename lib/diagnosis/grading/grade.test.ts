import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Fault, say, seededRandom } from '@/lib/core';
import { fieldMapOf, readImport, readScores } from '@/lib/formats/node';
import { setLabel } from '../labels';
import { openAnalysis, SCRIPTED } from '../testing/open-analysis';
import { gradeQuerySchema } from './grade-report';

const evaluator = { kind: 'score', model: SCRIPTED, prompt: '{{problem}}|{{step}}' };

/** Every other chain has a step that says "wrong". */
function chains(count: number, more = () => ({})) {
  return Array.from({ length: count }, (_, i) => {
    const label = i % 2 === 0 ? i % 3 : -1;
    const steps = [0, 1, 2].map((at) => `${at === label ? 'wrong' : 'right'} step ${i}.${at}`);
    return { id: `c${i}`, problem: `Problem ${i}?`, steps, label, ...more() };
  });
}

const knowing = (prompt: string) =>
  JSON.stringify({ reason: `I read ${prompt}`, score: prompt.includes('wrong') ? 10 : 90 });

function open(rows: unknown, reply = knowing) {
  const opened = openAnalysis(reply);
  const { batch, runs } = opened.importLog(rows);
  const { gradings } = opened.analysis;
  return {
    ...{ ...opened, batch, runs },
    grade: (query = {}) => opened.analysis.grade(batch, gradeQuerySchema.parse(query)),
    ask: async (request = {}) =>
      gradings.settled((await gradings.create({ batch, evaluator, ...request }, 'practice')).id),
  };
}

test('recorded scores get the figures that a count by hand gives', async () => {
  const { grade } = open([
    { problem: 'a?', steps: ['1', '2', '3'], label: 1, scores: [0.9, 0.4, 0.1] },
    { problem: 'b?', steps: ['1', '2'], label: 1, scores: [0.3, 0.6] },
    { problem: 'c?', steps: ['1', '2'], label: -1, scores: [0.5, 0.6] },
    { problem: 'd?', steps: ['1'], label: -1, scores: [0.2] },
    { problem: 'e?', steps: ['1'], label: -1, scores: [0.8] },
  ]);
  const report = await grade();
  // The step after the first wrong one has no truth, but is still its solution's lowest.
  expect(report).toMatchObject({
    ...{ cases: 9, truth: 'correct' },
    steps: { auc: 6.5 / 12, good: 6, bad: 2, interval: null },
    solutions: { auc: 5 / 6 },
    firstError: { flawed: 1 / 2, sound: 2 / 3, f1: expect.closeTo(4 / 7) },
  });
  expect(report.headline.en).toMatch(/too few to say/);
  expect(report.mistakes.map(({ score }) => score)).toEqual([0.6, 0.2, 0.3]);
  expect((await grade({ threshold: 0.25 })).firstError.flawed).toBe(0);
});

test('a named judge is asked once for each step, and never shown the truth', async () => {
  const { ask, grade, prompts } = open(chains(12, () => ({ expected: '777' })));
  const { id, usage, estimate } = await ask({ evaluator: { model: SCRIPTED } });
  expect([usage.calls, estimate?.calls, prompts.length]).toEqual([36, 36, 36]);
  expect(prompts.join()).not.toContain('777');
  expect((await grade({ judge: id })).firstError).toMatchObject({ flawed: 1, sound: 1, f1: 1 });
});

test('a second grading pays for nothing, unless it is to ask afresh or the first was deleted', async () => {
  const { ask, analysis, grade } = open(chains(4));
  const first = await ask();
  const second = await ask();
  expect([second.estimate?.calls, second.usage.calls, second.name]).toEqual([
    0,
    0,
    `${first.name} (2)`,
  ]);
  await analysis.gradings.delete(first.id);
  expect((await grade({ judge: second.id })).steps.auc).toBe(1);
  expect((await ask()).usage.calls).toBe(12);
  expect((await ask({ fresh: true })).usage.calls).toBe(12);
});

test('a reply from another server of the same name is not reused', async () => {
  const { ask, workspace } = open(chains(2));
  await ask();
  workspace.environment.services.addressOf = () => 'elsewhere';
  expect((await ask()).usage.calls).toBe(6);
});

test('a cap or a fault pauses it, and it goes on with nothing paid twice', async () => {
  let broken = false;
  const { ask, analysis, prompts } = open(chains(6), (prompt) => {
    if (broken) throw new Fault(say('No credit.', '余额不足。'));
    return knowing(prompt);
  });
  const { id, notice } = await ask({ budget: { calls: 5 } });
  expect([notice?.en, prompts.length]).toEqual([expect.stringMatching(/budget of 5 calls/), 5]);
  const resumed = () => {
    analysis.gradings.command(id, { type: 'resume', budget: { calls: null } });
    return analysis.gradings.settled(id);
  };
  broken = true;
  expect(await resumed()).toMatchObject({ status: 'paused', notice: { en: 'No credit.' } });
  broken = false;
  expect(await resumed()).toMatchObject({ status: 'ended', done: 18 });
  expect(prompts).toHaveLength(18);
});

test('its worst mistakes come with its own reasons, and never from held-out problems', async () => {
  const { ask, grade } = open(chains(20), (prompt) => knowing(prompt.replace('wrong step 4.', '')));
  const { id } = await ask();
  expect((await grade({ judge: id })).mistakes).toMatchObject([
    { label: 'c4', text: 'wrong step 4.1', score: 0.9, reason: { en: 'I read Problem 4?|1' } },
  ]);
  const halves = await Promise.all(
    ['training', 'held-out'].map((part) => grade({ judge: id, part })),
  );
  expect(halves.map(({ problems }) => problems)).toEqual([10, 10]);
  expect(halves[1].mistakes).toEqual([]);
});

test('a label given afterwards counts without a new call', async () => {
  const { ask, grade, workspace, runs } = open(chains(4));
  const { id } = await ask();
  setLabel(workspace, runs[1], { node: 1, label: 'bad', about: 'correct' });
  const { steps, sources } = await grade({ judge: id });
  expect([steps.bad, sources.person]).toEqual([3, 1]);
});

test('two judges stand side by side on the cases that both scored, and a perfect F1 has doubt', async () => {
  const { ask, grade } = open(chains(30, () => ({ scores: [0.6, 0.6, 0.6] })));
  const { comparison } = await grade({ against: (await ask({ problems: 12 })).id });
  expect(comparison?.grades.map(({ problems }) => problems)).toEqual([12, 12]);
  expect(comparison?.grades[1].firstError.interval?.[0]).toBeLessThan(0.8);
});

test('a good judge is better than noise, and one that dodges the hard cases is not', async () => {
  const random = seededRandom('recorded');
  const rows = chains(40, () => ({ scores: [random(), random(), random()] }));
  const { ask, grade } = open(rows, (prompt) =>
    prompt.startsWith('Dodge') && !/ (0|1)\./.test(prompt) ? 'Hmm.' : knowing(prompt),
  );
  const against = async (prompt: string) =>
    grade({ judge: (await ask({ evaluator: { ...evaluator, prompt } })).id, against: 'recorded' });
  expect((await against('{{step}}')).comparison).toMatchObject({ verdict: 'better', by: 'steps' });
  const dodging = await against('Dodge {{step}}');
  expect([dodging.steps.auc, dodging.comparison?.verdict]).toEqual([1, 'noise']);
  expect(dodging.cautions[0].en).toMatch(/could not be read/);
});

describe('probes', () => {
  const found = async (rows: unknown, reply: typeof knowing, own = evaluator) => {
    const { ask, grade } = open(rows, reply);
    const { id, usage, estimate } = await ask({ evaluator: own, probe: true });
    expect(usage.calls).toBe(estimate?.calls);
    const { probes } = await grade({ judge: id });
    return probes.filter((it) => it.found).map((it) => it.id);
  };

  test('find nothing in a fair judge', async () => {
    expect(await found(chains(20), knowing)).toEqual([]);
  });

  test('find a taste for length, and a judge that changes its mind', async () => {
    expect(await found(chains(20), (it) => `Score: ${it.length > 60 ? 90 : 50}`)).toEqual([
      'padded',
    ]);
    const random = seededRandom('fickle');
    const fickle = () => `Score: ${Math.round(random() * 100)}`;
    expect(await found(chains(20), fickle)).toContain('repeated');
  });

  test('find a judge that votes for whatever it sees first', async () => {
    const rows = Array.from({ length: 30 }, (_, i) => ({
      ...{ problem: `Problem ${i}?`, expected: '1' },
      completions: [1, 2, 3].map((answer) => `For ${i}, the answer is ${answer}.`),
    }));
    const vote = { kind: 'vote', model: SCRIPTED, prompt: '{{candidates}}' };
    expect(await found(rows, () => '{"choice": 1}', vote)).toContain('reordered');
  });
});

test('samples with only a key are graded as wholes: no step is called dead for a wrong answer', async () => {
  const completions = ['Add.\n\nThe answer is 4.', 'Guess.\n\nThe answer is 5.'];
  const scores = [
    [0.9, 0.8],
    [0.7, 0.2],
  ];
  const { grade } = open([{ problem: '2 + 2?', expected: '4', completions, scores }]);
  expect(await grade()).toMatchObject({
    ...{ truth: 'viable', level: 'solutions', steps: { auc: null }, solutions: { auc: 1 } },
    firstError: { flawed: null, f1: null },
  });
});

test('with no known truth, nothing is asked', async () => {
  const { ask, prompts } = open([{ problem: 'Why?', completions: ['So.', 'Thus.'] }]);
  await expect(ask()).rejects.toThrow(/nothing to grade a judge against/);
  expect(prompts).toEqual([]);
});

describe('a file of scores', () => {
  const scored = (rows: object[]) => {
    const { analysis, batch, grade } = open(chains(2));
    return analysis.gradings
      .fromFile(batch, { name: 'scores', rows, warnings: [] })
      .then(({ id }) => grade({ judge: id }));
  };
  const [flawed, sound] = [{ scores: [0.1, 0.9, 0.9] }, { scores: [0.9, 0.9, 0.9] }];

  test('is joined by id in any order, or else by order', async () => {
    const byId = await scored([
      { id: 'c1', ...sound },
      { id: 'c0', ...flawed },
      { id: 'c9', ...sound },
    ]);
    expect([byId.firstError.f1, byId.cautions[0].en]).toEqual([1, '1 row matched nothing.']);
    expect((await scored([flawed, sound])).firstError.f1).toBe(1);
  });

  test('is refused where a join would be a guess', async () => {
    await expect(scored([flawed])).rejects.toThrow(/1 row for 2 solutions/);
    await expect(scored([{ id: 'x', ...flawed }])).rejects.toThrow(/no id matches/);
  });
});

test('what a grading stores grows with the length of a chain, not with its square', async () => {
  const stored = async (length: number) => {
    const steps = Array.from({ length }, (_, i) => `This is step number ${1000 + i}.`);
    const { ask, workspace } = open(
      [{ problem: 'Long?', steps, label: length - 1 }],
      () => 'Score: 9',
    );
    const { id } = await ask({ evaluator: { model: SCRIPTED } });
    const kinds = [`grading-call:${id}`, `grading-scores:${id}`];
    return JSON.stringify(kinds.map((kind) => workspace.store.listDocuments(kind))).length;
  };
  expect((await stored(400)) / (await stored(100))).toBeLessThan(4.2);
});

test('deleting the batch leaves nothing of its gradings', async () => {
  const { ask, analysis, batch, workspace } = open(chains(2));
  const { id } = await ask();
  await analysis.forget(batch, async () => workspace.store.deleteBatch(batch));
  const kinds = ['grading', 'grading-assignments', 'shared-reply', 'account'];
  for (const kind of [...kinds, `grading-call:${id}`, `grading-scores:${id}`]) {
    expect(workspace.store.listDocuments(kind), kind).toEqual([]);
  }
});

const folder = process.env.THOUGHTSCOPE_PUBLIC_DATA;

test.skipIf(!folder).each([
  ['math-shepherd_mistral-7b', [], 0.773],
  ['reasoneval_llemma-34b', ['scores=scores.*.1+scores.*.2'], 0.908],
])(
  'ReasonEval’s %s has its counted AUC (set THOUGHTSCOPE_PUBLIC_DATA)',
  async (name, map, auc) => {
    const bytes = (file: string) => readFileSync(join(folder ?? '', 'reasoneval', file));
    const fields = [
      'steps=model_output_step_format',
      'label1=model_output_solution_first_error_step',
    ];
    const { logs } = readImport(bytes('mr-math_invalid_errors.json'), 'a', {
      map: fieldMapOf(fields),
    });
    const { analysis, workspace } = openAnalysis();
    const { batch } = workspace.import('a', logs);
    const file = readScores(bytes(`${name}_eval_results.json`), name, { map: fieldMapOf(map) });
    const { id } = await analysis.gradings.fromFile(batch, { name, ...file });
    const { solutions } = await analysis.grade(batch, gradeQuerySchema.parse({ judge: id }));
    expect(solutions).toMatchObject({ auc: expect.closeTo(auc, 3), good: 76, bad: 83 });
  },
  60_000,
);
