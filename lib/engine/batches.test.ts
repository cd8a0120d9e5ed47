import { describe, expect, it, vi } from 'vitest';
import { Fault, say } from '@/lib/core';
import { builtInModels } from '@/lib/models';
import { Batches } from './batches';
import { Workspace } from './workspace';

const HANDS = ['2 3 4', '1 4 6', '1 1 1', '2 2 6', '4 4 8', '3 7 3'];
const spec = { task: 'game24', practice: { mistakes: 0 }, proposer: { maxTokens: 400 } };
const request = { name: 'hands', spec, rows: HANDS.map((input) => ({ input })) };

/** The practice model with a price, behind a gate that a test can close or break. */
function setUp({ store, price = { input: 10, output: 10 } } = {}) {
  const gate = { calls: 0, inFlight: 0, peak: 0, pass: async () => undefined };
  const models = (name, run) => ({
    price,
    async complete(...args) {
      gate.peak = Math.max(gate.peak, ++gate.inFlight);
      try {
        await gate.pass(++gate.calls);
        return await builtInModels(name, run).complete(...args);
      } finally {
        gate.inFlight -= 1;
      }
    },
  });
  const workspace = new Workspace({ store, models });
  return { gate, workspace, batches: new Batches(workspace) };
}

describe('a batch', () => {
  it('runs each row in order under one limit on concurrency, and names a bad one', async () => {
    const { gate, batches } = setUp();
    const rows = [{ input: 'six', line: 7 }, ...request.rows];
    const { id, status } = batches.create({ ...request, rows, concurrency: 3 });
    expect(status).toBe('running');
    expect(await batches.settled(id)).toMatchObject({ status: 'ended', ended: 6, unreadable: 1 });
    const { results, usage } = batches.results(id);
    expect(results.map(({ input }) => input)).toEqual(['six', ...HANDS]);
    expect(results[0].error).toMatch(/^Line 7: input: "six"/);
    expect(results[3]).toMatchObject({ outcome: 'exhausted', answer: null });
    expect([usage.calls, gate.peak]).toEqual([gate.calls, 3]);
  });

  it.each([
    [{ spec: { ...spec, options: { width: 0 } } }, 'options.width'],
    [{ rows: [{ input: 'six', line: 2 }] }, 'No row can be run. Line 2'],
    [{ rows: [] }, 'no rows'],
    [{ cost: 1 }, 'has no price'],
  ])('is refused whole for %j', (change, cause) => {
    const { batches, workspace } = setUp({ price: null });
    expect(() => batches.create({ ...request, ...change })).toThrow(cause);
    expect([...batches.list(), ...workspace.list()]).toEqual([]);
  });

  describe('of many rows', () => {
    const rows = [{ input: 'six' }, ...request.rows, ...request.rows];
    const many = { ...request, spec: { ...spec, paused: true }, rows, calls: 999 };

    it('is seen only once it is whole, and then runs like any other', async () => {
      const { batches, workspace } = setUp();
      const seen = new Set();
      const onProgress = () => seen.add(batches.list().length + workspace.list().length);
      const { id, ...view } = await batches.createStaged(many, { onProgress });
      expect([...seen]).toEqual([0]);
      expect(view).toMatchObject({ runs: 12, unreadable: 1, limits: { calls: 999 } });
      batches.command(id, { type: 'resume' });
      expect(await batches.settled(id)).toMatchObject({ status: 'ended', ended: 12 });
    });

    it('ends all its runs when it is cancelled later', async () => {
      const { batches, workspace } = setUp();
      const { id } = await batches.createStaged(many);
      const view = await batches.commandInSlices(id, { type: 'cancel' });
      expect(view).toMatchObject({ status: 'ended', ended: 12 });
      expect(workspace.list(id).map(({ outcome }) => outcome)).toEqual(Array(12).fill('stopped'));
    });

    it('leaves nothing when it is cancelled, or refused at the end', async () => {
      const { batches, workspace } = setUp({ price: null });
      const stop = new AbortController();
      const work = { signal: stop.signal, onProgress: ({ done }) => done === 9 && stop.abort() };
      await expect(batches.createStaged(many, work)).rejects.toThrow('cancelled');
      await expect(batches.createStaged({ ...many, cost: 1 })).rejects.toThrow('has no price');
      const plans = workspace.store.listDocuments('batch-plan');
      expect([...batches.list(), ...workspace.list(), ...plans]).toEqual([]);
    });
  });

  it('pauses, and goes on after a restart without paying for anything twice', async () => {
    const before = setUp();
    const { id } = before.batches.create({ ...request, concurrency: 2 });
    before.gate.pass = async (call) => call === 15 && before.batches.command(id, { type: 'pause' });
    expect(await before.batches.settled(id)).toMatchObject({ status: 'paused', notice: null });

    const after = setUp({ store: before.workspace.store });
    after.batches.command(id, { type: 'resume' });
    const { status, usage } = await after.batches.settled(id);
    expect([status, usage.calls]).toEqual(['ended', before.gate.calls + after.gate.calls]);
  });

  it('goes on when it is resumed while it is still pausing', async () => {
    const { gate, batches } = setUp();
    const { id } = batches.create(request);
    gate.pass = async (call) => {
      if (call === 15) for (const type of ['pause', 'resume']) batches.command(id, { type });
    };
    expect((await batches.settled(id)).status).toBe('ended');
  });

  it('pauses before its shared spending cap is passed, until the cap is raised', async () => {
    const { batches } = setUp();
    const { id } = batches.create({ ...request, cost: 0.05 });
    const { status, notice, cost } = await batches.settled(id);
    expect([status, notice.en]).toEqual([
      'paused',
      expect.stringContaining('spending cap of 0.05'),
    ]);
    expect(cost).toBeGreaterThan(0);
    expect(cost).toBeLessThanOrEqual(0.05);
    batches.command(id, { type: 'resume', cost: 100 });
    expect((await batches.settled(id)).status).toBe('ended');
  });

  it("goes past one run's fault, but pauses when every run has one", async () => {
    const { gate, batches } = setUp();
    const fail = () => Promise.reject(new Fault(say('No credit.', '余额不足。')));
    gate.pass = async (call) => call === 1 && fail();
    const one = batches.create({ ...request, concurrency: 1 });
    expect(await batches.settled(one.id)).toMatchObject({ status: 'paused', ended: 5 });

    Object.assign(gate, { calls: 0, pass: fail });
    const all = batches.create({ ...request, concurrency: 1 });
    expect((await batches.settled(all.id)).notice.en).toBe('No credit.');
    expect(gate.calls).toBe(3);
  });

  it('stops every unfinished run when cancelled, and is deleted with its runs', async () => {
    const { gate, batches, workspace } = setUp();
    let open;
    const opened = new Promise((resolve) => (open = resolve));
    gate.pass = () => opened;
    const { id } = batches.create({ ...request, concurrency: 2 });
    await vi.waitFor(() => expect(gate.calls).toBe(2));
    batches.command(id, { type: 'cancel' });
    open();
    expect(await batches.settled(id)).toMatchObject({ status: 'ended', solved: 0 });
    expect(workspace.list(id).map(({ outcome }) => outcome)).toEqual(Array(6).fill('stopped'));
    await batches.delete(id);
    expect([...batches.list(), ...workspace.list()]).toEqual([]);
  });
});
