import { describe, expect, test, vi } from 'vitest';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { PRICE, startBillingServer } from './testing/billing-server';
import { openTestHost } from './testing/open-test-host';

const SHORT = { maxTokens: 100 };
const METHOD = { task: 'game24', model: 'openai/m', proposer: SHORT, evaluator: SHORT };
const SPEC = { ...METHOD, input: '4 5 6 10' };
const ROWS = ['4 5 6 10', '1 2 4 7', '2 5 8 11'].map((input) => ({ input }));

async function setUp(options) {
  const server = await startBillingServer(options);
  const [cwd, env] = [temporaryFolder(), { OPENAI_BASE_URL: server.url }];
  const config = (prices) => ({ 'config.json': JSON.stringify({ prices }) });
  const open = (prices = { 'openai/m': PRICE }) =>
    openTestHost({ cwd, env, files: config(prices) });
  return { server, open, bill: server.billOf('m'), ...open() };
}

function play(workspace, id, command = {}) {
  workspace.command(id, { type: 'resume', ...command });
  return workspace.settled(id);
}

async function heldBatch() {
  const world = await setUp();
  const { id } = world.batches.create({ name: '', spec: METHOD, rows: ROWS, cost: 1 });
  await world.batches.settled(id);
  return { ...world, id, runs: world.workspace.list(id).map((run) => run.id) };
}

describe("a batch's cap", () => {
  test('holds a run that is played by itself, also after a restart, until it is raised', async () => {
    const { open, close, bill, id, runs } = await heldBatch();
    await close();
    const { workspace, batches } = open();
    const run = await play(workspace, runs[0], { budget: { cost: 100 } });
    expect(run).toMatchObject({ status: 'paused', heldBy: id });
    expect(run.notice).toContain("the batch's spending cap of 1:");
    expect(bill.cost).toBeLessThanOrEqual(1);

    expect(batches.command(id, { type: 'limit', cost: 100 })).toMatchObject({
      status: 'paused',
      notice: null,
    });
    expect(await play(workspace, runs[0])).not.toHaveProperty('heldBy');
    expect(workspace.list(id).map(({ status }) => status)).toEqual(['ended', 'paused', 'paused']);
    expect(batches.get(id).charged.cost).toBeCloseTo(bill.cost);
  });

  test('holds a fork, unless that is given a cap of its own', async () => {
    const { workspace, bill, id, runs } = await heldBatch();
    const fork = workspace.fork(workspace.fork(runs[0], {}).id, {});
    expect(await play(workspace, fork.id)).toMatchObject({ heldBy: id, batch: null });
    expect(bill.cost).toBeLessThanOrEqual(1);
    const own = workspace.fork(runs[0], { budget: { cost: 100 } });
    expect((await play(workspace, own.id)).status).toBe('ended');
  });

  test('counts what version 1 stored, even once that run is deleted', async () => {
    const { workspace, batches, bill, id, runs } = await heldBatch();
    const { store } = workspace;
    const plan = store.getDocument('batch-plan', id);
    store.putDocument('batch-plan', id, { ...plan, limits: { concurrency: 8, cost: 1 } });
    for (const kind of ['account', 'batch-limits']) {
      for (const it of store.listDocuments(kind)) store.deleteDocument(kind, it.id);
    }
    for (const run of runs.slice(0, 2)) await workspace.delete(run);
    batches.command(id, { type: 'resume' });
    expect((await batches.settled(id)).charged.cost).toBeCloseTo(bill.cost);
    expect(bill.cost).toBeLessThanOrEqual(1);
  });

  test('refuses a model that has lost its price, and stays until null clears it', async () => {
    const { open, close, server, id } = await heldBatch();
    await close();
    const { batches } = open({});
    const asked = server.requests.length;
    batches.command(id, { type: 'resume', concurrency: 2, calls: 500 });
    expect((await batches.settled(id)).notice.en).toContain('openai/m has no price');
    expect(server.requests).toHaveLength(asked);
    const { limits } = batches.command(id, { type: 'limit', cost: null });
    expect(limits).toEqual({ concurrency: 2, calls: 500 });
  });
});

