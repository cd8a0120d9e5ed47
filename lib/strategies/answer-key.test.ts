import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markOf, type Model, type ModelRequest } from '@/lib/core';
import { CATALOGUE, Workspace } from '@/lib/engine';
import { strategiesFor } from '@/lib/engine/resolve-spec';

const GRIDS = ['A', 'B', 'C'].map((last) => `${'A'.repeat(24)}${last}`);
const CLUES = Array.from({ length: 10 }, (_, i) => `Clue ${i + 1}`);
const PROBLEM = 'How many pears are left?';

interface Keyed {
  task: string;
  /** The input with the first, second or third answer as its key, or with none. */
  input(key?: number): unknown;
  step(pick: (among: number) => number): string;
}

const numbers: Keyed['step'] = (pick) =>
  pick(3) === 0 ? `Answer: ${pick(3) + 1}` : `Count basket ${pick(4)}.`;
const custom = (stages: string[]): Keyed => ({
  task: 'custom',
  input: (key) => ({
    problem: PROBLEM,
    stages: stages.map((name) => ({ name })),
    ...(key !== undefined && { checker: { kind: 'equals', answer: String(key + 1) } }),
  }),
  step: stages.length === 0 ? numbers : (pick) => `Answer: ${pick(3) + 1}`,
});
const TASKS: Record<string, Keyed> = {
  question: {
    task: 'question',
    input: (key) => ({ question: PROBLEM, answer: key === undefined ? null : key + 1 }),
    step: numbers,
  },
  custom: custom([]),
  'custom in stages': custom(['Plan', 'Count']),
  crossword: {
    task: 'crossword',
    input: (key) => [...CLUES, ...(key === undefined ? [] : [GRIDS[key]])].join('\n'),
    step: () => '',
  },
};

/** The next empty row, and for the last one any of the three endings. */
function rowFor(prompt: string, pick: (among: number) => number): string {
  const row = /h([1-5]): _/.exec(prompt)?.[1] ?? '5';
  return `h${row}. AAAA${row === '5' ? 'ABC'[pick(3)] : 'A'}`;
}

/** Its replies depend on the seed and on what it is asked, and on nothing else. */
function blindModel({ task, step }: Keyed, seed: number, asked: string[]): Model {
  const reply = (request: ModelRequest, sample: number): string => {
    const prompt = request.messages.map(({ content }) => content).join('\n');
    let state = seed;
    for (const letter of `${prompt}${request.round} ${request.offset + sample}`) {
      state = (state * 31 + letter.charCodeAt(0)) % 2_147_483_647;
    }
    const pick = (among: number): number => (state = (state * 48_271 + 1) % 2_147_483_647) % among;
    if (request.role === 'evaluator') return `Score: ${pick(101)}`;
    if (request.role === 'backtracker') return 'Return to: 0';
    const next = (): string => (task === 'crossword' ? rowFor(prompt, pick) : step(pick));
    return [next(), next(), next()].join('\n');
  };
  return {
    async complete(request) {
      asked.push(JSON.stringify([request.messages, request.tools]));
      const samples = Array.from({ length: request.samples }, (_, i) => ({
        text: reply(request, i),
      }));
      return { samples, inputTokens: 1, outputTokens: 1 };
    },
  };
}

async function play(keyed: Keyed, spec: object, seed: number, key?: number) {
  const asked: string[] = [];
  const workspace = new Workspace({ models: () => blindModel(keyed, seed, asked) });
  const run = await workspace.run({
    ...{ task: keyed.task, input: keyed.input(key), model: 'test/blind', concurrency: 1 },
    ...{ evaluator: { kind: 'score', samples: 1 }, budget: { calls: 40 }, ...spec },
  });
  const { thoughts, end } = workspace.tree(run.id);
  await workspace.close();
  const searched = thoughts.map((it) => [
    ...[it.parents, it.text, it.ruling, markOf(it)?.cause],
    ...[it.judgement?.score, it.visits, it.reward],
  ]);
  return { run, conduct: { asked, searched, chosen: end?.node } };
}

const pairs = Object.entries(TASKS).flatMap(([name, keyed]) => {
  const task = CATALOGUE.tasks.find(({ id }) => id === keyed.task)!;
  return strategiesFor(task, CATALOGUE).map(({ id }) => [id, name, keyed] as const);
});

test.each(pairs)('%s on %s does the same whatever the key', async (strategy, _, keyed) => {
  const own = strategy === 'reflexion' ? { check: 'model' } : {};
  const sameWithEveryKey = async (seed: number, checks: boolean): Promise<void> => {
    const spec = { strategy, options: { checks, ...own } };
    // The kind of a custom checker says what form of answer to ask for, so only its key changes.
    const { conduct, run } = await play(keyed, spec, seed, keyed.task === 'custom' ? 2 : undefined);
    expect(run.status).toBe('ended');
    for (const key of [0, 1]) {
      const other = await play(keyed, spec, seed, key);
      expect(other.conduct).toEqual(conduct);
      expect(other.run.usesKey).toBeUndefined();
    }
  };
  const property = fc.asyncProperty(fc.nat(1e6), fc.boolean(), sameWithEveryKey);
  await fc.assert(property, { seed: 12, numRuns: 2, examples: [[1, true]], endOnFailure: true });
});

test.each(['question', 'crossword'])('on %s, one key in three passes a search', async (name) => {
  const spec = { strategy: 'dfs', budget: { calls: 200 } };
  const played = await Promise.all([0, 1, 2].map((key) => play(TASKS[name], spec, 5, key)));
  expect(played.map(({ run }) => run.check?.verdict).sort()).toEqual([
    'different',
    'different',
    'same',
  ]);
});

test('Reflexion is told by the key, and says so', async () => {
  const { run } = await play(TASKS.question, { strategy: 'reflexion' }, 5, 0);
  expect(run.usesKey).toBe(true);
});
