import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Lockstep } from './lockstep';

test('writers go on together, in their own order, and none waits for one that has left', async () => {
  const rhythm = new Lockstep();
  const went = [];
  const beat = (place) => void rhythm.beat(place).then(() => went.push(place));
  await rhythm.beat(2);
  beat(0);
  await turn().then(() => turn());
  expect(went).toEqual([]);
  beat(2);
  await turn().then(() => turn());
  expect(went).toEqual([0, 2]);
  beat(2);
  rhythm.leave(0);
  await turn().then(() => turn());
  expect(went).toEqual([0, 2, 2]);
});
