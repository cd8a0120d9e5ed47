import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkPins } from './check-pins';
import { setLabel } from './labels';
import { addPin, listPins, pinFile, readPinFile } from './pins';
import { openAnalysis, SCRIPTED } from './testing/open-analysis';

const trial = {
  evaluator: { kind: 'value', prompt: '{{state}}' },
  ...{ model: SCRIPTED, budget: {}, concurrency: 2 },
};

function savedPins() {
  const { workspace, importLog } = openAnalysis();
  const run = importLog().runs[1];
  return JSON.parse(
    JSON.stringify(pinFile([2, 1].map((node) => addPin(workspace, { run, node })))),
  );
}

test.each([
  ['prefers the viable one', (state: string) => (state === '9 13 28' ? 'sure' : 'likely'), 0],
  ['scores them alike', () => 'likely', 2],
  ['cannot be read', () => 'Hmm.', 2],
])('with no run at hand, an evaluator that %s fails as it should', async (_, reply, failed) => {
  const pins = readPinFile(savedPins());
  expect(pins.map((pin) => pin.expect)).toEqual(['kept', 'cut']);
  const check = await checkPins(pins, trial, openAnalysis(reply).workspace.environment);
  expect(check).toMatchObject({ failed, usage: { calls: 2 } });
});

test('a file of another kind, a newer version or with a broken pin is refused by name', async () => {
  const file = savedPins();
  expect(() => readPinFile([])).toThrow(/not a file of pins/);
  expect(() => readPinFile({ ...file, version: 2 })).toThrow(/version 2/);
  const { workspace, prompts } = openAnalysis();
  file.pins[1].rivals = [99];
  await expect(checkPins(readPinFile(file), trial, workspace.environment)).rejects.toThrow(
    /pins\.1/,
  );
  expect(prompts).toEqual([]);
});

test('a line that is not a step cannot be pinned', () => {
  const { workspace, importLog } = openAnalysis();
  expect(() => addPin(workspace, { run: importLog().runs[4], node: 1 })).toThrow(
    /only a legal step/,
  );
});

test('a file of version 1 still opens, and its pins can be checked', async () => {
  const file = JSON.parse(readFileSync(new URL('testing/version-1.json', import.meta.url), 'utf8'));
  const { workspace } = openAnalysis((state) => (state === '9 13 28' ? 'sure' : 'likely'));
  const check = await checkPins(readPinFile(file), trial, workspace.environment);
  expect(check).toMatchObject({ passed: 2, failed: 0 });
});

test('a pin that comes first in its list does not pass by that', async () => {
  const { workspace, importLog } = openAnalysis(() => 'impossible');
  const pin = addPin(workspace, { run: importLog().runs[0], node: 1 });
  expect(pin).toMatchObject({ expect: 'kept', node: pin.rivals[0] });
  const { alike, ...ofVersion1 } = pin;
  const { results } = await checkPins([pin, ofVersion1], trial, workspace.environment);
  expect(results).toMatchObject([{ fault: 'order' }, { fault: 'order' }]);
});

test.each(['beam', 'dfs', 'best-first'])(
  'the oracle passes every pin of %s, however many tie',
  async (strategy) => {
    const { workspace } = openAnalysis();
    const spec = { task: 'game24', input: '2 4 6 8', strategy };
    const { id } = await workspace.run(spec);
    const judged = workspace.tree(id).thoughts.filter((it) => it.judgement && it.depth === 1);
    const pins = judged.map((it) => addPin(workspace, { run: id, node: it.id }));
    expect(new Set(pins.map((pin) => pin.expect)).size).toBe(2);
    const oracle = { ...trial, evaluator: { kind: 'oracle' } };
    expect(await checkPins(pins, oracle, workspace.environment)).toMatchObject({ failed: 0 });
  },
);

const NAMES = [
  { id: 1, parent: null, text: '{"name": "the cafe"}' },
  { id: 2, parent: 1, text: 'Bean There', score: 0.2 },
  { id: 3, parent: 1, text: 'Cafe', score: 0.6 },
  { id: 4, parent: 2, text: 'Bean There, Done That', score: 0.6 },
];
const scoring = { ...trial, evaluator: { kind: 'score', prompt: '{{step}}' } };

test('a pin follows a later label, unless it was told what to expect', () => {
  const { workspace, importLog } = openAnalysis();
  const [run] = importLog(NAMES).runs;
  addPin(workspace, { run, node: 1 });
  addPin(workspace, { run, node: 2, expect: 'kept' });
  const expected = () => listPins(workspace).map((pin) => pin.expect);
  for (const node of [1, 2]) setLabel(workspace, run, { node, label: 'bad' });
  expect(expected()).toEqual(['cut', 'kept']);
  setLabel(workspace, run, { node: 1, label: null });
  expect(expected()).toEqual(['kept', 'kept']);
});

test('with no cut a pin must beat its siblings on any scale, and an only child shows its line', async () => {
  const { workspace, importLog } = openAnalysis((text) => `Score: ${text === 'Cafe' ? 10 : 30}`);
  const [run] = importLog(NAMES).runs;
  const pins = [1, 3].map((node) => addPin(workspace, { run, node }));
  const saved = readPinFile(JSON.parse(JSON.stringify(pinFile(pins))));
  expect((await checkPins(saved, scoring, workspace.environment)).results).toMatchObject([
    { passed: true, score: 0.3, demand: { en: 'Must be the best of 2' } },
    { passed: false, score: 0.3, demand: { en: 'Must score at least 0.50' } },
  ]);
});

test('a pin does not pass because its rivals could not be read', async () => {
  const { workspace, importLog } = openAnalysis((text) => (text === 'Cafe' ? 'Hmm.' : 'Score: 5'));
  const pin = addPin(workspace, { run: importLog(NAMES).runs[0], node: 1 });
  const { results } = await checkPins([pin], scoring, workspace.environment);
  expect(results).toMatchObject([{ passed: false, fault: 'unreadable' }]);
});

test('a prompt that never shows the thought is refused before any call', async () => {
  const { workspace, prompts } = openAnalysis();
  const blind = { ...trial, evaluator: { kind: 'value', prompt: 'Rate {{input}}' } };
  const check = checkPins(readPinFile(savedPins()), blind, workspace.environment);
  await expect(check).rejects.toThrow(/never shows the thought/);
  expect(prompts).toEqual([]);
});
