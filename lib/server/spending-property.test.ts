import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isInputError, MEASURES } from '@/lib/core';
import { once } from '@/lib/engine';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { PRICE, startBillingServer } from './testing/billing-server';
import { openTestHost } from './testing/open-test-host';

const ROUNDS = Number(process.env.THOUGHTSCOPE_SPENDING_ROUNDS ?? 8);
const SEED = Number(process.env.THOUGHTSCOPE_SPENDING_SEED ?? 24);

/** Each is paid for under a model of its own name, so the server bills them apart. */
const PAYERS = ['run', 'batch', 'experiment'];
/** About what one call takes. */
const UNIT = { cost: 0.2, calls: 1, tokens: 400 };
const SHORT = { maxTokens: 100 };
const HANDS = ['4 5 6 10', '1 2 4 7', '2 5 8 11', '3 4 4 13'];

const of = (...choices) => fc.constantFrom(...choices);
const steps = fc.oneof(
  { weight: 5, arbitrary: fc.record({ to: of('run', 'row'), what: of('resume', 'step', 'ask') }) },
  { weight: 2, arbitrary: fc.record({ to: of('run', 'row'), what: of('pause', 'stop') }) },
  { weight: 2, arbitrary: fc.record({ to: of('row'), what: of('fork', 'delete') }) },
  { weight: 6, arbitrary: fc.record({ to: of(...PAYERS), what: of('resume', 'raise', 'other') }) },
  { weight: 2, arbitrary: fc.record({ to: of(...PAYERS), what: of('pause', 'stop') }) },
  { weight: 1, arbitrary: fc.record({ to: of('batch'), what: of('cancel') }) },
  { weight: 2, arbitrary: fc.record({ to: of('process'), what: of('restart', 'crash') }) },
  { weight: 3, arbitrary: fc.record({ to: of('server'), what: of('hold', 'release') }) },
);
const scenarios = fc.record({
  measure: of(...MEASURES),
  units: fc.integer({ min: 3, max: 9 }),
  concurrency: of(1, 3, 8),
  server: fc.record({ uncounted: fc.boolean(), ignoresN: fc.boolean() }),
  troubles: fc.array(of(undefined, undefined, 'busy', 'broken'), { minLength: 1, maxLength: 7 }),
  steps: fc.array(
    fc.record({
      step: steps,
      process: of(0, 0, 1),
      row: fc.nat(7),
      twice: of(false, 'with its key', 'without a key'),
      wait: of(0, 0, 3, 12),
    }),
    { minLength: 12, maxLength: 24 },
  ),
});

/** Two processes on one data folder, with a capped run, batch and experiment at work. */
async function openWorld({ measure, units, concurrency, troubles, server: options }) {
  const trouble = (count) => (count % 2 ? undefined : troubles[count % troubles.length]);
  const server = await startBillingServer({ ...options, trouble });
  const prices = Object.fromEntries(PAYERS.map((payer) => [`openai/${payer}`, PRICE]));
  const files = { 'config.json': JSON.stringify({ prices }) };
  const [cwd, env] = [temporaryFolder(), { OPENAI_BASE_URL: server.url }];
  const open = () => openTestHost({ cwd, env, files });
  const hosts = [open(), open()];
  const caps = Object.fromEntries(PAYERS.map((payer) => [payer, units * UNIT[measure]]));
  const budget = { [measure]: caps.run };
  const spec = {
    task: 'game24',
    concurrency,
    proposer: SHORT,
    evaluator: { ...SHORT, samples: 2 },
  };

  const [{ workspace, batches, analysis }] = hosts;
  const studied = await workspace.run({ task: 'game24', input: HANDS[0], strategy: 'greedy' });
  const evaluator = { ...spec.evaluator, model: 'openai/experiment' };
  const trial = { run: studied.id, evaluator, budget, concurrency };
  const rows = HANDS.map((input) => ({ input }));
  const ids = {
    experiment: (await analysis.experiments.create(trial, 'practice')).id,
    run: workspace.create({ ...spec, input: HANDS[0], model: 'openai/run', budget }).id,
    batch: batches.create({ name: '', spec: { ...spec, model: 'openai/batch' }, rows, ...budget })
      .id,
  };
  const rowIds = workspace.list(ids.batch).map(({ id }) => id);
  return { server, open, hosts, caps, ids, rowIds, measure };
}

