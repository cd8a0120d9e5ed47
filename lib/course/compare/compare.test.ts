import { expect, test } from 'vitest';
import { fold } from '@/lib/core';
import { groupedRate, rate } from '@/lib/diagnosis';
import { CATALOGUE, Workspace } from '@/lib/engine';
import {
  budgetsFor,
  callsByEvent,
  comparisonInLink,
  FIRST_COMPARISON,
  momentAt,
  sideNames,
  comparisonPlan,
  queryOf,
  questionOf,
  reachOf,
  readProblems,
  sideResults,
  solvedWithin,
  writeProblems,
} from '.';

const trial = (arm, input, calls, outcome = 'solved') => ({
  ...{ arm, input, seed: 1 },
  run: { status: 'ended', outcome, cost: null, usage: { calls, inputTokens: null } },
});

test('a comparison survives its address', () => {
  const sides = [{ strategy: 'beam', options: { width: 2 } }, { model: 'openai/a&b' }];
  const comparison = { ...FIRST_COMPARISON, view: 'many', problems: '1 2\n3 4', seeds: 3, sides };
  expect(comparisonInLink(queryOf(comparison, 'zh'))).toEqual({ ...comparison, language: 'zh' });
});

test.each(['task=question&view=many', 'task=question&view=many&language=zh', 'input=4 7 9 13'])(
  'the link %s plans the same runs in an English and a Chinese browser',
  (query) => {
    const comparison = comparisonInLink(new URLSearchParams(query));
    expect(comparisonPlan(comparison, 'zh', false)).toEqual(
      comparisonPlan(comparison, 'en', false),
    );
  },
);

test('a result is out of date after a change that decides it, and after no other', () => {
  const differs = (changes, language = 'en') =>
    questionOf({ ...FIRST_COMPARISON, ...changes }, language) !==
    questionOf(FIRST_COMPARISON, 'en');
  const sides = FIRST_COMPARISON.sides.map((side) => ({ options: {}, model: 'practice', ...side }));
  expect([differs({ input: '1 2' }), differs({ calls: 5 }), differs({}, 'zh')]).not.toContain(
    false,
  );
  expect([differs({ problems: '1 2' }), differs({ seeds: 9 }), differs({ sides })]).not.toContain(
    true,
  );
});

test.each([
  ['a={}', /needs two sides/],
  ['a={}&b={"strategy":"got"}', /^b: strategy: "got" is unknown/],
  ['a={&b={}', /^a: it is not JSON/],
  ['seeds=many', /^seeds: /],
])('the link %s says what is wrong', (query, error) => {
  expect(() => comparisonInLink(new URLSearchParams(query))).toThrow(error);
});

test.each(CATALOGUE.tasks.map(({ id }) => id))('%s has a set that can be compared', (task) => {
  const comparison = comparisonInLink(new URLSearchParams({ task, view: 'many' }));
  const sides = comparison.sides.map((side) => ({ ...side, model: 'openai/any' }));
  const { inputs, entrants } = comparisonPlan({ ...comparison, sides }, 'en', true);
  expect(entrants.length).toBeGreaterThan(1);
  expect(readProblems(writeProblems(inputs))).toEqual(inputs.map((input) => input.trim()));
});

test('a problem that cannot be read is named', () => {
  const comparison = { ...FIRST_COMPARISON, view: 'many', problems: '4 5 6 10\nfour five' };
  expect(() => comparisonPlan(comparison, 'en', true)).toThrow(/^problems: “four five”: /);
});

test('a side is named by what sets it apart', () => {
  const sides = [1, 5].map((width) => ({ strategy: 'beam', options: { width }, seed: 7 }));
  const names = sideNames({ ...FIRST_COMPARISON, sides }).map(({ en }) => en.split(' · ')[1]);
  expect(names).toEqual(['width 1', 'width 5']);
});

test('the shared timeline shows the last moment that its calls pay for', async () => {
  const workspace = new Workspace();
  const run = await workspace.run({ task: 'game24', input: '4 6 12 12', strategy: 'mcts' });
  const { events } = workspace.log(run.id);
  const spentAt = (seq) => fold(events.slice(0, seq)).spend.total.calls;
  for (let calls = 0; calls < run.usage.calls; calls++) {
    const moment = momentAt(callsByEvent(events), calls);
    expect(spentAt(moment)).toBeLessThanOrEqual(calls);
    expect(spentAt(moment + 1)).toBeGreaterThan(calls);
  }
});

test('the timeline waits for a side that is still at work, and for no other', () => {
  const ended = [1, 40].map((spent) => ({ spent, atWork: false }));
  expect(reachOf(ended)).toBe(40);
  expect(reachOf([...ended, { spent: 7, atWork: true }])).toBe(7);
});

test('only problems that every side finished count', () => {
  const trials = [
    trial(0, 'a', 1),
    trial(0, 'b', 1),
    trial(1, 'a', 9),
    trial(1, 'b', 2, 'stopped'),
  ];
  const results = sideResults({ entrants: [{}, {}] }, trials);
  expect(results).toEqual([[trials[0]], [trials[2]]]);
});

test('a run counts within a budget only if it was solved by then', () => {
  const own = [trial(0, 'a', 3), trial(0, 'b', 20), trial(0, 'c', 4, 'answered')];
  const budgets = budgetsFor(own, 'calls');
  expect(budgets).toEqual([5, 10, 20]);
  expect(budgets.map((budget) => solvedWithin(own, 'calls', budget).count)).toEqual([1, 1, 2]);
});

test('seeds that only repeat each other do not narrow the interval', () => {
  const groups = Array.from({ length: 10 }, (_, index) => Array(50).fill(index < 5));
  const { low, high } = rate(5, 10);
  expect(groupedRate(groups)).toEqual({ count: 250, total: 500, value: 0.5, low, high });
});

test.each(['en', 'zh'])('the first comparison tells its sides apart in %s', async (language) => {
  const { entrants, inputs } = comparisonPlan(FIRST_COMPARISON, language, false);
  const runs = entrants.map(({ method }) => new Workspace().run({ ...method, input: inputs[0] }));
  const outcomes = (await Promise.all(runs)).map(({ outcome }) => outcome);
  expect(outcomes).toEqual(['exhausted', 'exhausted', 'solved', 'solved']);
});
