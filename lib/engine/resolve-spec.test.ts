import { expect, test } from 'vitest';
import { Workspace } from './workspace';

const GAME = { task: 'game24', input: '4 5 6 10', paused: true };

test('a task and an input are enough, and every default is stored', () => {
  const workspace = new Workspace();
  const { spec } = workspace.tree(workspace.create(GAME).id);
  expect(spec).toMatchObject({
    strategy: 'beam',
    model: 'practice',
    options: { width: 5, ties: 'order', maxDepth: 3, checks: true, finish: 'model' },
    evaluator: { kind: 'value', samples: 3 },
    budget: { calls: 2000 },
  });
});

test('backtrack brings its own default evaluator', () => {
  const run = new Workspace().create({ ...GAME, strategy: 'backtrack' });
  expect(run.evaluator).toBe('score');
});

test.each(['none', 'rule', 'oracle', 'human'])('%s passes over a count of samples', (kind) => {
  const workspace = new Workspace();
  const run = workspace.create({ ...GAME, evaluator: { kind, samples: 3 } });
  expect(workspace.tree(run.id).spec.evaluator).toEqual({ kind });
});

test('a run is called simulated only if one of its roles is the practice model', () => {
  const workspace = new Workspace();
  const proposer = { model: 'human' };
  expect(workspace.create({ ...GAME, proposer }).simulated).toBe(true);
  const own = workspace.create({ ...GAME, proposer, evaluator: { kind: 'rule' } });
  expect(own).toMatchObject({ simulated: false, model: 'human' });
});

test.each([
  [{ task: 'chess' }, /^task: "chess" is unknown. Choose from: game24/],
  [{ input: undefined }, /^input: this is required/],
  [{ input: '4 5 six 10' }, /^input: .*six/],
  [{ input: '1'.repeat(200_001) }, /^input: it is longer than 200000/],
  [{ strategy: 'bfs' }, /^strategy: "bfs" is unknown/],
  [{ stratgy: 'dfs' }, /^stratgy: there is no such field. Choose from: task, input/],
  [{ options: { width: 0 } }, /^options.width: .*got 0/],
  [{ options: { width: '5' } }, /^options.width: .*expected a number/],
  [{ options: { widht: 3 } }, /^options.widht: there is no such field.*width/],
  [{ strategy: 'dfs', options: { threshold: 40 } }, /^options.threshold: .*got 40/],
  [{ evaluator: { kind: 'vibes' } }, /^evaluator.kind: "vibes" is unknown/],
  [{ evaluator: { kind: 'rule', scale: 5 } }, /^evaluator.scale: there is no such field.$/],
  [{ evaluator: { samples: 0 } }, /^evaluator.samples: /],
  [{ evaluator: { prompt: 'Rate {{sate}}' } }, /^evaluator.prompt: .*\{\{sate\}\}/],
  [
    { strategy: 'backtrack', backtracker: { prompt: '{{x}}' } },
    /^backtracker.prompt: .*\{\{steps\}\}/,
  ],
  [{ model: 'gpt-4' }, /^model: "gpt-4" is unknown/],
  [{ evaluator: { model: 'tiny' } }, /^evaluator.model: "tiny" is unknown/],
  [{ budget: { calls: -1 } }, /^budget.calls: /],
  [{ concurrency: 0 }, /^concurrency: /],
])('a mistake in a spec is named by its field, and nothing is stored (%#)', (change, message) => {
  const workspace = new Workspace();
  expect(() => workspace.create({ ...GAME, ...change })).toThrow(message);
  expect(workspace.list()).toEqual([]);
});
