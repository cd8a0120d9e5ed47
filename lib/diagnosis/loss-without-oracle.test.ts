import { expect, test } from 'vitest';
import { examineRun } from './examine';
import { addRollouts, setLabel } from './labels';
import { openAnalysis, SCRIPTED } from './testing/open-analysis';

const QUESTION = 'Ana has 3 bags of 4 plums. How many plums?';
const STEPS: Record<string, string> = { Add: 'Answer: 7', Multiply: 'Answer: 12' };

/** Its first reply offers Add (#1) and Multiply (#2), and only the second leads to the answer. */
async function search(spec: object, scores: Record<string, number> = {}, steps = STEPS) {
  const opened = openAnalysis((prompt, { role }) =>
    role === 'evaluator' ? `Score: ${scores[prompt] ?? 50}` : (steps[prompt] ?? 'Add\nMultiply'),
  );
  const { workspace, runBatch } = opened;
  const { batch, runs } = await runBatch({
    ...{ task: 'question', input: { question: QUESTION, answer: 12 }, model: SCRIPTED },
    proposer: { prompt: '{{step}}' },
    evaluator: { kind: 'score', prompt: '{{step}}', samples: 1 },
    ...spec,
  });
  const [{ id }] = runs;
  const roll = (node: number, right: number) =>
    addRollouts(workspace.store, id, node, { right, total: 8, model: SCRIPTED });
  return { ...opened, batch, id, roll, examined: () => examineRun(workspace, id) };
}

const BIASED = { Add: 90, Multiply: 45 };
const SEARCHES = ['greedy', 'dfs', 'backtrack', 'best-first'];

test.each(SEARCHES)('%s is undiagnosed until a rollout shows what it left', async (strategy) => {
  const { examined, roll, analysis, batch } = await search({ strategy }, BIASED);
  expect(examined().finding).toMatchObject({ is: 'unknown', unsettled: [2, 1] });
  expect(await analysis.diagnose(batch)).toMatchObject({
    ...{ failures: [], undiagnosed: { unknown: 1 }, solveRate: { count: 0, total: 1 } },
    headline: { en: expect.stringContaining('1 of 1 run failed, and the answers alone cannot') },
  });
  roll(2, 3);
  expect(examined().finding).toMatchObject({ cause: 'evaluator', depth: 1, node: 2 });
  expect(examined().finding.why.en).toContain('3 of 8 rollouts ended right');
});

test.each(SEARCHES)('%s lost a tie, when a label shows an equal to be good', async (strategy) => {
  const { examined, workspace, id } = await search({ strategy }, { 'Answer: 7': 60 });
  setLabel(workspace, id, { node: 2, label: 'good' });
  expect(examined().finding).toMatchObject({ cause: 'tie', node: 2 });
  expect(examined().finding.why.en).toContain('A person labelled it good.');
});

test('a viable thought that was cut is no loss while a kept one was viable too', async () => {
  const steps = { Add: 'Guess\nCount', Guess: 'Answer: 7' };
  const { examined, roll } = await search({ strategy: 'greedy' }, BIASED, steps);
  roll(1, 2);
  roll(2, 2);
  expect(examined().finding).toMatchObject({ is: 'unknown', unsettled: [4, 3] });
});

test('the generator is blamed only when all that it proposed is accounted for', async () => {
  const { examined, roll } = await search({ strategy: 'greedy' }, BIASED);
  roll(1, 0);
  expect(examined().finding.is).toBe('unknown');
  roll(2, 0);
  expect(examined().finding).toMatchObject({ cause: 'generator', depth: 1 });
  expect(examined().finding.why.en).toContain('likely, not certain');

  const wide = await search({ strategy: 'beam' }, {}, { ...STEPS, Multiply: 'Answer: 9' });
  expect(wide.examined().finding).toMatchObject({ cause: 'generator' });
  expect(wide.examined().finding.why.en).toContain('Every line proposed was followed');
});

test.each([
  ['evaluator', { 'Answer: 7': 80 }],
  ['tie', {}],
])('a beam that wrote the right answer and took another is lost to %s', async (cause, scores) => {
  const { examined } = await search({ strategy: 'beam' }, scores);
  expect(examined().tree.end?.outcome).toBe('exhausted');
  expect(examined().finding).toMatchObject({ cause, node: 4 });
});

test('a cause that rests on the simulator’s rollouts says so', async () => {
  const { workspace, analysis, batch, id } = await search({ strategy: 'greedy' }, BIASED);
  addRollouts(workspace.store, id, 2, { right: 1, total: 4, model: 'practice' });
  const { simulated, failures } = await analysis.diagnose(batch);
  expect(simulated).toBe(true);
  expect(failures[0].why.en).toMatch(/^A viable thought .* 1 of 4 rollouts on the simulator/);
});

test('a problem whose own rollouts all fail is not thereby unsolvable', async () => {
  const { examined, roll } = await search({ strategy: 'greedy' }, BIASED);
  roll(0, 0);
  expect(examined().finding.is).toBe('unknown');
});

test('a wrong ReAct transcript is undiagnosed', async () => {
  const { analysis, importLog } = openAnalysis();
  const lines = [
    ...['Question: Who wrote it?', 'Thought 1: I should look.', 'Action 1: Search[it]'],
    ...['Observation 1: Bo wrote it.', 'Thought 2: Ana, then.', 'Action 2: Finish[Ana]'],
    'Correct answer: Bo',
  ];
  const { batch } = importLog(new TextEncoder().encode(lines.join('\n')));
  expect(await analysis.diagnose(batch)).toMatchObject({ failures: [], unexplained: 1 });
});

