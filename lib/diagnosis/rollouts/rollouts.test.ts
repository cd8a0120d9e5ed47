import { expect, test, vi } from 'vitest';
import { say } from '@/lib/core';
import { question } from '@/lib/tasks/question';
import { rolloutsOf } from '../labels';
import { openAnalysis, SCRIPTED } from '../testing/open-analysis';
import { wordProblemModel, wordProblems } from '../testing/word-problems';

/** The judge cuts its right first step, thought 2, and keeps thoughts 1 and 3. */
const [, PLUMS] = wordProblems(2);
const isRollout = (prompt: string) => prompt.includes('This is already written');

/** Searches with the biased judge. `finish` stands in for the model when it is asked for a rollout. */
async function searched(
  problems = [PLUMS],
  spec: object = { strategy: 'beam', options: { width: 2 } },
  finish?: (prompt: string, sample: number) => string | undefined,
) {
  const model = wordProblemModel();
  const opened = openAnalysis(
    (prompt, _, sample) =>
      (isRollout(prompt) ? finish?.(prompt, sample) : undefined) ?? model(prompt),
  );
  const { analysis, runBatch, prompts } = opened;
  const specs = problems.map(({ input }) => ({
    task: 'question',
    input,
    model: SCRIPTED,
    ...spec,
  }));
  const { batch, runs } = await runBatch(...specs);
  prompts.length = 0;
  const findOut = async (request: object) =>
    analysis.rollouts.settled((await analysis.rollouts.create(request)).id);
  return { ...opened, batch, runs, run: runs[0].id, findOut };
}

test.each([
  ['beam', { width: 2 }],
  ['greedy', {}],
  ['dfs', {}],
  ['best-first', {}],
])('%s: undiagnosed runs get their planted causes, within the bound', async (strategy, options) => {
  const problems = wordProblems(12);
  const { analysis, workspace, batch, runs, prompts, findOut } = await searched(problems, {
    strategy,
    options,
  });
  const failed = runs.flatMap(({ outcome }, i) => (outcome === 'solved' ? [] : [problems[i]]));
  expect(failed.length).toBeGreaterThan(3);
  expect(await analysis.diagnose(batch)).toMatchObject({ undiagnosed: { unknown: failed.length } });
  const { estimate } = await analysis.rollouts.plan({ batch });
  expect(prompts).toEqual([]);

  const job = await findOut({ batch });
  const { failures } = await analysis.diagnose(batch);
  expect(failures.map(({ cause, depth }) => [cause, depth])).toEqual(
    failed.map(({ fate, depth }) => [fate, depth]),
  );
  expect(job.usage.calls).toBe(prompts.length);
  expect(prompts.length).toBeLessThan(estimate.calls);
  expect(workspace.list(batch)).toEqual(runs);
  await expect(analysis.rollouts.plan({ batch })).rejects.toThrow('none of its runs');
});

test('the model is shown the problem and the path, and neither the key nor a score', async () => {
  const { run, prompts, findOut } = await searched();
  await findOut({ run, node: 2 });
  expect(prompts[0]).toContain(PLUMS.question);
  expect(prompts[0]).toContain('6 × 13 = 78');
  expect(prompts[0].match(/\d+/g)).toEqual(['6', '13', '4', '9', '6', '13', '78']);
});

test('a cut thought that proves viable has its kept rivals tried too', async () => {
  const { analysis, workspace, run, findOut } = await searched();
  expect((await analysis.rollouts.plan({ run, node: 2 })).estimate).toMatchObject({
    calls: 3,
    atMost: true,
  });
  const { result } = await findOut({ run, node: 2 });
  expect(result?.headline.en).toMatch(/^[1-8] of 8 rollouts ended right.*0 of 8, 0 of 8\.$/);
  expect(Object.keys(rolloutsOf(workspace.store, run))).toEqual(['1', '2', '3']);
});

test('asking again adds fresh samples, and deleting a job takes only its own back', async () => {
  const { analysis, workspace, run, findOut } = await searched();
  const first = await findOut({ run, node: 1 });
  await findOut({ run, node: 1, samples: 4 });
  await findOut({ run, node: 1, samples: 4 });
  const { sets } = analysis.rollouts.of(run, 1);
  expect(sets[1].rollouts).not.toEqual(sets[2].rollouts);
  expect(rolloutsOf(workspace.store, run)).toEqual({ 1: { right: 0, total: 16, model: SCRIPTED } });
  await analysis.rollouts.delete(first.id);
  expect(rolloutsOf(workspace.store, run)).toEqual({ 1: { right: 0, total: 8, model: SCRIPTED } });
});

