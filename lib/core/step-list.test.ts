import fc from 'fast-check';
import { expect, it } from 'vitest';
import { changedState, stateChange, stateWith, stepReducer, withStep } from './step-list';

const steps = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 5 });
const listed = (given, rest) => stateWith(given.reduce(withStep, null), rest);

it('gets any state back from its change, whether the other is a list or was stored whole', () => {
  const rest = fc.constantFrom({}, { answer: '6' });
  fc.assert(
    fc.property(steps, steps, rest, (from, to, fields) => {
      const change = stateChange(listed(to, fields), () => listed(from), 'a');
      expect(stateChange(listed(to, fields), () => ({ steps: from }), 'a')).toEqual(change);
      const state = changedState({ steps: from }, JSON.parse(JSON.stringify(change)), 'a');
      expect(JSON.stringify(state)).toBe(JSON.stringify({ steps: to, ...fields }));
    }),
    { seed: 1 },
  );
});

it('leaves a task’s own kind of state as it is', () => {
  expect(stateChange({ steps: ['a'] }, () => undefined, 'a')).toBeUndefined();
});

it('reduces each step of a long chain once', () => {
  let calls = 0;
  const count = stepReducer((soFar) => (calls++, soFar + 1), 0);
  let list = null;
  for (let i = 1; i <= 2000; i++) expect(count(stateWith((list = withStep(list, 'a'))))).toBe(i);
  expect(calls).toBe(2000);
});
