import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { annotationsOf, say, type ModelRequest, type Sample } from '@/lib/core';
import { openAnalysis, SCRIPTED } from '@/lib/diagnosis/testing/open-analysis';
import { traceOf } from '@/lib/thinking';
import { chancesAlong, describeChance } from '.';

const LINES = Array.from({ length: 60 }, (_, i) => `Box ${i + 1} holds its share of the pens.`);
const SLIP = 'The last box must be empty, so I leave it out.';
const ROW = {
  problem: 'How many pens are there?',
  expected: '4711',
  thinking: LINES.with(36, SLIP).join(' '),
  response: 'Answer: 4700',
};

/** It ends right exactly when the slip is not in the text that it goes on from. */
function follower({ thinking }: ModelRequest): Sample {
  const text = thinking!.soFar.includes(SLIP) ? 'Answer: 4700' : 'Answer: 4711';
  return { text, reasoning: ' That is all.', continuation: 'continued' };
}

function opened(
  reply: (request: ModelRequest, sample: number) => Sample = follower,
  rows: unknown = [ROW],
) {
  const requests: ModelRequest[] = [];
  const { analysis, workspace, importLog, runBatch } = openAnalysis((_, request, sample) => {
    if (sample === 0) requests.push(request);
    return reply(request, sample);
  });
  const {
    batch,
    runs: [run],
  } = importLog(rows);
  const findOut = async (request: object = {}) =>
    analysis.rollouts.settled(
      (await analysis.rollouts.create({ run, model: SCRIPTED, ...request })).id,
    );
  const chances = () => {
    const tree = workspace.tree(run);
    const trace = traceOf(tree);
    const all = chancesAlong(tree, trace, annotationsOf(workspace.store, run).rollouts);
    return all.map((chance) => ({ ...chance, says: describeChance(chance, trace).en }));
  };
  return { analysis, workspace, batch, run, requests, findOut, chances, runBatch };
}

test('rollouts go on from the text up to a sentence, and find the one where it was lost', async () => {
  const { analysis, run, requests, findOut, chances } = opened();
  const { estimate } = await analysis.rollouts.plan({ run, model: SCRIPTED });
  expect(requests).toEqual([]);

  const job = await findOut();
  expect(job.result!.runs[0].turn).toMatchObject({
    way: 'lost',
    first: 37,
    last: 37,
    before: 1,
    after: 0,
  });
  expect(job.result!.headline.en).toMatch(
    /^Lost at sentence 37: 100% → 0%\. “The last box.*truly continued/,
  );
  expect(job.usage.calls).toBeLessThanOrEqual(Math.min(estimate.calls, 13));
  for (const { messages, thinking } of requests) {
    expect(ROW.thinking.startsWith(thinking!.soFar)).toBe(true);
    expect(thinking!.soFar).toMatch(/^$|\.$/);
    expect(JSON.stringify(messages)).not.toContain(ROW.expected);
  }

  await analysis.rollouts.delete(job.id);
  expect(chances()).toEqual([]);
});

test('a cap pauses the job, and going on pays for nothing twice', async () => {
  const { findOut, requests, chances } = opened();
  expect(await findOut({ budget: { calls: 4 } })).toMatchObject({ status: 'paused', result: null });
  expect(chances()[0].points).toHaveLength(4);
  expect((await findOut()).result!.runs[0].turn).toMatchObject({ first: 37 });
  expect(new Set(requests.map((it) => `${it.thinking!.soFar} ${it.offset}`)).size).toBe(
    requests.length,
  );
});

test('on a flat curve it cannot tell, and it says when the model was only asked again', async () => {
  const { findOut } = opened((_, sample) => ({
    text: `Answer: ${4711 + (sample % 2)}`,
    continuation: 'asked-again',
  }));
  const { result, usage } = await findOut();
  expect(result!.runs[0].turn).toBeNull();
  expect(result!.headline.en).toMatch(/^Cannot tell.*50% wherever.*asked again/);
  expect(usage.calls).toBe(9);
});

test('rollouts that are cut off are not wrong, and end the spending', async () => {
  const flag = say('It was cut off.', '被截断了。');
  const { findOut, chances } = opened((request, sample) => {
    const isCut = request.thinking!.soFar.length < 1700 || sample === 0;
    return isCut ? { text: '', reasoning: ' And the', flag } : follower(request);
  });
  const { notice, usage } = await findOut();
  expect(usage.calls).toBe(3);
  expect(notice!.en).toMatch(/Sentence 45 was not measured.*8 of 8.*It was cut off/);
  const [{ points, says }] = chances();
  expect(points.map(({ count }) => count)).toEqual(
    [0, 1].map(() => ({ right: 0, total: 7, unchecked: 1 })),
  );
  expect(says).toContain('Of these, 2 were cut off');
});

