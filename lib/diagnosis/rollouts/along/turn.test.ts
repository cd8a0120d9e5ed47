import { expect, test } from 'vitest';
import { seededRandom } from '@/lib/core';
import { chanceOfRise } from './noise';
import { mostPlaces, nextPlace } from './order';
import { changeIn, type Counted } from './turn';

const SENTENCES = 200;
/** `THOUGHTSCOPE_TURN_ROUNDS=2000` prints the figures that docs/measurements/accuracy.md gives. */
const ROUNDS = Number(process.env.THOUGHTSCOPE_TURN_ROUNDS ?? 200);

/** A whole job on a trace that ended wrong, whose true chance at each place is known. */
function measure(chanceAt: (place: number) => number, seed: number, samples: number) {
  const random = seededRandom(seed);
  const counts = new Map<number, Counted>();
  const points = () => [...counts.values()].sort((a, b) => a.place - b.place);
  const asked: number[] = [];
  while (asked.length < mostPlaces(SENTENCES)) {
    const place = nextPlace(SENTENCES, points(), asked, ['lost']);
    if (place === undefined) break;
    asked.push(place);
    const count = counts.get(place) ?? { place, right: 0, total: 0, unchecked: 0 };
    for (let i = 0; i < samples; i++) count.right += Number(random() < chanceAt(place));
    counts.set(place, { ...count, total: count.total + samples });
  }
  return { change: changeIn(points(), ['lost']), calls: asked.length };
}

function shares(name: string, chanceAt: (place: number) => number, samples = 8) {
  const jobs = Array.from({ length: ROUNDS }, (_, seed) => measure(chanceAt, seed, samples));
  const share = (holds: (first: number, last: number) => boolean) =>
    jobs.filter(({ change }) => change && holds(change.first, change.last)).length / ROUNDS;
  const found = {
    any: share(() => true),
    sentence: share((first, last) => first === 83 && last === 83),
    otherSentence: share((first, last) => first === last && first !== 83),
    stretch: share((first, last) => first < last && first <= 83 && last >= 83),
    calls: jobs.reduce((sum, { calls }) => sum + calls, 0) / ROUNDS,
  };
  if (process.env.THOUGHTSCOPE_TURN_ROUNDS) console.log(name, samples, JSON.stringify(found));
  return found;
}

const step = (before: number, after: number) => (place: number) => (place < 83 ? before : after);

test.each([8, 32])('with %i rollouts at each place, a flat curve seldom has a turn', (samples) => {
  expect(shares('flat', () => 0.5, samples).any).toBeLessThanOrEqual(0.05);
});

test('a large fall is put at its sentence, for a small part of asking at every one', () => {
  const { sentence, calls } = shares('0.9 to 0.1', step(0.9, 0.1));
  expect(sentence).toBeGreaterThan(0.95);
  expect(calls).toBeLessThan(16);
});

test('a smaller fall gets its sentence or a stretch that holds it, and more rollouts narrow that', () => {
  const [few, many] = [8, 32].map((samples) => shares('0.8 to 0.3', step(0.8, 0.3), samples));
  expect(few.sentence + few.stretch).toBeGreaterThan(0.9);
  expect(many.sentence).toBeGreaterThan(0.95);
  expect(shares('0.7 to 0.5', step(0.7, 0.5)).otherSentence).toBeLessThan(0.05);
});

test('a steady slope is not blamed on one sentence', () => {
  const found = shares('slope', (place) => 0.9 - (0.8 * place) / SENTENCES);
  expect(found.any).toBeGreaterThan(0.9);
  expect(found.sentence + found.otherSentence).toBeLessThan(0.05);
});

test('a fall that cut-off rollouts could explain is not believed', () => {
  const after = { place: 4, right: 0, total: 6, unchecked: 0 };
  const before = { place: 3, right: 16, total: 16, unchecked: 0 };
  expect(changeIn([before, after], ['lost'])).toMatchObject({
    first: 4,
    last: 4,
    before: 1,
    after: 0,
  });
  expect(changeIn([before, { ...after, unchecked: 26 }], ['lost'])).toBeNull();
  expect(changeIn([before, after], ['won'])).toBeNull();
});

test('the exact test agrees with Fisher’s tea tasting', () => {
  // Three cups of four have a chance of 16/70, and all four of 1/70.
  expect(chanceOfRise({ hits: 1, total: 4 }, { hits: 3, total: 4 })).toBeCloseTo(
    (16 / 2 + 1) / 70,
    2,
  );
});
