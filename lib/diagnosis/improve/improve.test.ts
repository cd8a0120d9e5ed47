import { describe, expect, test } from 'vitest';
import { fold } from '@/lib/core';
import { Batches, resolveSpec } from '@/lib/engine';
import { exportRun, readImport } from '@/lib/formats/node';
import { setLabel } from '../labels';
import { openAnalysis, SCRIPTED } from '../testing/open-analysis';
import { MENDED_PROMPT, wordProblemModel, wordProblems } from '../testing/word-problems';
import { chains, guessingModel, isRewriting, JUDGE, MENDED, openImproving } from './testing/chains';

const RESUME = { type: 'resume' };
const USELESS = [
  'Be careful with it.',
  'Think about it twice.',
  'Take your time now.',
  'Be fair to all.',
];
const isFirstStep = (text: string) => /^In the boxes: \d+ × \d\d /.test(text);
const problemsIn = (prompts: string[]) =>
  new Set(prompts.flatMap((it) => it.match(/p\d+q/g) ?? []));

describe('rewriting a prompt', () => {
  test('finds a planted bias, mends it, and writes a judge that saves the lost runs', async () => {
    const { analysis, workspace, runBatch, prompts } = openAnalysis(wordProblemModel());
    const problems = wordProblems(48);
    const spec = { task: 'question', strategy: 'beam', options: { width: 1 }, model: SCRIPTED };
    const { batch, runs } = await runBatch(...problems.map(({ input }) => ({ ...spec, input })));
    for (const { id } of runs) {
      for (const { id: node, text } of workspace.tree(id).thoughts) {
        if (text.startsWith('Clearly')) setLabel(workspace, id, { node, label: 'bad' });
        else if (isFirstStep(text)) setLabel(workspace, id, { node, label: 'good' });
      }
    }
    const { run } = await analysis.improvements.create({ batch, evaluator: JUDGE }, 'practice');
    await workspace.settled(run);
    const { verdict, judge, prompt, test: result } = analysis.improvements.get(run);

    expect(prompts.find(isRewriting)).toContain('The last step is thorough and sure of itself.');
    expect([verdict, prompt, result.promptHelps]).toEqual(['better', MENDED_PROMPT, true]);
    const lost = problems.find(({ fate }) => fate === 'evaluator');
    expect((await workspace.run({ ...spec, ...judge, input: lost.input })).outcome).toBe('solved');
  });

  test('shows the rewriter no held-out problem, and tests on no training problem', async () => {
    const { improve, workspace, prompts } = openImproving(guessingModel([USELESS[0], MENDED]));
    const { run, verdict } = await improve();
    const { events, calls } = workspace.log(run);
    const tested = new Set(events.findLast((it) => it.via === 'test').calls.map(({ key }) => key));
    const sent = (inTest: boolean) =>
      problemsIn(
        calls
          .filter(({ key }) => tested.has(key) === inTest)
          .map((it) => it.prompt.messages[0].content),
      );
    expect([verdict, calls.length]).toEqual(['better', prompts.length]);
    expect(problemsIn(prompts.filter(isRewriting)).size).toBeGreaterThan(2);
    expect([sent(true).size, sent(false).size]).toEqual([20, 20]);
    expect([...sent(true)].filter((it) => sent(false).has(it))).toEqual([]);
  });

  test('holds a rewritten prompt’s replies to the format, as the built-in one’s were', async () => {
    const { improve, workspace } = openImproving(guessingModel());
    const { calls } = workspace.log((await improve()).run);
    const judging = calls.filter(({ role }) => role === 'evaluator').map(({ prompt }) => prompt);
    expect(judging.some(({ messages }) => messages[0].content.includes('every sum'))).toBe(true);
    expect(new Set(judging.map(({ replyGrammar }) => replyGrammar?.slice(0, 4)))).toEqual(
      new Set(['root']),
    );
  });

  test('pays for no grading of an illegal or repeated rewrite', async () => {
    const replies = [
      '<prompt>{{problem}} Is it good?</prompt>',
      '{{problem}} {{thing}} {{state}}',
      'Sorry, no.',
    ];
    const { improve, workspace } = openImproving(guessingModel([...replies, MENDED]));
    const { run, candidates } = await improve();
    const rewrites = workspace.tree(run).thoughts.filter(({ kind }) => kind === 'revision');
    expect(
      rewrites.map(({ remark, judgedBy }) => [remark?.en.slice(0, 31), judgedBy.length > 0]),
    ).toEqual([
      ['The judge would never see the t', false],
      ['The variable {{thing}} is unkno', false],
      ['The reply holds neither a promp', false],
      [undefined, true],
    ]);
    expect(candidates.filter(({ status }) => status === 'illegal')).toHaveLength(3);
  });

  test('says "no better", and gives no judge, when the rewrites change nothing', async () => {
    const { verdict, judge, prompt, summary } = await openImproving(
      guessingModel(USELESS),
    ).improve();
    expect([verdict, judge, prompt]).toEqual(['no-better', null, null]);
    expect(summary.en).toMatch(/^No better\./);
  });

  test('gives no credit to a prompt for what the threshold did', async () => {
    let asked = 0;
    const { improve, command } = openImproving((prompt) =>
      isRewriting(prompt) ? USELESS[asked++ % 4] : `Score: ${prompt.includes('a slip') ? 70 : 90}`,
    );
    const { run, judge } = await improve();
    expect([judge.evaluator.prompt, judge.scoring.threshold, asked]).toEqual([undefined, 0.8, 0]);
    await command(run, { type: 'add', node: 0, text: USELESS[0] }, { type: 'prune', node: 1 });
    const { test: result, summary } = await command(run, RESUME);
    expect([result.verdict, result.promptHelps]).toEqual(['better', false]);
    expect(summary.en).toContain('the gain may be the tuning’s alone');
  });

  test('takes what an earlier search or grading paid for from the shared journal', async () => {
    const { improve, prompts, analysis, batch, workspace } = openImproving(guessingModel());
    const first = await improve();
    const second = await improve();
    expect([second.usage.calls, prompts.length]).toEqual([1, first.usage.calls + 1]);
    expect(second.test).toEqual(first.test);
    await analysis.forget(batch, () => new Batches(workspace).delete(batch));
    expect(workspace.store.listDocuments('shared-reply')).toEqual([]);
  });
});