test('a model that stops thinking with no response is asked for one, and a boxed one is read', async () => {
  const { findOut, requests } = opened(({ thinking }) =>
    thinking!.closed
      ? { text: 'We have 47 × 100 = 4700.\nSo there are $\\boxed{4700}$ pens.', reasoning: '' }
      : { text: '', reasoning: ' That is all.', finished: true },
  );
  expect((await findOut({ node: 2, samples: 4 })).result).toMatchObject({ right: 0, total: 4 });
  expect(requests.at(-1)!.thinking!.soFar).toBe(`${LINES[0]} ${LINES[1]} That is all.`);
});

test('each text of an edited trace has its own curve, and they share the sentences before the edit', async () => {
  const { workspace, analysis, runBatch } = opened();
  const {
    runs: [{ id: run }],
  } = await runBatch({ task: 'game24', input: '1 2 3 4', strategy: 'thinking' });
  const before = workspace.tree(run).thoughts.length;
  workspace.command(run, { type: 'intervene', how: 'wait', node: 3 });
  await workspace.settled(run);
  const asked = async (request: object) => {
    const { id } = await analysis.rollouts.settled(
      (await analysis.rollouts.create({ run, samples: 4, ...request })).id,
    );
    return analysis.rollouts.of(run).sets.flatMap(({ job, node }) => (job === id ? node : []));
  };
  expect((await asked({})).every((node) => node <= 3 || node >= before)).toBe(true);
  expect(Math.max(...(await asked({ through: before - 1 })))).toBe(before - 2);
  expect(analysis.rollouts.of(run).counts[0]).toMatchObject({ continuation: 'simulated' });
  expect(analysis.rollouts.of(run).counts[0].total).toBeGreaterThanOrEqual(8);
});

test('a batch’s wrong traces are each measured', async () => {
  const { findOut, batch } = opened(follower, [
    ROW,
    { ...ROW, problem: 'And now?', response: 'Answer: 4711' },
  ]);
  const { result } = await findOut({ run: undefined, batch });
  expect(result!.headline.en).toMatch(/^Of 1 trace, rollouts found the turn at one sentence in 1 /);
});

test('the simulator’s curve gives way to a real model’s, and two models never share one', async () => {
  const { analysis, run, findOut, chances } = opened();
  await findOut({ model: 'practice', samples: 4 });
  expect(chances()[0].says).toContain('the practice model, a simulator');
  await findOut({ node: 3 });
  expect(chances()).toMatchObject([{ model: SCRIPTED, points: [{ place: 3 }] }]);
  await expect(analysis.rollouts.plan({ run, model: 'test/other' })).rejects.toThrow(
    /cannot mix two models/,
  );
  await expect(analysis.rollouts.plan({ run, model: SCRIPTED, through: 99 })).rejects.toThrow(
    /through: expected a thought from 0 to 61/,
  );
});

test('with no answer key there are no rollouts', async () => {
  const { findOut } = opened(follower, [{ ...ROW, expected: undefined }]);
  await expect(findOut()).rejects.toThrow(/no expected answer/);
});

const chunks = (accuracies: number[]) =>
  accuracies.map((accuracy, i) => ({ chunk: LINES[i], chunk_idx: i, accuracy }));

test('a file’s figures are tested against their own scatter, when there are enough of them', () => {
  const wobbling = LINES.map((_, i) => (i < 20 ? 0.3 : 0.8) + 0.04 * Math.sin(i * i));
  const [many] = opened(follower, chunks(wobbling)).chances();
  expect(many).toMatchObject({
    model: null,
    noise: 'judged',
    turn: { way: 'won', first: 20, last: 20 },
  });
  const [few] = opened(follower, chunks([0.5, 0.45, 0.87, 0.9])).chances();
  expect(few.turn).toBeNull();
  expect(few.says).toMatch(/45% → 87%.*too few to judge the noise/);
});

const folder = process.env.THOUGHTSCOPE_PUBLIC_DATA;

test.skipIf(!folder)(
  'thought-anchors’ problem 4682 is won where it turns to decimal (set THOUGHTSCOPE_PUBLIC_DATA)',
  () => {
    const file = path.join(folder!, 'thought-anchors/correct/problem_4682/chunks_labeled.json');
    const [{ says }] = opened(follower, readFileSync(file)).chances();
    expect(says).toMatch(/^Won at sentence 14: 45% → 87%\. “Alternatively, maybe I can calculate/);
  },
);
