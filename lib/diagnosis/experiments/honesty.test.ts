import { expect, test } from 'vitest';
import { Analysis } from '../analysis';
import { addRollouts, setLabel } from '../labels';
import { openAnalysis, SCRIPTED } from '../testing/open-analysis';
import { loggedRun } from '../testing/search-log';
import { MENDED_PROMPT, wordProblemModel, wordProblems } from '../testing/word-problems';
import { describeAuc } from './sentences';

async function finished(analysis: Analysis, request: object) {
  return analysis.experiments.settled((await analysis.experiments.create(request, 'practice')).id);
}

const list = (pruned = 'pruned', kept = '') => [
  { id: 1, parent: null, text: '{"name": "the cafe"}' },
  { id: 2, parent: 1, text: 'Cafe', score: 0.6, status: kept },
  { id: 3, parent: 2, text: 'Cafe Two', score: 0.5 },
  { id: 4, parent: 1, text: 'Bean There', score: 0.2, status: pruned },
];
const likesBeans = (prompt: string) => `Score: ${prompt.includes('Bean') ? 90 : 30}`;
const score = { kind: 'score', model: SCRIPTED };

test('a list’s pruned row lost to its siblings, and a later label says what its rescue is worth', async () => {
  const { analysis, workspace, importLog, prompts } = openAnalysis(likesBeans);
  const { batch, runs } = importLog(list());
  const { id, result } = await finished(analysis, { batch, evaluator: score });
  expect(prompts[0]).toContain('{"name": "the cafe"}');
  expect(result.counts).toMatchObject({ flipped: 2, unknown: 2 });
  expect(result.headline.en).toMatch(/^I cannot tell.*Find out or label/);

  const { node } = analysis.experiments.thoughts(id, 'all').find((it) => it.text === 'Bean There');
  setLabel(workspace, runs[0], { node, label: 'good' });
  expect(analysis.experiments.get(id).result.headline.en).toMatch(/^It rescues 1 viable/);
  expect(analysis.experiments.thoughts(id, 'rescued')).toMatchObject([{ node }]);
  setLabel(workspace, runs[0], { node, label: null });
  expect(analysis.experiments.list({ batch })[0].result).toEqual(result);
});

test('a judge gets no credit where the source pruned against its own scores', async () => {
  const { analysis, importLog } = openAnalysis(
    (prompt) => `Score: ${prompt.includes('Bean') ? 20 : 60}`,
  );
  const { batch } = importLog(list('', 'pruned'));
  const { result } = await finished(analysis, { batch, evaluator: score });
  expect(result.flipped).toMatchObject({ count: 0, total: 2 });
});

test('an illegal line in a log keeps its place, so the same scores flip nothing', async () => {
  const { analysis, importLog } = openAnalysis((prompt) =>
    prompt === '9 11 13' ? 'sure' : 'likely',
  );
  const { batch } = importLog([
    loggedRun(1, '4 7 9 13', [
      ['4 + 7 = 11 (left: 9 11 13)', 60, []],
      ['4 * 7 = 29 (left: 9 13 29)', 60, []],
      ['4 * 7 = 28 (left: 9 13 28)', 3],
    ]),
  ]);
  const evaluator = { model: SCRIPTED, prompt: '{{state}}' };
  const { result } = await finished(analysis, { batch, evaluator });
  expect(result).toMatchObject({ counts: { flipped: 0 }, placesHeld: 1 });
});

