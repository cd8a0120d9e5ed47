import { describe, expect, test, vi } from 'vitest';
import { Fault, say, statusOf } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { builtInModels } from '@/lib/models';
import { MemoryStore } from '@/lib/store/memory-store';
import { timeless } from '@/lib/strategies/testing/conformance';
import { MAZE, mazeRun } from '@/lib/strategies/testing/maze';

const SPEC = { task: 'maze', input: 'two', options: { width: 3 } };

/** A workspace whose model counts its requests, and runs `before` ahead of each. */
function watched(before = async (_request, _hooks) => void [_request, _hooks], more = {}) {
  const seen = { answered: [], inFlight: 0, most: 0 };
  const models = (name, run) => ({
    price: { input: 1000, output: 1000 },
    async complete(request, hooks) {
      seen.most = Math.max(seen.most, ++seen.inFlight);
      try {
        await new Promise(setImmediate);
        await before(request, hooks);
      } finally {
        seen.inFlight -= 1;
      }
      seen.answered.push(hooks.key);
      return builtInModels(name, run).complete(request, hooks);
    },
  });
  return { seen, workspace: new Workspace({ ...MAZE, models, ...more }) };
}

/** Holds every evaluator call until it is opened. */
function gated() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  const hold = ({ role }, { signal }) =>
    role === 'evaluator' &&
    Promise.race([
      opened,
      new Promise((_, reject) => (AbortSignal.any([signal]).onabort = reject)),
    ]);
  return { ...watched(hold), open };
}

async function send(workspace, id, command) {
  workspace.command(id, command);
  return workspace.settled(id);
}

describe('calls', () => {
  test('run in parallel up to the concurrency, and usage counts each one', async () => {
    const { workspace, seen } = watched();
    const run = await workspace.run({ ...SPEC, concurrency: 3 });
    expect(seen.most).toBe(3);
    expect(run.usage.calls).toBe(seen.answered.length);
    expect(workspace.tree(run.id).spend.total.calls).toBe(seen.answered.length);
  });

  test('are paid for once when two thoughts ask the same question', async () => {
    const { workspace, seen } = watched();
    const run = await workspace.run({ ...SPEC, options: { width: 8 } });
    expect(new Set(seen.answered).size).toBe(seen.answered.length);
    expect(workspace.tree(run.id).spend.saved.calls).toBeGreaterThan(0);
  });

  test('is no more than the model says that it works on, across runs', async () => {
    let [inFlight, most] = [0, 0];
    const models = (name, run) => ({
      concurrency: 2,
      async complete(...args) {
        most = Math.max(most, ++inFlight);
        await new Promise((resolve) => setTimeout(resolve, 1));
        inFlight -= 1;
        return builtInModels(name, run).complete(...args);
      },
    });
    const workspace = new Workspace({ ...MAZE, models });
    const runs = await Promise.all([1, 2, 3].map(() => workspace.run(SPEC)));
    expect(runs.map(({ status }) => status)).toEqual(['ended', 'ended', 'ended']);
    expect(most).toBe(2);
  });
});

