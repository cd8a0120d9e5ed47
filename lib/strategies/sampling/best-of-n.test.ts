import { expect, test } from 'vitest';
import { winningPath } from '@/lib/core';
import { CATALOGUE, Workspace } from '@/lib/engine';
import { played } from '../testing/session';

/** Four samples of two steps and an answer, with the judge's mark out of 100 for each line. */
const SAMPLES = [
  { 'Ash one': 60, 'Ash two': 60, 'Answer: 1': 60 },
  { 'Birch one': 20, 'Birch two': 20, 'Answer: 2': 95 },
  { 'Cedar one': 100, 'Cedar two': 50, 'Answer: 3': 90 },
  { 'Damson one': 55, 'Damson two': 55, 'Answer: 3.0': 55 },
];
const MARKS = Object.assign({ 'Elm one': 99, 'Answer: 5': 99 }, ...SAMPLES);

async function run(options = {}, { key = '3', evaluator = {} } = {}) {
  const prompts: string[] = [];
  const texts = [...SAMPLES.map((it) => Object.keys(it).join('\n')), 'Answer: 5'];
  const complete = async ({ messages, samples }) => {
    const { content } = messages.at(-1);
    prompts.push(content);
    const reply = () =>
      content.startsWith('Judge') ? `Score: ${MARKS[content.split('\n').at(-1)]}` : texts.shift();
    const written = Array.from({ length: samples }, () => ({ text: reply() }));
    return { samples: written, inputTokens: 1, outputTokens: 1 };
  };
  const workspace = new Workspace({ models: () => ({ complete }) });
  const { id } = await workspace.run({
    task: 'question',
    input: { question: 'Which number?', answer: key },
    strategy: 'best-of-n',
    model: 'test/scripted',
    options: { samples: 4, ...options },
    evaluator: { prompt: 'Judge:\n{{state}}', samples: 1, ...evaluator },
  });
  const tree = () => workspace.tree(id);
  const answer = () => tree().thoughts[tree().end.node].final.answer;
  const edit = async (type, text, fields = {}) => {
    const node = text === 0 ? 0 : tree().thoughts.find((it) => it.text === text).id;
    workspace.command(id, { type, node, ...fields });
    workspace.command(id, { type: 'resume' });
    await workspace.settled(id);
    return answer();
  };
  return { tree, answer, edit, prompts };
}

test.each([
  [{ combine: 'min' }, '1'],
  [{ combine: 'last' }, '2'],
  [{ combine: 'product' }, '3'],
  [{ combine: 'mean' }, '3'],
  [{ scoring: 'whole' }, '2'],
  [{ pick: 'weighted' }, '3'],
  [{ pick: 'weighted', scoring: 'whole' }, '3'],
])('with %j it answers %s, whatever the key says', async (options, answer) => {
  const runs = [await run(options, { key: '1' }), await run(options, { key: '3' })];
  expect(runs.map((it) => it.answer())).toEqual([answer, answer]);
  expect(runs[0].prompts).toEqual(runs[1].prompts);
});

test('a wrong pick ends the run unsolved, and says how it was made', async () => {
  const { end } = (await run()).tree();
  expect(end.outcome).toBe('exhausted');
  expect(end.why.en).toContain('The best of 4 samples scores 0.60, by the lowest step.');
});

test('a whole sample is judged in one request, which shows its working', async () => {
  const { prompts } = await run({ scoring: 'whole' });
  expect(prompts).toHaveLength(5);
  expect(prompts[1]).toBe('Judge:\nAsh one\nAsh two\nAnswer: 1');
});

test('a score for a step takes that step’s place, and one for an answer the sample’s', async () => {
  const { edit, prompts } = await run();
  const asked = prompts.length;
  expect(await edit('rescore', 'Birch one', { score: 1 })).toBe('1');
  expect(await edit('rescore', 'Cedar two', { score: 0.8 })).toBe('3');
  expect(await edit('rescore', 'Answer: 2', { score: 0.9 })).toBe('2');
  expect(await edit('rescore', 'Answer: 2', { score: null })).toBe('3');
  expect(prompts).toHaveLength(asked);
});

test.each([{ scoring: 'whole' }, { combine: 'last' }])(
  'with %j a score for any step still counts',
  async (options) => {
    const { edit } = await run(options);
    expect(await edit('rescore', 'Birch one', { score: 0 })).toBe('3');
  },
);

test('a prune anywhere withdraws the sample, and a restore brings it back', async () => {
  const { edit } = await run();
  expect(await edit('prune', 'Ash two')).toBe('3.0');
  expect(await edit('restore', 'Ash two')).toBe('1');
});

test('edits move a weighted vote too', async () => {
  const { edit } = await run({ pick: 'weighted' });
  expect(await edit('prune', 'Answer: 3.0')).toBe('1');
  expect(await edit('rescore', 'Answer: 2', { score: 0.6 })).toBe('2');
});

test('an added sample is finished, judged, and may win', async () => {
  const { edit, tree } = await run();
  expect(await edit('add', 0, { text: 'Elm one' })).toBe('5');
  expect(tree().end.why.en).toContain('The best of 5 samples');
});

test('an added step that breaks the rules starts no sample', async () => {
  const { edit, prompts } = await run();
  const asked = prompts.length;
  expect(await edit('add', 0, { text: '2 + 2 = 5' })).toBe('1');
  expect(prompts).toHaveLength(asked);
});

test('a judge that compares sees an added answer beside the others, never alone', async () => {
  const session = await played({
    ...{ task: 'game24', input: '4 5 6 10', strategy: 'best-of-n' },
    ...{ options: { samples: 3, scoring: 'whole' }, evaluator: { kind: 'vote' } },
  });
  const shares = () =>
    session.tree().thoughts.reduce((sum, { judgement }) => sum + (judgement?.score ?? 0), 0);
  await session.edit('add', 0, { text: 'Answer: 4 + 5 + 6 + 10' });
  expect(shares()).toBeCloseTo(1);
  await session.edit('rescore', '4 + 5 + 6 + 10');
  expect(shares()).toBeCloseTo(1);
});

const SAMPLED = CATALOGUE.tasks.filter(({ strategies }) => strategies.includes('self-consistency'));

test.each(
  SAMPLED.filter(({ id }) => id !== 'custom' && id !== 'code').map((it) => [it.id, it] as const),
)('it runs on %s with the practice model', async (task, { examples }) => {
  const spec = { task, input: examples[0].input, strategy: 'best-of-n', options: { samples: 3 } };
  const tree = (await played({ ...spec, practice: { mistakes: 0, slips: 0 } })).tree();
  expect(tree.end.outcome).toBe('solved');
  expect(winningPath(tree).at(-1).judgement.score).toBeGreaterThan(0);
});
