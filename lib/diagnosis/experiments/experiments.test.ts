import { expect, test } from 'vitest';
import { Fault, say } from '@/lib/core';
import { Analysis } from '../analysis';
import { openAnalysis, SCRIPTED } from '../testing/open-analysis';

const evaluator = { model: SCRIPTED, prompt: 'Rate {{state}}' };
const likesTheGoodMove = (prompt: string) => (prompt === 'Rate 9 13 28' ? 'sure' : 'likely');

async function finished(analysis: Analysis, request: object) {
  return analysis.experiments.settled((await analysis.experiments.create(request, 'practice')).id);
}

test('a better prompt rescues the lost thoughts, for the calls that were estimated', async () => {
  const { analysis, importLog, prompts, workspace } = openAnalysis(likesTheGoodMove);
  const { batch, runs } = importLog();
  const before = structuredClone(runs.map((run) => workspace.log(run)));
  const request = { batch, scope: 'lost', evaluator };

  const { estimate } = await analysis.experiments.plan(request, 'practice');
  expect(estimate).toMatchObject({ runs: 2, thoughts: 4, calls: 3, samples: 9, caution: null });
  expect(prompts).toEqual([]);

  const { id, usage, cost, result } = await finished(analysis, request);
  expect(prompts.sort()).toEqual(['Rate 5 7 13', 'Rate 9 11 13', 'Rate 9 13 28']);
  expect({ calls: usage.calls, cost }).toEqual({ calls: 3, cost: 3 });
  expect(result).toMatchObject({
    counts: { rescued: 2, lost: 0, flipped: 4 },
    ...{ runsRescued: 2, unknownFromHere: 2 },
    byDepth: [{ depth: 1, before: 0.25, after: 1 }],
  });
  expect(analysis.experiments.thoughts(id, 'rescued')[0]).toMatchObject({
    ...{ label: '2', node: 2, unknownFromHere: true },
    before: { kept: false },
    after: { score: 1, kept: true },
  });
  expect(runs.map((run) => workspace.log(run))).toEqual(before);
  expect(new Analysis(workspace).experiments.list({ batch })).toMatchObject([
    { id, status: 'ended' },
  ]);
});

test('on the whole batch it also shows what a change would lose', async () => {
  const { analysis, importLog } = openAnalysis((prompt) =>
    prompt === 'Rate 6 12' ? 'sure' : 'likely',
  );
  const { result } = await finished(analysis, { batch: importLog().batch, evaluator });
  expect(result).toMatchObject({ counts: { rescued: 0, lost: 2 }, runsEndangered: 2 });
});

test('a fault pauses it, and resuming pays for no reply twice', async () => {
  let broken = true;
  const { analysis, importLog, prompts } = openAnalysis((prompt) => {
    if (broken && prompt === 'Rate 5 7 13') throw new Fault(say('No credit.', '余额不足。'));
    return likesTheGoodMove(prompt);
  });
  const paused = await finished(analysis, { batch: importLog().batch, scope: 'lost', evaluator });
  expect(paused).toMatchObject({ status: 'paused', notice: { en: 'No credit.' }, result: null });
  broken = false;
  analysis.experiments.command(paused.id, { type: 'resume' });
  expect(await analysis.experiments.settled(paused.id)).toMatchObject({
    status: 'ended',
    notice: null,
  });
  expect(prompts).toHaveLength(3);
});

test('it stops at its budget, and goes on with a larger one', async () => {
  const { analysis, importLog, prompts } = openAnalysis(likesTheGoodMove);
  const request = { batch: importLog().batch, scope: 'lost', evaluator, budget: { calls: 2 } };
  const { id, notice } = await finished(analysis, request);
  expect(notice?.en).toMatch(/budget of 2 calls/);
  expect(prompts).toHaveLength(2);
  analysis.experiments.command(id, { type: 'resume', budget: { calls: 3 } });
  expect((await analysis.experiments.settled(id)).status).toBe('ended');
});

test('a vote judges the rivals together, and the oracle needs no call', async () => {
  const { analysis, importLog } = openAnalysis(() => 'The best choice is 1.');
  const run = importLog().runs[1];
  const { estimate: vote } = await analysis.experiments.plan(
    { run, evaluator: { kind: 'vote', model: SCRIPTED } },
    'practice',
  );
  expect(vote).toMatchObject({ thoughts: 3 });
  const { usage, result } = await finished(analysis, { run, evaluator: { kind: 'oracle' } });
  expect(usage.calls).toBe(0);
  expect(result?.runsRescued).toBe(1);
});

test('a depth-first run is compared by its threshold', async () => {
  const { analysis, workspace } = openAnalysis(() => 'impossible');
  const { id } = await workspace.run({ task: 'game24', input: '4 5 6 10', strategy: 'dfs' });
  const experiment = await finished(analysis, { run: id, evaluator });
  const thoughts = analysis.experiments.thoughts(experiment.id, 'all');
  expect(thoughts.every(({ after }) => after.kept === false)).toBe(true);
  expect(experiment.result?.counts.lost).toBeGreaterThan(0);
});

test("anyone's own tree is scored by its texts", async () => {
  const { analysis, importLog, prompts } = openAnalysis(() => 'Score: 70');
  const { batch } = importLog([
    { id: 1, parent: null, text: 'Name the cafe' },
    { id: 2, parent: 1, text: 'Bean There', score: 0.2 },
  ]);
  const { id } = await finished(analysis, { batch, evaluator: { kind: 'score', model: SCRIPTED } });
  expect(prompts[0]).toMatch(/Name the cafe[^]*Bean There/);
  expect(analysis.experiments.thoughts(id, 'all')).toMatchObject([
    { after: { score: 0.7, kept: null } },
  ]);
});

test('a prompt on the practice model is met with a plain warning', async () => {
  const { analysis, importLog } = openAnalysis();
  const request = { batch: importLog().batch, evaluator: { prompt: 'Rate {{state}}' } };
  const { caution } = (await analysis.experiments.plan(request, 'practice')).estimate;
  expect(caution?.en).toMatch(/does not read prompts/);
});

test.each([
  [{ evaluator: { prompt: '{{sate}}' } }, /\{\{sate\}\} is unknown/],
  [{ evaluator: { kind: 'guess' } }, /"guess" is unknown/],
  [{ evaluator: { kind: 'human' } }, /label them/],
  [{ evaluator: { samples: 0 } }, /evaluator\.samples/],
  [{ evaluator: {}, scope: 'run' }, /run: this is required/],
  [{ evaluator: {}, batch: 'nope' }, /no batch "nope"/],
])('%j is refused, and nothing is stored', async (request, message) => {
  const { analysis, importLog } = openAnalysis();
  const given = { batch: importLog().batch, ...request };
  await expect(analysis.experiments.create(given, 'practice')).rejects.toThrow(message);
  expect(analysis.experiments.list({})).toEqual([]);
});

test('deleting a batch takes its experiments and their journals with it', async () => {
  const { analysis, importLog, workspace } = openAnalysis(likesTheGoodMove);
  const { batch } = importLog();
  const { id } = await finished(analysis, { batch, evaluator });
  await analysis.forget(batch, async () => workspace.store.deleteBatch(batch));
  expect(analysis.experiments.list({})).toEqual([]);
  expect(workspace.store.listDocuments(`experiment-call:${id}`)).toEqual([]);
});
