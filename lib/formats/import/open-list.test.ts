import { expect, it } from 'vitest';
import { open } from '../testing/files';
import { longLog } from '../testing/long-log';
import { LABELLED, SAMPLING } from '../testing/samples';
import { streamImport } from './read-import';

const LOG = longLog(8);
const padded = (rows: object[]) => rows.map((row) => ({ ...row, remark: 'x'.repeat(150_000) }));
const asLines = (rows: object[]) => rows.map((row) => JSON.stringify(row)).join('\n');

it.each([
  ['searches', JSON.stringify(LOG, null, 1)],
  ['searches as JSON Lines, one of them damaged', asLines(LOG.with(5, { idx: 5 }))],
  ['searches that are cut off', JSON.stringify(LOG, null, 1).slice(0, -500)],
  ['samplings, and a search far down', asLines([...padded(Array(5).fill(SAMPLING[0])), LOG[0]])],
  ['labelled steps', asLines(padded([...LABELLED, ...LABELLED, ...LABELLED]))],
])('a long list of %s opens as it does when it is read whole', (_, text) => {
  const { logs, warnings } = open(text);
  // Only UTF-8 is read in pieces.
  const whole = open(Buffer.from(`\uFEFF${text}`, 'utf16le'));
  expect(JSON.stringify(logs)).toBe(JSON.stringify(whole.logs));
  expect(warnings).toEqual(whole.warnings);
});

it('never asks for more than a piece of a long log at a time', () => {
  const bytes = Buffer.from(JSON.stringify(LOG));
  let most = 0;
  const subarray = (from: number, to: number) => {
    most = Math.max(most, to - from);
    return bytes.subarray(from, to);
  };
  expect([...streamImport({ length: bytes.length, subarray }, 'log')]).toHaveLength(8);
  expect(most).toBeLessThan(bytes.length / 2);
});

it('names the place of damage far down a long list', () => {
  const text = asLines(LOG).replace('"idx":6', '"idx" 6');
  expect(() => open(text)).toThrow('damaged at line 7');
});

it.each([
  ['thoughts', '{"id":1,"parent":0}\n', 1_100_000, 'at most 1000000 thoughts'],
  ['searches', '{"steps":[{"new_ys":[]}]}\n', 150_000, 'more than 100000 runs'],
  ['problems', '{"problem":"Why?","completions":["a"]}\n', 150_000, 'more than 100000 runs'],
])('refuses too many %s before it has read them all', (_, line, count, limit) => {
  const bytes = Buffer.from(line.repeat(count));
  let reached = 0;
  const subarray = (from: number, to: number) => bytes.subarray(from, (reached = to));
  expect(() => streamImport({ length: bytes.length, subarray }, 'list').next()).toThrow(limit);
  expect(reached).toBeLessThan(bytes.length);
});

it('refuses too many thoughts in a table, and too many runs under a key', () => {
  const table = `id,parent,text\n${'1,0,a\n'.repeat(1_000_001)}`;
  expect(() => open(table)).toThrow('at most 1000000 thoughts');
  const rows = Array(100_001).fill({ problem: 'Why?', completions: ['a'] });
  expect(() => open(JSON.stringify({ rows }))).toThrow('more than 100000 runs');
});

it('names the limit of a chain that is too deep', () => {
  const chain = Array.from({ length: 100_002 }, (_, id) => ({ id, parent: id - 1 }));
  expect(() => open(JSON.stringify(chain))).toThrow('more than 100000 levels deep');
});
