import { expect, test } from 'vitest';
import { choose } from '@/lib/core';
import { FIRST_COMPARISON, sidesFor } from '@/lib/course/compare';
import { CATALOGUE } from '@/lib/engine';
import { COMPARISON_FORM } from './comparison-draft';
import { foldedSettings } from './folded-settings';
import { switchSetup } from './set-aside';
import { defaultSetup, firstSetup, formOutline, withStrategy } from './setup';

const taskOf = (id) => choose(CATALOGUE.tasks, id, 'task');
const task = (id) => () => firstSetup(taskOf(id), 'en');
const strategy = (id) => (setup) => withStrategy(setup, id);
const set = (changes) => (form) => ({ ...form, ...changes });

/** Makes each change as the form would, with a reload after it. */
function after(changes, first = defaultSetup(), change = switchSetup) {
  let state = { form: first, aside: {} };
  for (const make of changes)
    state = JSON.parse(JSON.stringify(change(state.form, make(state.form), state.aside)));
  return state;
}

const proposer = { prompt: 'Mine: {{state}}' };

test('each task keeps its own problem and prompts, and all share the model and its cap', () => {
  const paid = { model: 'openai/x', budget: { cost: 0.2 } };
  const typed = [set({ input: '1 2', proposer }), task('custom'), set({ input: '我的', ...paid })];
  const back = after([...typed, task('game24')]).form;
  expect(back).toEqual({ task: 'game24', input: '1 2', proposer, ...paid });
  const again = after([...typed, task('game24'), task('custom')]).form;
  expect(again).toEqual({ task: 'custom', input: '我的', ...paid });
});

test('each strategy is as it was left, and a new one takes on only a prompt that it shares', () => {
  const typed = [set({ proposer, options: { width: 2, checks: false } })];
  expect(after([...typed, strategy('cot')]).form.proposer).toBeUndefined();
  expect(after([...typed, strategy('dfs')]).form.proposer).toEqual(proposer);
  const other = set({ proposer: { prompt: 'Other' }, options: { checks: true } });
  expect(after([...typed, strategy('dfs'), other, strategy('beam')]).form).toMatchObject({
    proposer,
    options: { width: 2, checks: true },
  });
});

test('each kind of evaluator keeps its own prompt', () => {
  const kind = (id) => set({ evaluator: { kind: id } });
  const typed = [set({ evaluator: { prompt: 'Judge', samples: 2 } }), kind('rule')];
  expect(after(typed).form.evaluator).toEqual({ kind: 'rule' });
  const { evaluator } = after([...typed, kind('value')]).form;
  expect(evaluator).toEqual({ kind: 'value', prompt: 'Judge', samples: 2 });
});

test('writing over a typed problem is noticed, and editing it is not', () => {
  const example = task('custom');
  const typed = set({ input: 'A long problem of my own. '.repeat(3) });
  expect(after([example, typed, example]).overwrote).toBe(true);
  const edited = (setup) => ({ ...setup, input: `So: ${setup.input}` });
  expect(after([example, typed, edited]).overwrote).toBe(false);
  expect(after([example, typed]).overwrote).toBe(false);
});

test('a comparison keeps each task’s problems and each side’s prompts, and the caps', () => {
  const side = (make) => (form) => ({ ...form, sides: form.sides.with(2, make(form.sides[2])) });
  const toTask = (id) => (form) => ({
    ...{ ...form, task: id, problems: undefined },
    sides: sidesFor(taskOf(id), form.sides),
  });
  const run = (changes) => after(changes, FIRST_COMPARISON, COMPARISON_FORM.change).form;
  const budget = { cost: 0.2 };
  const typed = [set({ problems: '1 2' }), side(set({ proposer, budget }))];
  expect(run([...typed, toTask('river')]).sides).toContainEqual({ strategy: 'beam', budget });
  const tour = [side(strategy('cot')), toTask('river'), toTask('game24'), side(strategy('beam'))];
  const back = run([...typed, ...tour]);
  expect([back.problems, back.sides[2].proposer]).toEqual(['1 2', proposer]);
});

test('whatever the folded options change is named, and a default is not', () => {
  const named = (changes) => {
    const setup = { ...defaultSetup(), ...changes };
    return foldedSettings(setup, formOutline(setup, 'en')).map(({ en }) => en);
  };
  expect(named({ seed: 1, language: 'en', evaluator: { kind: 'value' } })).toEqual([]);
  const evaluator = { model: 'openai/x' };
  expect(named({ proposer, evaluator, options: { width: 2 }, budget: { cost: 0.2 } })).toEqual([
    'Proposer: your own prompt',
    'Evaluator: openai/x',
    'Width 2',
    'Spending cap 0.2',
  ]);
});