function commandFor({ caps, measure }, { to, what }) {
  if (what === 'ask') return { type: 'rescore', node: 1 };
  if (what !== 'raise' && what !== 'other') return { type: what };
  if (what === 'raise') caps[to] += 3 * UNIT[measure];
  const another = measure === 'calls' ? 'cost' : 'calls';
  const limits = what === 'raise' ? { [measure]: caps[to] } : { [another]: 1000 };
  return { type: 'resume', ...(to === 'batch' ? limits : { budget: limits }) };
}

async function take(world, { step, process, row, twice }, key) {
  const { server, hosts, ids, rowIds } = world;
  const { workspace, batches, analysis, close } = hosts[process];
  const { to, what } = step;
  if (to === 'server') return server[what]();
  if (to === 'process') {
    // After a crash nothing more is written, and the calls in flight are nobody's.
    if (what === 'crash') workspace.store.close();
    else await close();
    return void (hosts[process] = world.open());
  }
  const id = to === 'row' ? rowIds[row % rowIds.length] : ids[to];
  const command = commandFor(world, step);
  const act = () => {
    if (what === 'delete') return workspace.delete(id);
    if (what !== 'fork') {
      return ({ batch: batches, experiment: analysis.experiments }[to] ?? workspace).command(
        id,
        command,
      );
    }
    rowIds.push(workspace.fork(id, { at: 1 }).id);
    return workspace.command(rowIds.at(-1), { type: 'resume' });
  };
  const send = () =>
    once(workspace.store, twice === 'without a key' ? undefined : key, [id, command], act).catch(
      // Such as a run that is gone, or that the other process holds.
      (error) => expect(isInputError(error), error.stack).toBe(true),
    );
  await Promise.all(twice ? [send(), send()] : [send()]);
}

function expectWithinCaps({ server, caps, measure }) {
  for (const payer of PAYERS) {
    expect(server.billOf(payer)[measure], payer).toBeLessThanOrEqual(caps[payer] + 1e-9);
  }
}

async function comeToRest({ server, hosts, ids, rowIds }) {
  server.release();
  for (const { workspace, batches, analysis } of hosts) {
    await Promise.all([batches.settled(ids.batch), analysis.experiments.settled(ids.experiment)]);
    await Promise.allSettled([ids.run, ...rowIds].map((id) => workspace.settled(id)));
  }
}

test(
  "whatever is sent, doubled, deleted or killed, the server's own bill never passes a cap",
  async () => {
    const shares = [];
    const property = fc.asyncProperty(scenarios, async (scenario) => {
      const world = await openWorld(scenario);
      const { server, hosts, caps, measure } = world;
      try {
        for (const [index, move] of scenario.steps.entries()) {
          await take(world, move, `key-${index}`);
          await sleep(move.wait);
          expectWithinCaps(world);
        }
        // Whatever is left is then spent.
        await comeToRest(world);
        for (const to of PAYERS)
          await take(world, { step: { to, what: 'resume' }, process: 0 }, to);
        await comeToRest(world);
        expectWithinCaps(world);
        shares.push(...PAYERS.map((payer) => server.billOf(payer)[measure] / caps[payer]));
      } finally {
        await Promise.all(hosts.map((host) => host.close()));
        await server.close();
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: ROUNDS, endOnFailure: true });
    // Spending nothing would keep any cap.
    expect(shares.reduce((sum, share) => sum + share) / shares.length).toBeGreaterThan(0.5);
  },
  15_000 * ROUNDS,
);
