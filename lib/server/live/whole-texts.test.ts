import { expect, it } from 'vitest';
import { WholeTexts } from './whole-texts';

/** Gives a function that offers a text at a time, and says how long the one to be shown is. */
function showing() {
  const texts = new WholeTexts();
  let call;
  return (length, time) => {
    if (call?.text.length !== length) call = { key: 'a', text: 'x'.repeat(length) };
    return texts.choose(new Map([['a', call]]), time).get('a').text.length;
  };
}

it.each([25, 1000])('repeats little of a text that grows every %i ms', (everyMs) => {
  const show = showing();
  const sent = new Set();
  for (let length = 100; length <= 300_000; length += 100) {
    for (const part of [0, 0.5]) sent.add(show(length, (length / 100 + part) * everyMs));
  }
  expect([...sent].slice(0, 3)).toEqual([100, 200, 300]);
  expect(Math.max(...sent)).toBeGreaterThan(100_000);
  expect([...sent].reduce((a, b) => a + b)).toBeLessThan(1.5 * 300_000 + 48_000);
});

it('shows a text that has stopped growing, and one that starts again', () => {
  const show = showing();
  expect([show(50_000, 0), show(50_001, 1), show(50_002, 2)]).toEqual([50_000, 50_000, 50_000]);
  expect([show(50_002, 1000), show(0, 1001), show(4, 1002)]).toEqual([50_002, 0, 4]);
});
