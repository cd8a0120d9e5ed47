import { expect, test } from 'vitest';
import { CATALOGUE } from '@/lib/engine';
import { openAnalysis, SCRIPTED } from './testing/open-analysis';

const STEPS: Record<string, string> = {
  '4 7 9 13': '4 + 7 = 11 (left: 9 11 13)\n4 * 7 = 28 (left: 9 13 28)',
  '9 13 28': '13 - 9 = 4 (left: 4 28)',
  '4 28': '28 - 4 = 24 (left: 24)',
  '9 11 13': '11 - 9 = 2 (left: 2 13)',
};

/** Searches 4 7 9 13, whose only viable first move leads to 9 13 28, on scripted replies. */
async function search(spec: object, scores: Record<string, number> = {}, steps = STEPS) {
  const opened = openAnalysis((prompt, { role }) =>
    role === 'evaluator' ? `Score: ${scores[prompt] ?? 50}` : (steps[prompt] ?? ''),
  );
  const { id } = await opened.workspace.run({
    ...{ task: 'game24', input: '4 7 9 13', model: SCRIPTED },
    proposer: { prompt: '{{state}}' },
    evaluator: { kind: 'score', prompt: '{{state}}', samples: 1 },
    ...spec,
  });
  const finding = () => opened.analysis.diagnoseRun(id).finding;
  const command = async (...commands: object[]) => {
    for (const it of commands) {
      opened.workspace.command(id, it);
      await opened.workspace.settled(id);
    }
  };
  return { finding, command };
}

const NARROW = { options: { width: 1 } };
const LOW = { '9 13 28': 0 };
const NO_WAY_ON = { ...STEPS, '9 13 28': '9 + 13 = 22 (left: 22 28)' };

test.each([
  ['a beam', 'evaluator', 1, NARROW, LOW, STEPS],
  ['a beam', 'tie', 1, NARROW, {}, STEPS],
  ['a beam with no evaluator', 'tie', 1, { ...NARROW, evaluator: { kind: 'none' } }, {}, STEPS],
  ['a beam without checks', 'evaluator', 1, { options: { width: 1, checks: false } }, LOW, STEPS],
  ['a beam', 'generator', 2, {}, {}, NO_WAY_ON],
  ['a beam', 'format', 2, {}, {}, { ...STEPS, '9 13 28': 'Let me think.\nThis one is hard.' }],
  ['a beam short of calls', 'budget', 1, { budget: { calls: 2 } }, {}, STEPS],
  ['a beam short of depth', 'budget', 2, { options: { maxDepth: 2 } }, {}, STEPS],
  ['greedy', 'evaluator', 1, { strategy: 'greedy' }, LOW, STEPS],
  ['depth first', 'evaluator', 1, { strategy: 'dfs' }, LOW, STEPS],
  ['depth first', 'generator', 2, { strategy: 'dfs' }, {}, NO_WAY_ON],
  ['backtrack', 'evaluator', 1, { strategy: 'backtrack' }, { '9 13 28': 10 }, STEPS],
  ['best first', 'generator', 2, { strategy: 'best-first' }, LOW, NO_WAY_ON],
  ['best first', 'budget', 1, { strategy: 'best-first', budget: { calls: 4 } }, LOW, STEPS],
  ['MCTS', 'generator', 2, { strategy: 'mcts' }, {}, NO_WAY_ON],
  ['MCTS', 'budget', 1, { strategy: 'mcts', budget: { iterations: 1 } }, LOW, STEPS],
])('%s is lost to %s at depth %i', async (_, cause, depth, spec, scores, steps) => {
  const { finding } = await search(spec, scores, steps);
  expect(finding()).toMatchObject({ is: 'lost', cause, depth });
});

test('a depth-first search is lost where its last viable line ends, not its deepest', async () => {
  const steps = {
    '2 3 4 8': '2 * 3 = 6 (left: 4 6 8)\n4 + 8 = 12 (left: 2 3 12)\n4 - 3 = 1 (left: 1 2 8)',
    '4 6 8': '8 - 4 = 4 (left: 4 6)',
    '1 2 8': '2 * 8 = 16 (left: 1 16)',
  };
  const scores = { '4 6 8': 90, '4 6': 0 };
  const { finding } = await search({ input: '2 3 4 8', strategy: 'dfs' }, scores, steps);
  expect(finding()).toMatchObject({ cause: 'generator', depth: 2 });
});

