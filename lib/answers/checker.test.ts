import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { answerKey, checkAnswer } from '.';
import * as inBrowser from './maths/load-later';
import { gsm8kSolutions } from './testing/public-answers';

const DATA = process.env.THOUGHTSCOPE_PUBLIC_DATA;
const seeded = { seed: 7, numRuns: 100 };

/** A line is a label, the expected answer, the given one, and perhaps the question. */
const HARD_PAIRS = readFileSync(new URL('testing/hard-pairs.txt', import.meta.url), 'utf8');
const ALLOWED = {
  S: ['same'],
  D: ['different'],
  N: ['different', 'unknown'],
  U: ['same', 'unknown'],
};

describe('the answer checker', () => {
  it.each([
    ['20%', '20', /percentage too, which was assumed/],
    ['20', '20 percent', /percentage too, which was assumed/],
    ['3rd', '3', /place in an order too, which was assumed/],
    ['12 cm', '12', /unit, which was assumed/],
    ['20%', '0.2', /^Compared as/],
    ['3rd', 'third', /^(?!.*assumed)/],
  ])('says what it assumed in taking %s for %s', (given, expected, how) => {
    const check = checkAnswer(given, expected);
    expect([check.verdict, check.how.en]).toEqual(['same', expect.stringMatching(how)]);
  });

  it('gives each hard, model-labelled pair a verdict that its label allows', () => {
    const missed = HARD_PAIRS.trim()
      .split('\n')
      .filter((line) => {
        const [label, expected, given, question] = line.replaceAll('⏎', '\n').split(' ¦ ');
        return !ALLOWED[label].includes(checkAnswer(given, expected, { question }).verdict);
      });
    expect(missed).toEqual([]);
  });

  it.each(['9^9^9^9', '1000000!', '1e999999999', '\\sin(10^{999})', '2^{2^{30}}', '1/0'])(
    'cannot tell %s, and does not try',
    (given) => {
      expect(checkAnswer(given, '5')).toMatchObject({
        verdict: 'unknown',
        how: { en: expect.stringContaining('time limit') },
      });
    },
  );

  it('stops at its limit when each part is small and there are many', () => {
    const list = (from: number) => Array.from({ length: 40 }, (_, i) => `\\ln(${from + i})`).join();
    expect(checkAnswer(list(2), list(100)).verdict).toBe('unknown');
    expect(checkAnswer('\\ln 4', '2\\ln 2').verdict).toBe('same');
  });

  it('never takes one number for another, however each is dressed', () => {
    const dress = fc.constantFrom('#', '$#', '\\boxed{#}', 'It is #.', '# cm', '答案是#', 'x = #');
    const pair = fc.uniqueArray(fc.integer({ min: -999, max: 99_999 }), { minLength: 2 });
    fc.assert(
      fc.property(pair, dress, ([a, b], form) => {
        const given = form.replace('#', () => String(a));
        expect(checkAnswer(given, String(a)).verdict).toBe('same');
        expect(checkAnswer(given, String(b)).verdict).not.toBe('same');
      }),
      seeded,
    );
  });

  it('has a verdict and a sentence in both languages for any text', () => {
    const pieces = HARD_PAIRS.split(/\s+/);
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((it) => it.join(' '));
    fc.assert(
      fc.property(text, text, (given, expected) => {
        expect(checkAnswer(given, expected).how.zh).toMatch(/\p{sc=Han}/u);
        expect(answerKey(given)).toBeTypeOf('string');
      }),
      { ...seeded, numRuns: 300 },
    );
  });

  it('has its library in a browser only once that is asked for', async () => {
    expect(inBrowser.loadedMaths()).toBeUndefined();
    await inBrowser.loadMaths();
    expect(inBrowser.loadedMaths()).toHaveProperty('agree');
  });
});

describe.skipIf(!DATA)('GSM8K, found through THOUGHTSCOPE_PUBLIC_DATA', () => {
  it('gets the published verdict on every solution but one that is cut off', () => {
    const tally: Record<string, number> = {};
    for (const { given, expected, question, correct } of gsm8kSolutions(DATA!)) {
      const key = `${correct} ${checkAnswer(given, expected, { question }).verdict}`;
      tally[key] = (tally[key] ?? 0) + 1;
    }
    expect(tally).toEqual({ 'true same': 2001, 'false different': 3274, 'false unknown': 1 });
  });
});