describe('the budget', () => {
  test.each([{}, { calls: 90 }, { calls: 173 }])(
    '%j always leaves enough for the test',
    async (budget) => {
      const { improve, analysis, batch } = openImproving(guessingModel(USELESS), chains(160));
      const request = { evaluator: JUDGE, budget };
      const estimate = await analysis.improvements.estimate({ batch, ...request }, 'practice');
      const { verdict, usage } = await improve(request);
      expect(verdict).toBe('no-better');
      expect(usage.calls).toBeLessThanOrEqual(estimate.budget.calls);
      expect(estimate.budget.calls).toBe(budget.calls ?? 400);
    },
  );

  test('tests on no more than it said, when one request gives several samples', async () => {
    const { improve, analysis, batch } = openImproving(guessingModel(), chains(120));
    const request = { evaluator: { ...JUDGE, samples: 3 }, budget: { calls: 300 } };
    const { problems } = await analysis.improvements.estimate({ batch, ...request }, 'practice');
    expect((await improve(request)).test.problems).toBe(problems.heldOut);
  });

  test('spends nothing when it is too small to tell anything, and goes on when it is raised', async () => {
    const { improve, command } = openImproving(guessingModel());
    const { run, verdict, usage, summary } = await improve({
      evaluator: JUDGE,
      budget: { calls: 20 },
    });
    expect([verdict, usage.calls]).toEqual(['too-few', 0]);
    const calls = Number(/about (\d+) calls/.exec(summary.en)[1]);
    expect(
      (await command(run, { ...RESUME, budget: { calls } })).test.problems,
    ).toBeGreaterThanOrEqual(8);
  });

  test('is not touched when the problems are too few', async () => {
    const { verdict, usage, summary } = await openImproving(guessingModel(), chains(12)).improve();
    expect([verdict, usage.calls]).toEqual(['too-few', 0]);
    expect(summary.en).toMatch(/^Too few problems to tell: the truth is known in 12\./);
  });
});