describe('pause and stop', () => {
  test('pause starts no new call, and lets those under way land', async () => {
    const { workspace, seen, open } = gated();
    const { id } = workspace.create({ ...SPEC, concurrency: 2 });
    await vi.waitFor(() => expect(seen.inFlight).toBe(2));
    expect(workspace.command(id, { type: 'pause' }).status).toBe('pausing');
    open();
    expect(await workspace.settled(id)).toMatchObject({ status: 'paused', usage: { calls: 3 } });
    expect(workspace.tree(id).thoughts.filter((it) => it.judgement)).toHaveLength(2);
  });

  test('stop gives up the calls under way, and resume reopens the run', async () => {
    const { workspace, seen, open } = gated();
    const { id } = workspace.create(SPEC);
    await vi.waitFor(() => expect(seen.inFlight).toBeGreaterThan(1));
    const stopped = await send(workspace, id, { type: 'stop' });
    expect(stopped).toMatchObject({ status: 'ended', outcome: 'stopped', usage: { calls: 1 } });
    open();
    expect((await send(workspace, id, { type: 'resume' })).outcome).toMatch(/solved|exhausted/);
  });

  test('an edit does not wait for the model, and the replies that it overtakes are kept', async () => {
    const { workspace, seen, open } = gated();
    const { id } = workspace.create(SPEC);
    await vi.waitFor(() => expect(seen.inFlight).toBeGreaterThan(1));
    expect(workspace.command(id, { type: 'prune', node: 1 }).status).toBe('running');
    open();
    const run = await workspace.settled(id);
    expect(workspace.tree(id).thoughts[1].judgement).toBeNull();
    expect(new Set(seen.answered).size).toBe(seen.answered.length);
    expect(run.usage.calls).toBe(seen.answered.length);
  });

  test('a paced run pauses without waiting out its pace', async () => {
    const { workspace, id, send } = mazeRun('two');
    workspace.command(id, { type: 'resume', pace: 60_000 });
    await vi.waitFor(() => expect(workspace.get(id).seq).toBe(2));
    expect((await send({ type: 'pause' })).status).toBe('paused');
  });

  test('a cut that has been announced is made, though a pause comes first', async () => {
    const { workspace, id, send, tree } = mazeRun('two', { options: { width: 1 } });
    for (const type of ['step', 'step']) await send({ type });
    workspace.command(id, { type: 'resume', pace: 60_000 });
    await vi.waitFor(() => expect(tree().step.line).toBe('cut'));
    await send({ type: 'pause' });
    expect(tree().thoughts.map(statusOf)).toContain('pruned');
  });

  test('two quick steps do two steps', async () => {
    const { workspace, id, send, tree } = mazeRun('two');
    expect(workspace.command(id, { type: 'step' }).status).toBe('running');
    expect((await send({ type: 'step' })).status).toBe('paused');
    expect(tree().step.line).toBe('score');
  });
});

describe('a fault', () => {
  test('pauses the run with its notice, and the run then ends as it would have', async () => {
    let requests = 0;
    const { workspace, seen } = watched(async () => {
      if (++requests === 3) throw new Fault(say('No credit.', '余额不足。'));
    });
    const paused = await workspace.run(SPEC);
    expect(paused).toMatchObject({ status: 'paused', outcome: null, notice: 'No credit.' });
    const ended = await send(workspace, paused.id, { type: 'resume' });
    expect(new Set(seen.answered).size).toBe(seen.answered.length);
    const clean = await workspace.run(SPEC);
    expect(timeless(workspace.log(ended.id).events)).toEqual(
      timeless(workspace.log(clean.id).events),
    );
  });

  test('of the store pauses the run, and the tree stays level with the log', async () => {
    const store = new MemoryStore();
    const { workspace } = watched(undefined, { store });
    const { id } = workspace.create({ ...SPEC, paused: true });
    workspace.command(id, { type: 'resume' });
    const putRun = vi.spyOn(store, 'putRun').mockImplementation(() => {
      throw new Fault(say('The disk is full.', '磁盘已满。'));
    });
    expect(await workspace.settled(id)).toMatchObject({
      status: 'paused',
      notice: 'The disk is full.',
    });
    expect(workspace.tree(id).seq).toBe(store.read(id).length);
    putRun.mockRestore();
    expect((await send(workspace, id, { type: 'resume' })).status).toBe('ended');
  });

  test('in a strategy, a step that changes nothing, halts the run', async () => {
    const stuck = {
      ...MAZE.catalogue.strategies.find(({ id }) => id === 'beam'),
      next: () => ({ line: 'cut', why: say('Hm.', '嗯。'), actions: [] }),
    };
    const workspace = new Workspace({ catalogue: { ...MAZE.catalogue, strategies: [stuck] } });
    expect((await workspace.run(SPEC)).notice).toContain('changed nothing');
  });
});

