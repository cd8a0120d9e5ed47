import { describe, expect, test } from 'vitest';
import {
  apply,
  checkEvent,
  emptyTree,
  fold,
  isCut,
  judgedIn,
  makeCut,
  runEventSchema,
  seededRandom,
  type ModelSource,
  type RunEvent,
  type RunLog,
  type Tree,
} from '@/lib/core';
import { planFor, Workspace, type WorkspaceOptions } from '@/lib/engine';
import { writeExport, readImport } from '@/lib/formats';
import { builtInModels } from '@/lib/models';
import type { Plan } from '@/lib/runner';
import { checkAnEdit, checkUndo } from './promises';
import { meddle } from './random-edits';

export interface Subject {
  name: string;
  /** Small runs. Each check is made on each of them. */
  specs: object[];
  /** Asserts that an unedited run did what a plain loop does. */
  textbook(run: { tree: Tree; log: RunLog; plan: Plan }): void | Promise<void>;
  /** For a strategy that needs its own catalogue, models or services. */
  workspace?: Omit<WorkspaceOptions, 'store'>;
}

/** Without what the clock decides, and as it comes back from a store. */
export function timeless(events: RunEvent[]) {
  return JSON.parse(JSON.stringify(events.map(({ time, took, ...event }) => event)));
}

/** Each reply comes after a different wait. */
function jittery(models: ModelSource, seed: number): ModelSource {
  return (name, run) => {
    const model = models(name, run);
    return {
      ...model,
      async complete(request, hooks) {
        const turns = seededRandom(seed, hooks.key)() * 6;
        for (let i = 0; i < turns; i++) await new Promise(setImmediate);
        return model.complete(request, hooks);
      },
    };
  };
}

function spread(last: number, count: number) {
  const step = Math.max(1, Math.floor(last / count)) | 1;
  return Array.from({ length: last }, (_, i) => i + 1).filter((at) => at < 6 || at % step === 0);
}

/** Reads a log event by event, and fails where the strategy did what it must not. */
function audit(events: RunEvent[], lines: string[]) {
  const tree = emptyTree();
  const users = () => JSON.stringify(tree.thoughts.map((it) => [it.userScore, it.userMark]));
  const isDead = (id: number) => tree.thoughts[id].dormant || isCut(tree.thoughts[id]);
  for (const event of events) {
    checkEvent(tree, event);
    const own = event.by === 'strategy';
    const where = `event ${event.seq}, ${event.type}`;
    if (own && event.type === 'step') expect(lines, where).toContain(event.line);
    if (own && event.type === 'step') expect(event.why.zh, where).toBeTruthy();
    if (own && event.type === 'expand') expect(isDead(event.node), where).toBe(false);
    if (own && event.type === 'end' && event.answer) expect(isDead(event.node), where).toBe(false);
    if (own && event.type === 'score') {
      const dead = event.scores.filter(({ node }) => {
        const { dormant, userMark } = tree.thoughts[node];
        return dormant || userMark?.mark === 'pruned';
      });
      expect(dead, where).toEqual([]);
    }
    const guarded = own && tree.edits.length > 0 && ['score', 'prune'].includes(event.type);
    const before = guarded ? users() : '';
    apply(tree, event);
    for (const cut of event.type === 'step' ? (event.cuts ?? []) : []) {
      expect(makeCut(cut, judgedIn(tree)).kept, where).toEqual(cut.kept);
    }
    if (guarded) expect(users(), where).toBe(before);
  }
}