describe('a person', () => {
  const roomy = { evaluator: JUDGE, rewrites: 1, budget: { calls: 2000 } };

  test('adds a prompt after the result, which wins at a stricter level that no fork resets', async () => {
    const { improve, command, workspace } = openImproving(guessingModel(USELESS));
    const { run, test: first } = await improve(roomy);
    const fork = workspace.fork(run, { at: 1 }).id;
    const won = await command(run, { type: 'add', node: 0, text: MENDED }, RESUME);
    expect([first.look, first.confidence, first.verdict]).toEqual([1, 0.95, 'no-better']);
    expect([won.verdict, won.prompt, won.test.look]).toEqual(['better', MENDED, 2]);
    expect(won.test.confidence).toBeCloseTo(1 - 0.1 / 6);
    const again = await command(
      fork,
      { type: 'add', node: 0, text: 'Check every sum twice.' },
      RESUME,
    );
    expect([again.verdict, again.test.look]).toEqual(['better', 3]);
  });

  test('prunes a prompt while it is being graded, and the test is still paid for', async () => {
    const model = guessingModel(USELESS);
    let graded = 0;
    const opened = openImproving((prompt) => {
      if (!isRewriting(prompt) && prompt.includes(USELESS[0]) && ++graded === 20) {
        const { id } = opened.workspace.tree(run).thoughts.at(-1);
        opened.workspace.command(run, { type: 'prune', node: id });
      }
      return model(prompt);
    }, chains(160));
    const { run } = await opened.improve({
      evaluator: JUDGE,
      budget: { calls: 173 },
      paused: true,
    });
    const { verdict, candidates } = await opened.command(run, RESUME);
    expect(verdict).toBe('no-better');
    expect(candidates.find(({ status }) => status === 'pruned').score).toBeNull();
  });

  test('prunes the winner, which is then not the result', async () => {
    const { improve, command } = openImproving(guessingModel());
    const { run, test: result } = await improve(roomy);
    expect((await command(run, { type: 'prune', node: result.node }, RESUME)).judge).toBeNull();
    expect((await command(run, { type: 'restore', node: result.node }, RESUME)).test).toEqual(
      result,
    );
  });

  test('sends the search back to a prompt, which is rewritten once more', async () => {
    const { improve, command, prompts } = openImproving(guessingModel([USELESS[0], MENDED]));
    const { run } = await improve(roomy);
    const { verdict } = await command(run, { type: 'backtrack', node: 0 }, RESUME);
    expect([verdict, prompts.filter(isRewriting).length]).toEqual(['better', 2]);
  });
});

describe('the run', () => {
  test('pays for nothing twice when it is paused again and again', async () => {
    const whole = await openImproving(guessingModel()).improve();
    const model = guessingModel();
    const opened = openImproving((prompt) => {
      if (opened.prompts.length % 17 === 16) opened.workspace.command(found.run, { type: 'pause' });
      return model(prompt);
    });
    let found = await opened.improve({ evaluator: JUDGE, paused: true });
    let pauses = -1;
    for (; found.status !== 'ended'; pauses++) found = await opened.command(found.run, RESUME);
    expect(pauses).toBeGreaterThan(3);
    expect([found.test, found.usage]).toEqual([whole.test, whole.usage]);
    expect(fold(opened.workspace.log(found.run).events).spend.total.calls).toBe(whole.usage.calls);
  });

  test('keeps its result through an export and the deletion of its batch, and then grades no more', async () => {
    const { improve, command, workspace, analysis, batch, prompts } =
      openImproving(guessingModel());
    const { run, judge } = await improve();
    const { body } = await exportRun(workspace.log(run), 'json');
    const { logs } = readImport(new TextEncoder().encode(body as string), 'run.json');
    await analysis.forget(batch, () => new Batches(workspace).delete(batch));
    expect(analysis.improvements.get(workspace.import('run.json', logs).runs[0]).judge).toEqual(
      judge,
    );

    const paid = prompts.length;
    const after = await command(run, { type: 'add', node: 0, text: USELESS[0] }, RESUME);
    expect([after.judge, prompts.length]).toEqual([judge, paid]);
    expect(workspace.get(run).notice).toContain('has been deleted');
  });

  test('is offered nowhere else, and keeps its judge in a fork', async () => {
    const { improve, workspace } = openImproving(guessingModel());
    const { run } = await improve();
    const resolve = (spec: object) => () => resolveSpec(spec, workspace.environment);
    expect(resolve({ task: 'chess', input: '' })).not.toThrow(/improve/);
    expect(resolve({ task: 'improve-judge', input: 'x' })).toThrow(
      /is set up by "thoughtscope improve"/,
    );
    expect(() => workspace.fork(run, { model: 'human' })).toThrow(/keeps it/);
    expect(workspace.fork(run, { proposer: { model: 'human' } }).status).toBe('paused');
  });
});
