import { expect, test } from 'vitest';
import { viewOf } from '@/lib/core';
import { openAnalysis, SCRIPTED } from '../testing/open-analysis';
import { loggedRun } from '../testing/search-log';
import { wordProblemModel, wordProblems } from '../testing/word-problems';
import { verdictOn } from './verdict';

/** The second puzzle reaches 9 13 28 too, and knows the way on that the first one never saw. */
const POOLED = [
  loggedRun(1, '4 7 9 13', [
    ['4 + 7 = 11 (left: 9 11 13)', 3, []],
    ['4 * 7 = 28 (left: 9 13 28)', 0.003],
    ['4 * 7 = 28 (left: 9 13)', 1.002],
  ]),
  loggedRun(2, '2 9 13 14', [
    [
      '2 * 14 = 28 (left: 9 13 28)',
      60,
      [['13 - 9 = 4 (left: 4 28)', 60, [['28 - 4 = 24 (left: 24)', 60, []]]]],
    ],
  ]),
];

test('answers are pooled by state: a mean score, every legal step, and a dead end where there is none', async () => {
  const { analysis, importLog, workspace, prompts } = openAnalysis();
  const { batch } = importLog(POOLED);
  const narrow = await analysis.replay(batch, {});
  expect(narrow).toMatchObject({ runs: 2, solved: 2, unrecorded: 0, usage: { calls: 11 } });
  const { thoughts } = viewOf(workspace.tree(workspace.list(narrow.batch)[0].id));
  expect(thoughts.filter(({ depth }) => depth === 1).map(({ score }) => score)).toEqual([
    0.05, 0.500025,
  ]);

  const blind = await analysis.replay(batch, {
    strategy: 'dfs',
    evaluator: 'none',
    options: { finish: 'rule' },
  });
  expect(blind).toMatchObject({ solved: 2, unrecorded: 1, usage: { calls: 5, inputTokens: null } });
  expect(prompts).toEqual([]);
});

test('replayed runs are labelled, never change, and fork onto a live model', async () => {
  const { analysis, importLog, workspace } = openAnalysis();
  const { batch } = await analysis.replay(importLog(POOLED).batch, { options: { width: 2 } });
  expect(workspace.store.getBatch(batch)).toMatchObject({ kind: 'replay' });
  const [run] = workspace.list(batch);
  expect(run).toMatchObject({ name: '4 7 9 13 (replay)', label: '1', model: 'recorded' });
  expect(() => workspace.command(run.id, { type: 'resume' })).toThrow(/never changes/);
  const fork = workspace.fork(run.id, { at: 1 });
  workspace.command(fork.id, { type: 'resume' });
  expect(await workspace.settled(fork.id)).toMatchObject({ status: 'ended', model: 'practice' });
});

test.each(['beam', 'dfs', 'backtrack', 'best-first', 'mcts', 'cot', 'react', 'reflexion'])(
  'our own %s runs, replayed unchanged, search as they did',
  async (strategy) => {
    const { analysis, runBatch, workspace } = openAnalysis();
    const inputs = ['4 5 6 10', '4 7 9 13', '1 5 5 5'];
    const { batch, runs } = await runBatch(
      ...inputs.map((input) => ({ task: 'game24', input, strategy })),
    );
    const replayed = await analysis.replay(batch, {});
    expect(replayed).toMatchObject({ simulated: true, unrecorded: 0 });
    expect(replayed.results).toMatchObject(
      runs.map(({ outcome, answer }) => ({ outcome, answer })),
    );
    expect(workspace.list(replayed.batch).map(({ usage }) => usage.calls)).toEqual(
      runs.map(({ usage }) => usage.calls),
    );
  },
);

test('five samples of one prompt come back the same, in order', async () => {
  const replies = ['12', '7', '12', '9', '7'];
  let asked = 0;
  const { analysis, runBatch, workspace } = openAnalysis(() => `Answer: ${replies[asked++]}`);
  const { batch, runs } = await runBatch({
    ...{ task: 'question', input: 'How many?', model: SCRIPTED },
    ...{ strategy: 'self-consistency', options: { samples: 5 } },
  });
  const [again] = workspace.list((await analysis.replay(batch, {})).batch);
  const answers = workspace.tree(again.id).thoughts.filter(({ kind }) => kind === 'answer');
  expect(answers.map(({ final }) => final?.answer)).toEqual(replies);
  expect(viewOf(workspace.tree(again.id))).toEqual(viewOf(workspace.tree(runs[0].id)));
  expect(asked).toBe(5);
});

test.each([
  [{ evaluator: 'score' }, /no answers of "score" were recorded.*Choose from/],
  [{ strategy: 'cot' }, /cannot answer the questions of cot/],
  [{ options: { wdith: 2 } }, /options\.wdith/],
])('%j is refused, and nothing is stored', async (settings, message) => {
  const { analysis, importLog, workspace } = openAnalysis();
  await expect(analysis.replay(importLog(POOLED).batch, settings)).rejects.toThrow(message);
  expect(workspace.store.listBatches()).toHaveLength(1);
});

test('a sweep has both baselines at every setting, is kept, and gives a verdict', async () => {
  const { analysis, importLog } = openAnalysis();
  const { batch } = importLog(POOLED);
  expect(analysis.sweeps.get(batch, 'rule')).toBeNull();
  expect(await analysis.sweeps.start(batch, 'rule')).toMatchObject({ status: 'running' });
  const { status, points = [] } = (await analysis.sweeps.settled(batch, 'rule')) ?? {};
  expect(status).toBe('ended');
  expect(points.slice(0, 3).map((it) => `${it.judge} ${it.solved.count} ${it.requests}`)).toEqual([
    'recorded 2 7',
    'none 1 4',
    'oracle 2 4',
  ]);
  expect(verdictOn(points)?.en).toMatch(/not worth its cost.*2 of 2 in 7.*solves 2 in 5/);
  expect(verdictOn(points)?.en).toMatch(
    /cheapest .* is a beam of 2 with no evaluator: 2 of 2 in 5/,
  );
});

test.each([
  [{ task: 'game24', input: '1 1 1 1' }, /cannot tell.*no search solves anything/],
  [{ task: 'question', input: wordProblems(1)[0].question, model: SCRIPTED }, /nothing can check/],
])('where nothing is solved, a sweep does not judge the evaluator', async (spec, verdict) => {
  const { analysis, runBatch } = openAnalysis(wordProblemModel());
  const { batch } = await runBatch({ ...spec, strategy: 'beam', options: { width: 3 } });
  await analysis.sweeps.start(batch, 'model');
  expect(verdictOn((await analysis.sweeps.settled(batch, 'model')).points).en).toMatch(verdict);
});