/** The suite that every strategy passes. */
export function conformance({ name, specs, textbook, workspace: options = {} }: Subject) {
  const using = async <T>(work: (workspace: Workspace) => Promise<T>, more = {}) => {
    const workspace = new Workspace({ ...options, ...more });
    try {
      return await work(workspace);
    } finally {
      await workspace.close();
    }
  };
  const finish = async (workspace: Workspace, id: string) => {
    workspace.command(id, { type: 'resume' });
    const run = await workspace.settled(id);
    expect(run.status, run.notice ?? '').toBe('ended');
    return workspace.log(id);
  };
  const start = (workspace: Workspace, spec: object) =>
    workspace.create({ ...spec, paused: true }).id;
  const whole = (spec: object, more = {}) => using((it) => finish(it, start(it, spec)), more);
  const goOnFrom = (log: RunLog, at: number) =>
    using((workspace) => {
      const prefix = JSON.parse(JSON.stringify({ ...log, events: log.events.slice(0, at) }));
      return finish(workspace, workspace.add(prefix, { mode: 'driven' }).id);
    });
  const edited = (spec: object, seed: number) =>
    using(async (workspace) => {
      const id = start(workspace, spec);
      await meddle(workspace, id, seededRandom('edits', seed));
      const log = await finish(workspace, id);
      const tree = workspace.tree(id);
      return { log, tree, plan: planFor(tree.spec, workspace.environment) };
    });

  describe.each(specs.map((spec, i) => [i + 1, spec] as const))(
    `${name} conforms, %i`,
    (_, spec) => {
      test('a restart at any moment gives the same log', async () => {
        const log = await whole(spec);
        for (const at of spread(log.events.length - 1, 8)) {
          const again = await goOnFrom(log, at);
          expect(timeless(again.events), `from ${at}`).toEqual(timeless(log.events));
        }
      });

      test('so does a restart after edits', async () => {
        for (const seed of [1, 2, 3]) {
          const { log } = await edited(spec, seed);
          const last = log.events.findLast(({ by }) => by === 'user')?.seq ?? 1;
          for (const at of [last, Math.ceil((last + log.events.length - 1) / 2)]) {
            const again = await goOnFrom(log, at);
            expect(timeless(again.events), `seed ${seed} from ${at}`).toEqual(timeless(log.events));
          }
        }
      });

      test('latency and concurrency leave no trace in the log', async () => {
        const { events } = await whole(spec);
        for (const concurrency of [1, 3, 64]) {
          const models = jittery(options.models ?? builtInModels, concurrency);
          const other = await whole({ ...spec, concurrency }, { models });
          expect(timeless(other.events.slice(1))).toEqual(timeless(events.slice(1)));
        }
      });

      test('under random edits it ends, leaves dead thoughts alone and obeys the person', async () => {
        for (let seed = 4; seed < 4 + Number(process.env.EDIT_SEEDS ?? 6); seed++) {
          const { log, plan } = await edited(spec, seed);
          const lines = plan.strategy.pseudocode.map(({ id }) => id);
          audit(log.events, lines);
        }
      });

      test('what an edit promises happens, and what it offers works', async () => {
        for (let seed = 0; seed < Number(process.env.EDIT_SEEDS ?? 1); seed++) {
          await using(async (workspace) => {
            const random = seededRandom('promises', name, seed);
            const id = start(workspace, spec);
            for (let round = 0; round < 3; round++) {
              await meddle(workspace, id, random, 1);
              if (round === 2) await finish(workspace, id);
              for (let i = 0; i < 3; i++) await checkAnEdit(workspace, id, random);
            }
            for (let i = 0; i < 3; i++) checkUndo(workspace, id, random);
          });
        }
      });

      test('the live tree equals a fresh fold of the stored log', async () => {
        const { log, tree } = await edited(spec, 1);
        const stored = JSON.parse(JSON.stringify(log.events)).map((it) => runEventSchema.parse(it));
        expect(fold(stored)).toEqual(tree);
      });

      test('an export imports again unchanged', async () => {
        const { log } = await edited(spec, 2);
        const { body } = await writeExport(log, 'json');
        const [imported] = readImport(new TextEncoder().encode(body as string), 'run.json').logs;
        expect(imported.events).toEqual(JSON.parse(JSON.stringify(log.events)));
        expect((await writeExport(imported, 'json')).body).toBe(body);
      });

      test('unedited, it matches the textbook loop', async () => {
        await using(async (workspace) => {
          const log = await finish(workspace, start(workspace, spec));
          const tree = fold(log.events);
          await textbook({ tree, log, plan: planFor(tree.spec, workspace.environment) });
        });
      });
    },
  );
}