test('a wrong step that was believed is not viable, whatever state it claims', async () => {
  const steps = { '4 7 9 13': '13 - 9 = 4 (left: 4 6)' };
  const { finding } = await search({ options: { checks: false } }, {}, steps);
  expect(finding()).toMatchObject({ cause: 'generator', depth: 1 });
});

test.each([
  ['pruning', { type: 'prune', node: 2 }],
  ['scoring down', { type: 'rescore', node: 2, score: 0 }],
  ['stopping', { type: 'stop' }],
])('a person loses a run by %s', async (_, edit) => {
  const { finding, command } = await search({ ...NARROW, paused: true }, { '9 13 28': 90 });
  await command({ type: 'step' }, { type: 'step' });
  expect(finding().is).toBe('alive');
  await command(edit, ...(edit.type === 'stop' ? [] : [{ type: 'resume' }]));
  expect(finding()).toMatchObject({ cause: 'user', node: 2 });
});

test('a good thought that is added and taken back is not blamed on the evaluator', async () => {
  const { finding, command } = await search({}, {}, { '4 7 9 13': '4 + 7 = 11 (left: 9 11 13)' });
  await command({ type: 'add', node: 0, text: '4 * 7 = 28' }, { type: 'undo' });
  expect(finding()).toMatchObject({ cause: 'generator', depth: 1 });
});

test('a solved run was not lost, and an unsolvable one had nothing to lose', async () => {
  expect((await search({})).finding().is).toBe('solved');
  expect((await search({ input: '1 1 1 1' })).finding()).toMatchObject({ cause: 'unsolvable' });
});

const GOOD_STEPS = '4 * 7 = 28 (left: 9 13 28)\n13 - 9 = 4 (left: 4 28)\n28 - 4 = 24 (left: 24)';

test.each([
  [
    'generator',
    2,
    'Well now.\nLet me see.\n4 * 7 = 28 (left: 9 13 28)\n9 + 13 = 22 (left: 22 28)\nAnswer: 4 * 7',
  ],
  ['answer', 4, `${GOOD_STEPS}\nAnswer: 28 - 4`],
])('a chain is lost to %s at depth %i', async (cause, depth, reply) => {
  const { workspace, analysis } = openAnalysis(() => reply);
  const run = await workspace.run({
    task: 'game24',
    input: '4 7 9 13',
    strategy: 'cot',
    model: SCRIPTED,
  });
  expect(analysis.diagnoseRun(run.id).finding).toMatchObject({ cause, depth });
});

test('a right answer that is outvoted is lost at the answer', async () => {
  const { workspace, analysis } = openAnalysis((_, { round, offset }, sample) =>
    round + offset + sample === 0
      ? `${GOOD_STEPS}\nAnswer: 4 * 7 - (13 - 9)`
      : 'Answer: 4 + 7 + 13',
  );
  const spec = { task: 'game24', input: '4 7 9 13', strategy: 'self-consistency', model: SCRIPTED };
  const { id, outcome } = await workspace.run(spec);
  expect(outcome).not.toBe('solved');
  expect(analysis.diagnoseRun(id).finding).toMatchObject({ cause: 'answer' });
});

test('every failure of every strategy on the practice model gets a cause', async () => {
  const { workspace, analysis } = openAnalysis();
  const ids = CATALOGUE.strategies
    .map(({ id }) => id)
    .filter((id) => id !== 'got' && id !== 'sequential');
  for (const strategy of ids) {
    const spec = {
      task: 'game24',
      input: '3 3 8 8',
      strategy,
      practice: { mistakes: 4 },
      budget: { calls: 60 },
    };
    const { id, outcome } = await workspace.run(spec);
    expect(analysis.diagnoseRun(id).finding.is, strategy).toBe(
      outcome === 'solved' ? 'solved' : 'lost',
    );
  }
});
