import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isInputError, runEventSchema } from '@/lib/core';
import { writeExport } from '..';
import { bytesOf, listed, open } from '../testing/files';
import { eventfulLog } from '../testing/logs';
import { PLAIN_CSV, PLAIN_ROWS, SAMPLES, SOLVED_SEARCH } from '../testing/samples';

test('an unknown file says what was expected', () => {
  for (const content of ['name,age\nAda,36', { some: 'object' }, [], [1, 2]]) {
    expect(() => open(content)).toThrow(/Expected.*Tree of Thoughts.*\{id, parent, text, score\}/);
  }
  expect(() => open(' \n')).toThrow('The file is empty.');
});

test('a log that is cut off opens its whole runs, with a warning', () => {
  const text = JSON.stringify([SOLVED_SEARCH, SOLVED_SEARCH, SOLVED_SEARCH], null, 1);
  const { logs, warnings } = open(text.slice(0, -400));
  expect(logs).toHaveLength(2);
  expect(warnings[0]).toMatch(/cut off: it ends at line \d+.*opened: 2/);
});

test('no cut of a JSON file opens in silence, and a single tree never opens in part', () => {
  const search = JSON.stringify([SOLVED_SEARCH, SOLVED_SEARCH]);
  for (let length = 1; length < search.length; length += 41) {
    const result = attempt(search.slice(0, length));
    if (result) expect(result.warnings[0]).toContain('cut off');
  }
  const tree = JSON.stringify(PLAIN_ROWS);
  for (let length = 1; length < tree.length; length++) {
    expect(() => open(tree.slice(0, length))).toThrow('cut off');
  }
});

describe('a file that is damaged at random opens as a valid log, or is refused in plain words', async () => {
  const own = JSON.parse((await writeExport(eventfulLog(), 'json')).body);
  const files = [...Object.values(SAMPLES), own];
  const numRuns = Number(process.env.FUZZ_RUNS ?? 400);

  async function check(content) {
    for (const log of attempt(content)?.logs ?? []) {
      for (const event of log.events) runEventSchema.parse(event);
      await writeExport(log, 'svg');
    }
  }

  test('in its bytes', async () => {
    const noise = fc.oneof(
      fc.uint8Array({ maxLength: 3 }),
      fc.constantFrom(...'[]{}",:\n\\/-9', '', '1e999').map(bytesOf),
    );
    const edit = fc.tuple(fc.nat(), fc.nat(12), noise);
    const texts = [...files, PLAIN_CSV].map(bytesOf);
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...texts), fc.array(edit, { maxLength: 3 }), (file, edits) =>
        check(edits.reduce(splice, file)),
      ),
      { seed: 3, numRuns },
    );
  });

  test('in its values', async () => {
    const odd = fc.constantFrom(undefined, null, -1, 0, 1, 3, 1e308, '', '__proto__', [], [[]], {});
    const edit = fc.tuple(fc.nat(), fc.oneof(odd, fc.jsonValue({ maxDepth: 1 })));
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...files), fc.array(edit, { maxLength: 3 }), (file, edits) =>
        check(edits.reduce(replaceValue, file)),
      ),
      { seed: 4, numRuns },
    );
  });
});

test('states of any type are all drawn', () => {
  const rows = [[1, 2], 'x', null].map((text, id) => ({ id, parent: id ? 0 : null, text }));
  expect(listed(open(rows).tree)).toEqual(['0: [1,2]', '1 < 0: x', '2 < 0: null']);
});

function attempt(content) {
  try {
    return open(content);
  } catch (error) {
    if (!isInputError(error)) throw error;
    expect(error.phrase.zh).toBeTruthy();
  }
}

function splice(bytes, [place, length, inserted]) {
  const at = place % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + length)]);
}

function replaceValue(file, [place, value]) {
  const copy = structuredClone(file);
  const holders = [copy];
  const slots = [];
  for (const holder of holders) {
    if (typeof holder !== 'object' || holder === null) continue;
    slots.push(...Object.keys(holder).map((key) => [holder, key]));
    holders.push(...Object.values(holder));
  }
  const [holder, key] = slots[place % slots.length] ?? [{}, ''];
  holder[key] = value;
  return copy;
}