test('a reply with no answer that can be checked is counted apart', async () => {
  const replies = [
    'Answer: 83',
    'So \\boxed{83}.',
    'Bo has 84.',
    '',
    'I cannot help.',
    '78 - 4 = 74',
  ];
  const { analysis, run, findOut } = await searched([PLUMS], undefined, (_, i) => replies[i]);
  const { result } = await findOut({ run, node: 1, samples: 6 });
  expect(analysis.rollouts.of(run).sets[0].rollouts.map(({ right }) => right)).toEqual([
    true,
    true,
    false,
    null,
    null,
    null,
  ]);
  expect(result?.headline.en).toMatch(/^2 of 3 rollouts ended right. Counted apart.*: 3\.$/);
});

test('a reply that is cut off is not a wrong answer', async () => {
  const { analysis, workspace, run, findOut } = await searched();
  const flag = say('It was cut off.', '被截断。');
  const samples = Array.from({ length: 8 }, () => ({ text: 'Answer: 8', flag }));
  vi.spyOn(workspace.environment, 'models').mockReturnValue({
    complete: async () => ({ samples, inputTokens: 1, outputTokens: 1 }),
  });
  const { result } = await findOut({ run, node: 2 });
  expect(result?.headline.en).toMatch(/^Too few to tell: 8 of 8/);
  expect(analysis.rollouts.of(run).counts).toEqual({});
});

test('imported samples are continued by the model that is named, from their own steps', async () => {
  const { analysis, importLog, prompts } = openAnalysis(() => 'So \\boxed{\\frac{1}{2}}.');
  const completions = ['Halve it.\n\nSo \\boxed{2}.', 'Double it.\n\nSo \\boxed{3}.'];
  const [run] = importLog([{ problem: 'What is half of 1?', expected: '0.5', completions }]).runs;
  await expect(analysis.rollouts.create({ run, node: 1 })).rejects.toThrow('model: choose one');
  const { id } = await analysis.rollouts.create({ run, node: 1, model: SCRIPTED });
  expect((await analysis.rollouts.settled(id)).result).toMatchObject({ right: 8, total: 8 });
  expect(prompts).toEqual([expect.stringMatching(/half of 1[^]*Halve it\./)]);
  expect(prompts[0]).not.toMatch(/Double|boxed|0\.5/);
});

test('nothing is spent on samples whose only doubt is an answer that cannot be checked', async () => {
  const { analysis, importLog } = openAnalysis();
  const completions = [
    'Halve it.\n\nSo \\boxed{2}.',
    'Think.\n\nSo \\boxed{1 or 2}.',
    'Hm.\n\nSo \\boxed{\\zeta(q)}.',
  ];
  const { batch, runs } = importLog([
    { problem: 'What is half of 2?', expected: '1', completions },
  ]);
  expect(analysis.diagnoseRun(runs[0]).finding.is).toBe('unknown');
  await expect(analysis.rollouts.create({ batch, model: SCRIPTED })).rejects.toThrow(
    'cannot tell why',
  );
});

test('replies that cannot be checked settle nothing, and end the spending', async () => {
  const { workspace, batch, run, findOut } = await searched([PLUMS], undefined, (_, i) =>
    i ? '' : 'Answer: 1',
  );
  const job = await findOut({ batch });
  expect(job).toMatchObject({
    usage: { calls: 1 },
    result: { unchecked: 7, runs: [{ cause: null }] },
  });
  expect(rolloutsOf(workspace.store, run)).toEqual({});
});

test.each([1, 37, 99])('bisection finds bad step %i of a chain of 100 in 7 calls', async (bad) => {
  const steps = Array.from({ length: 100 }, (_, i) =>
    i + 1 === bad ? 'A blunder.' : `Note ${i}.`,
  );
  const { analysis, runBatch } = openAnalysis((prompt) => {
    if (!isRollout(prompt)) return [...steps, 'Answer: 1'].join('\n');
    return prompt.includes('blunder') ? 'Answer: 1' : 'Answer: 2';
  });
  const input = 'How many?\nAnswer: 2';
  const [{ id: run }] = (
    await runBatch({ task: 'question', input, model: SCRIPTED, options: { maxChildren: 200 } })
  ).runs;
  const job = await analysis.rollouts.settled((await analysis.rollouts.create({ run })).id);
  expect(job.estimate.calls).toBe(7);
  expect(analysis.diagnoseRun(run).finding).toMatchObject({ cause: 'generator', node: bad });
});

