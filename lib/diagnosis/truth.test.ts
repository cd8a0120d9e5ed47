import { expect, test } from 'vitest';
import { exportRun } from '@/lib/formats/node';
import { examineRun } from './examine';
import { addRollouts, rolloutsOf, setLabel } from './labels';
import { openAnalysis, SCRIPTED } from './testing/open-analysis';

const QUESTION = { question: 'Ana has 3 bags of 4 plums. How many plums?', answer: 12 };

async function chain(reply: string) {
  const opened = openAnalysis(() => reply);
  const { workspace } = opened;
  const spec = { task: 'question', input: QUESTION, strategy: 'cot', model: SCRIPTED };
  const { id } = await workspace.run(spec);
  const roll = (node: number, right: number, total: number, model = SCRIPTED) =>
    addRollouts(workspace.store, id, node, { right, total, model });
  return { ...opened, id, roll, examined: () => examineRun(workspace, id) };
}

const WRONG = 'There are three bags.\nAdd the four plums.\nThat makes seven.\nAnswer: 7';

test('a right answer makes its ancestors viable, even one with a wrong sum', async () => {
  const { examined } = await chain('Plums: 3 × 4 = 13\nNo, it is twelve.\nAnswer: 12');
  expect(examined().viability).toEqual(['viable', 'viable', 'viable', 'viable']);
  expect(examined().truths[1]).toEqual({
    viable: { value: true, source: 'outcome', via: 3 },
    correct: { value: false, source: 'rule' },
  });
});

test('neither a wrong answer nor a wrong sum makes a step dead', async () => {
  const { examined } = await chain('There are three bags.\nPlums: 3 × 4 = 13\nAnswer: 13');
  expect(examined().viability).toEqual(['viable', 'unknown', 'unknown', 'dead']);
  expect(examined().finding.is).toBe('unknown');
  expect(examined().finding.why.en).toContain('known to be incorrect is “Plums: 3 × 4 = 13”');
});

test('one right rollout proves a thought and its ancestors viable, and none leaves a doubt', async () => {
  const { examined, roll } = await chain(WRONG);
  roll(2, 1, 8);
  roll(3, 0, 8);
  const [, above, proved, doubted] = examined().truths.map(({ viable }) => viable);
  expect(above).toMatchObject({ value: true, source: 'rollouts', via: 2 });
  expect(proved).toMatchObject({ value: true, source: 'rollouts', rate: { count: 1, total: 8 } });
  expect(doubted).toMatchObject({ value: false, rate: { low: 0, high: expect.closeTo(0.324, 3) } });
  expect(examined().finding).toMatchObject({ cause: 'generator', depth: 3, node: 3 });
  expect(examined().finding.why.en).toMatch(/likely, not certain.*0 of 8 rollouts.*32%/);
});

test('a label yields to a right rollout, and overrules wrong ones', async () => {
  const { workspace, id, examined, roll } = await chain(WRONG);
  roll(1, 2, 4);
  roll(2, 0, 4);
  setLabel(workspace, id, { node: 1, label: 'bad' });
  setLabel(workspace, id, { node: 2, label: 'good' });
  expect(examined().truths.slice(1, 3)).toMatchObject([
    { viable: { value: true, source: 'rollouts' } },
    { viable: { value: true, source: 'person' } },
  ]);
});

test('an incorrect step, by a person or by a data set, says nothing on viability', async () => {
  const { workspace, id, examined, importLog } = await chain(WRONG);
  setLabel(workspace, id, { node: 2, label: 'bad', about: 'correct' });
  const [listed] = importLog([{ problem: 'Why?', steps: ['So.', 'Thus.'], label: 1 }]).runs;
  expect([examined().truths[2], examineRun(workspace, listed).truths[2]]).toEqual([
    { viable: null, correct: { value: false, source: 'person' } },
    { viable: null, correct: { value: false, source: 'dataset' } },
  ]);
});

test('rollouts add up, but the simulator’s never join a real model’s', async () => {
  const { workspace, id, roll } = await chain(WRONG);
  roll(1, 4, 4, 'practice');
  roll(1, 0, 4);
  roll(1, 1, 4);
  roll(1, 4, 4, 'practice');
  expect(rolloutsOf(workspace.store, id)).toEqual({ 1: { right: 1, total: 8, model: SCRIPTED } });
});

test('labels and rollouts go through an export, so the run is diagnosed alike elsewhere', async () => {
  const { workspace, analysis, id, roll } = await chain(WRONG);
  setLabel(workspace, id, { node: 1, label: 'good' });
  setLabel(workspace, id, { node: 3, label: 'bad', about: 'correct' });
  roll(2, 0, 6);
  const { body } = await exportRun(workspace.log(id), 'json');
  const file = JSON.parse(String(body));
  const elsewhere = openAnalysis();
  const [copy] = elsewhere.importLog(file).runs;
  expect(analysis.diagnoseRun(id).finding).toMatchObject({ cause: 'generator', depth: 2 });
  expect(elsewhere.analysis.diagnoseRun(copy)).toEqual(analysis.diagnoseRun(id));
  expect((await exportRun(elsewhere.workspace.log(copy), 'json')).body).toBe(body);

  expect(workspace.log(id, 1).annotations).toBeUndefined();
  const stray = { ...file, annotations: { labels: { 9: 'good' } } };
  expect(() => elsewhere.importLog(stray)).toThrow('annotations: there is no thought 9.');
  await workspace.delete(id);
  expect(rolloutsOf(workspace.store, id)).toEqual({});
});