describe("a run's cap", () => {
  test('is kept when another limit changes, and cleared by null', async () => {
    const { workspace } = await setUp();
    const { id } = await workspace.run({ ...SPEC, budget: { cost: 0.5, calls: 50 } });
    const { seq } = await play(workspace, id, { budget: { calls: 60 } });
    expect(await play(workspace, id, { budget: { calls: 60 } })).toMatchObject({ seq });
    expect(workspace.tree(id).spec.budget).toMatchObject({ cost: 0.5, calls: 60 });
    await play(workspace, id, { budget: { cost: null, calls: null } });
    expect(workspace.tree(id).spec.budget).toEqual({ calls: 2000, thoughts: 200_000 });
  });

  test('counts a call that Stop cut off at its worst, and says so', async () => {
    const { workspace, server } = await setUp();
    server.hold();
    const { id } = workspace.create({ ...SPEC, budget: { cost: 0.15 } });
    await vi.waitFor(() => expect(server.requests).toHaveLength(1));
    workspace.command(id, { type: 'stop' });
    expect((await play(workspace, id)).notice).toContain('counts 1 call with no known usage');
    expect(server.requests).toHaveLength(1);
  });

  test.each([
    ['busy', 3],
    ['broken', 2],
  ])('counts a retry only if the server may bill it: %s', async (trouble, answered) => {
    const { workspace, bill } = await setUp({ trouble: (count) => count === 1 && trouble });
    const { outcome, usage } = await workspace.run({ ...SPEC, budget: { calls: 3 } });
    expect([outcome, usage.calls, bill.calls]).toEqual(['budget', answered, 3]);
  });

  test('on tokens is used nearly to its end by a shorter last reply', async () => {
    const { workspace, server, bill } = await setUp();
    const spec = { ...SPEC, proposer: {}, budget: { tokens: 2000 } };
    expect((await workspace.run(spec)).outcome).toBe('budget');
    expect(server.requests[0].max_tokens).toBeLessThan(2000);
    expect(bill.tokens).toBeGreaterThan(1000);
    expect(bill.tokens).toBeLessThanOrEqual(2000);
  });
});

describe('an experiment', () => {
  async function start(world, { evaluator = SHORT, ...request }) {
    const spec = { task: 'game24', strategy: 'greedy' };
    const batch = world.batches.create({ name: '', spec, rows: ROWS }).id;
    await world.batches.settled(batch);
    const given = { batch, evaluator: { ...evaluator, model: 'openai/m' }, ...request };
    const { id } = await world.analysis.experiments.create(given, 'practice');
    return { id, runs: world.workspace.list(batch).map((run) => run.id) };
  }

  test('keeps its cap on money when its limit on calls is raised, however often', async () => {
    const world = await setUp();
    const { experiments } = world.analysis;
    const { id } = await start(world, { budget: { calls: 2, cost: 1.5 } });
    await experiments.settled(id);
    for (const type of ['resume', 'resume'])
      experiments.command(id, { type, budget: { calls: 1000 } });
    const { budget, notice } = await experiments.settled(id);
    expect(budget).toEqual({ calls: 1000, cost: 1.5 });
    expect(notice.en).toContain('spending cap of 1.5');
    expect(world.bill.cost).toBeLessThanOrEqual(1.5);
  });

  test('asks again, once its cap is cleared, for just the replies that the cap cut', async () => {
    const world = await setUp();
    const { experiments } = world.analysis;
    const { id } = await start(world, {
      evaluator: { samples: 1 },
      budget: { calls: 3, cost: 100 },
    });
    await experiments.settled(id);
    experiments.command(id, { type: 'resume' });
    await experiments.settled(id);
    experiments.command(id, { type: 'resume', budget: { calls: 5, cost: null } });
    await experiments.settled(id);
    // The server's third reply is half as long as it may be, and the others end at their limit.
    const asked = world.server.requests.map(({ messages }) => JSON.stringify(messages));
    expect(world.server.requests.map((it) => it.max_tokens)).toEqual([
      2048,
      2048,
      2048,
      undefined,
      undefined,
    ]);
    expect(asked.slice(3).sort()).toEqual(asked.slice(0, 2).sort());
  });

  test('pays no more for a run that is deleted, and finishes without it', async () => {
    const world = await setUp();
    world.server.hold();
    const { id, runs } = await start(world, { concurrency: 1 });
    await vi.waitFor(() => expect(world.server.requests).toHaveLength(1));
    for (const run of runs.slice(0, 2)) await world.workspace.delete(run);
    world.server.release();
    const { status, notice } = await world.analysis.experiments.settled(id);
    expect([status, notice.en]).toEqual(['ended', 'The result leaves out 2 deleted runs.']);
    const thoughts = world.analysis.experiments.thoughts(id, 'all');
    expect(new Set(thoughts.map(({ run }) => run))).toEqual(new Set([runs[2]]));
    expect(world.bill.calls).toBeLessThanOrEqual(thoughts.length + 1);
  });

  test('is stopped, with a batch beside it, before the store closes under a server that hangs', async () => {
    const world = await setUp();
    world.server.hold();
    const { id } = await start(world, { concurrency: 2 });
    const batch = world.batches.create({ name: '', spec: METHOD, rows: ROWS, cost: 9 }).id;
    await vi.waitFor(() => expect(world.server.requests).toHaveLength(5));
    expect(world.analysis.experiments.command(id, { type: 'pause' }).pausing).toBe(true);
    await world.close();
    const { analysis, batches } = world.open();
    expect(analysis.experiments.get(id)).toMatchObject({ status: 'paused', notice: null });
    expect(batches.get(batch)).toMatchObject({ status: 'paused', charged: { calls: 3 } });
  });
});