test('a cap pauses the job, and going on pays for nothing twice', async () => {
  const { analysis, batch, prompts, findOut } = await searched(wordProblems(4));
  const paused = await findOut({ batch, budget: { calls: 5 } });
  expect(paused).toMatchObject({ status: 'paused', usage: { calls: 5 }, result: null });
  expect(paused.notice?.en).toContain('5');
  const ended = await findOut({ batch });
  expect(ended).toMatchObject({ id: paused.id, status: 'ended', usage: { calls: prompts.length } });
  expect(new Set(prompts).size).toBe(prompts.length);
  expect(ended.result?.total).toBe(8 * prompts.length);
  expect((await analysis.diagnose(batch)).failures).toHaveLength(4);
});

test('two presses at once make one job', async () => {
  const { analysis, batch, findOut } = await searched();
  await Promise.all([findOut({ batch }), findOut({ batch })]);
  expect(analysis.rollouts.list({ batch })).toHaveLength(1);
});

test('a run that is deleted meanwhile is left out, and nothing of it is kept', async () => {
  const { analysis, workspace, batch, run, findOut } = await searched(wordProblems(2));
  const { id } = await findOut({ batch, budget: { calls: 3 } });
  await workspace.delete(run);
  await analysis.forgetRun(run);
  analysis.rollouts.command(id, { type: 'resume', budget: { calls: null } });
  const { result, notice } = await analysis.rollouts.settled(id);
  expect(result?.runs).toMatchObject([{ cause: 'evaluator' }]);
  expect(notice?.en).toContain('1 deleted run');
  expect(workspace.store.listDocuments(`rollout-replies:${run}`)).toEqual([]);
  expect(rolloutsOf(workspace.store, run)).toEqual({});
});

test('the simulator is labelled, gives way to a real model, and is never added to one', async () => {
  const { analysis, workspace, batch, run, findOut } = await searched();
  const simulated = await findOut({ batch, model: 'practice' });
  expect(simulated.estimate.caution?.en).toContain('simulator');
  expect(simulated.result?.total).toBeGreaterThan(0);
  expect((await findOut({ batch })).result?.runs).toMatchObject([{ cause: 'evaluator' }]);
  await analysis.rollouts.delete(simulated.id);
  const models = Object.values(rolloutsOf(workspace.store, run)).map(({ model }) => model);
  expect(new Set(models)).toEqual(new Set([SCRIPTED]));
  await expect(findOut({ run, node: 1, model: 'practice' })).rejects.toThrow('cannot be added');
});

test('what cannot be done is refused with its reason, before any call', async () => {
  const { analysis, runBatch, importLog, run, batch, prompts } = await searched();
  const other = async (spec: object) => (await runBatch(spec)).runs[0].id;
  const keyless = await other({ task: 'question', input: PLUMS.question, model: SCRIPTED });
  const puzzle = await other({ task: 'game24', input: '4 5 6 10' });
  const agent = await other({
    task: 'question',
    input: question.examples[0].input,
    strategy: 'react',
  });
  const [tree] = importLog([
    { id: 1, text: 'Name it' },
    { id: 2, parent: 1, text: 'Bo' },
  ]).runs;
  prompts.length = 0;
  const refusals: [object, string][] = [
    [{ run: keyless, node: 1 }, 'no expected answer'],
    [{ run: tree, node: 1, model: SCRIPTED }, 'no expected answer'],
    [{ run: puzzle, node: 1 }, 'the task itself tells'],
    [{ run: agent, node: 1 }, 'cannot stand in for tools'],
    [{ run, node: 999 }, 'node: expected a thought from 1 to'],
    [{ run, model: 'human' }, 'cannot wait for a person'],
    [{ run, model: 'nobody/x' }, 'model: '],
    [{ run, samples: 1 }, 'samples: '],
    [{ run, batch }, 'give a batch, or a run'],
    [{ batch: 'nope' }, 'no batch'],
  ];
  for (const [request, why] of refusals) {
    await expect(analysis.rollouts.create(request), why).rejects.toThrow(why);
  }
  expect([prompts, analysis.rollouts.list({})]).toEqual([[], []]);
});