describe('a budget', () => {
  test.each([{ calls: 4 }, { tokens: 150 }, { thoughts: 3 }])(
    'of %o ends the run at the same place at any concurrency, and a larger one reopens it',
    async (budget) => {
      const { workspace } = watched();
      const [one, many] = await Promise.all(
        [1, 16].map((concurrency) => workspace.run({ ...SPEC, budget, concurrency })),
      );
      const [name] = Object.keys(budget);
      expect(many).toMatchObject({ status: 'ended', outcome: 'budget', seq: one.seq });
      expect(many.notice).toContain(`budget of ${budget[name]} ${name}`);
      expect(many.usage.calls).toBeLessThanOrEqual(budget.calls ?? Infinity);
      const more = await send(workspace, many.id, { type: 'resume', budget: { [name]: 100_000 } });
      expect(more.outcome).toBe((await workspace.run(SPEC)).outcome);
    },
  );

  test('of money pauses the run before it is passed', async () => {
    const { workspace } = watched();
    const limits = { proposer: { maxTokens: 8 }, evaluator: { maxTokens: 8 } };
    const run = await workspace.run({ ...SPEC, ...limits, budget: { cost: 0.08 } });
    expect(run).toMatchObject({ status: 'paused', outcome: null });
    expect(run.notice).toContain('spending cap of 0.08');
    expect(run.cost).toBeGreaterThan(0);
    expect(run.cost).toBeLessThanOrEqual(0.08);
    const more = await send(workspace, run.id, { type: 'resume', budget: { cost: 10 } });
    expect(more.status).toBe('ended');
  });

  test('of money still holds after a restart, when the server reports no usage', async () => {
    const store = new MemoryStore();
    const models = (name, run) => ({
      price: { input: 1000, output: 1000 },
      async complete(request, hooks) {
        const reply = await builtInModels(name, run).complete(request, hooks);
        return { ...reply, inputTokens: null, outputTokens: null };
      },
    });
    const open = () => new Workspace({ ...MAZE, store, models });
    const limits = { proposer: { maxTokens: 8 }, evaluator: { maxTokens: 8 } };
    const { id, usage } = await open().run({ ...SPEC, ...limits, budget: { cost: 0.2 } });
    expect(usage.calls).toBeGreaterThan(0);
    expect(await send(open(), id, { type: 'resume' })).toMatchObject({ status: 'paused', usage });
  });

  test('of money is refused for a model with no price', () => {
    const workspace = new Workspace({ ...MAZE, models: () => ({ complete: vi.fn() }) });
    expect(() => workspace.create({ ...SPEC, budget: { cost: 1 } })).toThrow('has no price');
  });
});

describe('a person', () => {
  test('can play the model', async () => {
    const { play, send, tree } = mazeRun('two', { model: 'human' });
    expect((await play()).waiting).toMatchObject({ for: 'reply', prompt: 'doors a0' });
    const next = await send({ type: 'reply', text: 'b7 z1' });
    expect(tree().thoughts.map(statusOf)).toEqual(['open', 'open', 'illegal']);
    expect(next.waiting).toMatchObject({ role: 'evaluator', prompt: 'score b7' });
  });

  test('who asks the evaluator again gets a new call in place of their own score', async () => {
    const { play, send, tree } = mazeRun('two');
    const { usage } = await play();
    await send({ type: 'rescore', node: 1, score: 0.123 });
    const run = await send({ type: 'rescore', node: 1 });
    expect(run).toMatchObject({ status: 'paused', usage: { calls: usage.calls + 1 } });
    expect(tree().thoughts[1]).toMatchObject({ userScore: null, timesJudged: 2 });
  });

  test.each([
    [{ type: 'jump' }, /^type: expected one of: .*rescore/],
    [{ type: 'prune' }, /^node: this is required/],
    [{ type: 'prune', node: 99 }, /^node: this run has no thought 99/],
    [{ type: 'prune', node: 0 }, /is the problem itself/],
    [{ type: 'rescore', node: 0, score: 7 }, /^score: .*got 7/],
    [{ type: 'add', node: 0, text: ' ' }, /^text: /],
    [{ type: 'reply', text: 'b1' }, /not waiting for a reply/],
  ])('who sends %o is told the cause, and nothing is stored', (command, message) => {
    const { workspace, id } = mazeRun('two');
    expect(() => workspace.command(id, command)).toThrow(message);
    expect(workspace.get(id).seq).toBe(1);
  });
});