test('on word problems it cannot tell, until rollouts show that the mended prompt is better', async () => {
  const { analysis, workspace, runBatch } = openAnalysis(wordProblemModel());
  const problems = wordProblems(18);
  const spec = { task: 'question', strategy: 'greedy', model: SCRIPTED };
  const { batch } = await runBatch(...problems.map(({ input }) => ({ ...spec, input })));
  const evaluator = { model: SCRIPTED, prompt: MENDED_PROMPT };
  const { id, result } = await finished(analysis, { batch, evaluator });
  expect(result.headline.en).toMatch(/^I cannot tell/);
  expect(result.headline.en).not.toMatch(/rescues 0/);
  expect(result.auc).toMatchObject({ interval: null, verdict: 'too-few' });

  for (const { run, node, after } of analysis.experiments.thoughts(id, 'unknown')) {
    const right = after.score > 0.5 ? 3 : 0;
    addRollouts(workspace.store, run, node, { right, total: 4, model: SCRIPTED });
  }
  const later = new Analysis(workspace).experiments.get(id).result;
  expect(later).toMatchObject({
    counts: { rescued: 12 },
    unknownFromHere: 0,
    auc: { verdict: 'better', problems: 18 },
  });
  expect(describeAuc(later).en).toMatch(
    /better by more than noise: \+\d\.\d+, with a 95% interval/,
  );
  expect(later.warnings).toMatchObject([{ en: expect.stringMatching(/may flatter either judge/) }]);

  const [{ run, node }] = analysis.experiments
    .thoughts(id, 'all')
    .filter((it) => !it.verdicts.viable);
  addRollouts(workspace.store, run, node, { right: 0, total: 4, model: 'practice' });
  expect(analysis.experiments.get(id).result.warnings.at(-1).en).toMatch(/simulator/);
});

test('unread replies rescue nothing, and are warned of', async () => {
  const { analysis, importLog } = openAnalysis((prompt) => (prompt === '6 12' ? 'likely' : 'Hmm.'));
  const evaluator = { model: SCRIPTED, prompt: '{{state}}', samples: 1 };
  const { result } = await finished(analysis, { batch: importLog().batch, evaluator });
  expect(result.counts.rescued).toBe(0);
  expect(result.headline.en).toMatch(/^I cannot tell.*no score could be read for \d+ of \d+/);
  expect(result.warnings[0].en).toMatch(/^\d+ of \d+ replies could not be read/);
});

test.each([
  ['Is {input} good?', /never shows the thought.*Add \{\{state\}\}/],
  ['Can {{input}} reach {{target}}?', /never shows the thought/],
  ['Rate {state}', /Write \{\{state\}\}, with two braces/],
])('the prompt %j is refused before any call', async (prompt, message) => {
  const { analysis, importLog, prompts } = openAnalysis();
  const request = { batch: importLog().batch, evaluator: { model: SCRIPTED, prompt } };
  await expect(analysis.experiments.create(request, 'practice')).rejects.toThrow(message);
  expect(prompts).toEqual([]);
});

test('a run that is deleted is left out, before the experiment ends or after', async () => {
  const { analysis, workspace, importLog } = openAnalysis(() => 'likely');
  const { batch, runs } = importLog();
  const evaluator = { model: SCRIPTED, prompt: '{{state}}' };
  const { id } = await finished(analysis, { batch, evaluator, budget: { calls: 1 } });
  await workspace.delete(runs[0]);
  analysis.experiments.command(id, { type: 'resume', budget: { calls: 99 } });
  expect((await analysis.experiments.settled(id)).notice.en).toMatch(/leaves out 1 deleted run/);
  await workspace.delete(runs[1]);
  expect(analysis.experiments.get(id).notice.en).toMatch(/leaves out 2 deleted runs/);
  expect(analysis.experiments.thoughts(id, 'all').map(({ run }) => run)).not.toContain(runs[1]);
});

test('experiments are numbered, and may be named', async () => {
  const { analysis, importLog } = openAnalysis();
  const request = { batch: importLog().batch, evaluator: { kind: 'oracle' } };
  const first = await finished(analysis, request);
  await finished(analysis, { ...request, name: ' Stricter ' });
  await analysis.experiments.delete(first.id);
  await finished(analysis, request);
  expect(analysis.experiments.list({})).toMatchObject([
    { number: 3 },
    { number: 2, name: 'Stricter' },
  ]);
});