test.each([
  ['evaluator', [7, 12], [0.9, 0.2]],
  ['tie', [7, 12], [0.5, 0.5]],
  ['answer', [7, 7, 12], undefined],
  ['generator', [7, 9], [0.9, 0.2]],
])('samples are lost to %s', async (cause, answers, scores) => {
  const { analysis, importLog } = openAnalysis();
  const completions = answers.map((answer, i) => `Way ${i}.\n\nAnswer: ${answer}`);
  const { batch } = importLog([{ problem: QUESTION, expected: '12', completions, scores }]);
  expect((await analysis.diagnose(batch)).failures).toMatchObject([{ cause }]);
});

test('labelled chains with no key are not failed searches', async () => {
  const { analysis, importLog } = openAnalysis();
  const { batch } = importLog([
    { problem: QUESTION, steps: ['Add them.', 'That makes seven.'], label: 0 },
    { problem: 'And 2 bags?', steps: ['Multiply.', 'Answer: 8'], label: -1 },
  ]);
  const report = await analysis.diagnose(batch);
  expect(report).toMatchObject({ failures: [], unexplained: 0, solveRate: { total: 0 } });
  expect(report.headline.en).toBe('2 labelled solutions, 1 with a wrong step.');
});

test('nor is one whose answer the data set calls wrong blamed on the generator', async () => {
  const { analysis, importLog } = openAnalysis();
  const steps = ['Add them.', 'Answer: 7'];
  const { batch } = importLog([
    { problem: QUESTION, steps, label: 0, final_answer_correct: false },
  ]);
  expect(await analysis.diagnose(batch)).toMatchObject({ failures: [], unexplained: 1 });
});

test('a tree that holds a right answer and names no choice did not fail', async () => {
  const { analysis, importLog } = openAnalysis();
  const children = [{ text: 'Answer: 12' }, { text: 'Answer: 7' }];
  const tree = { text: 'Count the plums.', children };
  const { batch } = importLog([{ question: QUESTION, answer: '12', tree }]);
  const report = await analysis.diagnose(batch);
  expect(report).toMatchObject({ failures: [], solveRate: { total: 0 } });
  expect(report.headline.en).toContain('does not say which answer was chosen');
});

test('a stored search that the key pruned says so, and goes on when forked', async () => {
  const { workspace, id, analysis } = await search({ strategy: 'beam' });
  const log = structuredClone(workspace.log(id));
  const births = log.events.flatMap((event) => (event.type === 'expand' ? event.thoughts : []));
  for (const birth of births.filter(({ final }) => final)) {
    birth.ruling = birth.final?.right ? 'solved' : 'dead-end';
  }
  const batch = workspace.addBatch({ name: 'old', kind: 'run' }).id;
  const old = workspace.add(log, { mode: 'driven', batch });
  expect((await analysis.diagnose(batch)).remarks[0].en).toContain('The answer key told 1 run');
  const fork = workspace.fork(old.id, { at: workspace.tree(id).thoughts[4].bornAt });
  workspace.command(fork.id, { type: 'resume' });
  expect(await workspace.settled(fork.id)).toMatchObject({ outcome: 'solved', usesKey: true });
});

test.each([
  ['beside a thought that was followed', [{ id: 4, parent: 2, text: 'Cafe 1 Ltd', score: 0.8 }]],
  ['on the last level', []],
])('a labelled list blames the score of a good thought left %s', async (_, deeper) => {
  const { analysis, workspace, importLog } = openAnalysis();
  const { batch, runs } = importLog([
    { id: 1, parent: null, text: 'Name the cafe' },
    { id: 2, parent: 1, text: 'Cafe 1', score: 0.9 },
    { id: 3, parent: 1, text: 'Bean There', score: 0.2 },
    ...deeper,
  ]);
  for (const { id, text } of workspace.tree(runs[0]).thoughts.slice(1)) {
    setLabel(workspace, runs[0], { node: id, label: text === 'Bean There' ? 'good' : 'bad' });
  }
  const { failures, headline } = await analysis.diagnose(batch);
  expect(failures).toMatchObject([{ cause: 'evaluator', depth: 1, node: 2 }]);
  expect(headline.en).not.toContain('label some');
});

test('the solve rate is out of the runs that a key or a label has judged', async () => {
  const { analysis, workspace, runBatch } = openAnalysis(() => 'Answer: 12');
  const asked = { task: 'question', input: QUESTION, strategy: 'direct', model: SCRIPTED };
  const starved = { ...asked, strategy: 'beam', budget: { calls: 1 } };
  const keyed = { ...asked, input: { question: QUESTION, answer: 12 } };
  const { batch, runs } = await runBatch(asked, asked, asked, asked, starved, keyed);
  setLabel(workspace, runs[0].id, { node: 1, label: 'good' });
  setLabel(workspace, runs[1].id, { node: 1, label: 'bad' });
  const { solveRate, headline } = await analysis.diagnose(batch);
  expect(solveRate).toMatchObject({ count: 2, total: 3 });
  expect(headline.en).toContain('Left out of the solve rate: 3 runs');
  expect([0, 5].map((i) => analysis.diagnoseRun(runs[i].id).expected)).toEqual([null, '12']);
});
