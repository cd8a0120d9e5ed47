import {
  annotationsOf,
  clip,
  commandSchema,
  deleteAnnotations,
  deleteSpans,
  fingerprint,
  fold,
  forkSchema,
  InputError,
  PRACTICE_MODEL,
  renumbered,
  say,
  seal,
  specInputSchema,
  validate,
  type Batch,
  type CallRecord,
  type LiveCall,
  type Phrase,
  type Run,
  type RunFilter,
  type RunLog,
  type StagedWrite,
  type Store,
  type Tree,
} from '@/lib/core';
import { builtInModels } from '@/lib/models';
import { Jobs, Ledger, noticed, type RunListener } from '@/lib/runner';
import { MemoryStore } from '@/lib/store/memory-store';
import { cappedPayerOf, closeAccountsOf } from './accounts';
import { CATALOGUE } from './catalogue';
import { forkedSpec, forkName } from './fork';
import { Listeners } from './listeners';
import { firstLog, newId, runOf, writesOf, type NewIdentity } from './new-run';
import { OutsideRuns } from './outside-runs';
import { planFor, type Environment } from './resolve-spec';
import { Runners } from './runners';

export interface WorkspaceOptions extends Partial<Environment> {
  store?: Store;
}

/** Every run in a store, and all that can be done to one. The server, CLI and page share it. */
export class Workspace {
  readonly store: Store;
  readonly environment: Environment;
  /** Batches, experiments and sweeps at work. */
  readonly jobs: Jobs;
  readonly ledger: Ledger;
  readonly outside: OutsideRuns = new OutsideRuns(this, (id, message) =>
    this.listeners.tell(id, message),
  );
  private readonly listeners = new Listeners();
  private readonly runners: Runners;

  constructor(options: WorkspaceOptions = {}) {
    const { store, catalogue = CATALOGUE, models = builtInModels, services = {} } = options;
    this.store = store ?? new MemoryStore();
    this.jobs = new Jobs(this.store);
    this.ledger = new Ledger(this.store);
    this.environment = { catalogue, models, services };
    this.runners = new Runners(this.store, this.ledger, this.listeners, (spec) =>
      planFor(spec, this.environment),
    );
  }

  /** Checks a spec, stores the run, and starts it unless the spec says `paused`. */
  create(given: unknown, batch: string | null = null, label?: string): Run {
    const { paused } = validate(specInputSchema, given);
    const log = firstLog(given, this.environment);
    const run = this.add(log, { mode: 'driven', batch, label });
    return paused ? run : this.command(run.id, { type: 'resume' });
  }

  /** Runs a spec until it ends, or pauses by itself. */
  async run(spec: unknown): Promise<Run> {
    return this.settled(this.create(spec).id);
  }

  /** Stores a whole log as a run, or nothing. */
  add(log: RunLog, identity: NewIdentity): Run {
    const run = runOf(log, { id: newId(), ...identity });
    this.store.transaction(() => {
      for (const write of writesOf(this.store, run, log)) write();
    });
    return run;
  }

  /** Stages each log as a run, and gives their ids. A long log takes many transactions. */
  async addStaged(
    stage: StagedWrite,
    logs: Iterable<RunLog> | AsyncIterable<RunLog>,
    identity: NewIdentity | ((log: RunLog) => NewIdentity),
  ): Promise<string[]> {
    const { store } = this;
    const ids: string[] = [];
    async function* writes(): AsyncGenerator<() => void> {
      for await (const log of logs) {
        const own = typeof identity === 'function' ? identity(log) : identity;
        const run = runOf(log, { id: newId(), ...own });
        ids.push(run.id);
        yield* writesOf(store, run, log);
      }
    }
    await stage.each(writes(), (write) => write());
    return ids;
  }

  addBatch(fields: Pick<Batch, 'name' | 'kind'> & Partial<Batch>): Batch {
    const batch = { id: newId(), createdAt: Date.now(), warnings: [], ...fields };
    this.store.putBatch(batch);
    return batch;
  }

  /** The batch that gathers the runs which other programs send under a name. It is made on first use. */
  batchNamed(name: string): Batch {
    const id = `live-${fingerprint(name).toString(16)}`;
    return this.store.getBatch(id) ?? this.addBatch({ id, name, kind: 'import', live: true });
  }

  /** Stores a file's runs as one batch, or nothing. */
  import(name: string, logs: RunLog[], warnings: Phrase[] = []): { batch: string; runs: string[] } {
    return this.store.transaction(() => {
      const batch = this.addBatch({ name, kind: 'import', warnings }).id;
      return { batch, runs: logs.map((log) => this.add(log, { mode: 'imported', batch }).id) };
    });
  }

  get(id: string): Run {
    const run = this.store.getRun(id);
    if (run) return this.runners.withLiveStatus(run);
    const shown = clip(id, 60);
    throw new InputError(say(`There is no run "${shown}".`, `没有运行“${shown}”。`), 'not_found');
  }

  list(batch?: string): Run[] {
    return this.find({ batch });
  }

  find(filter: RunFilter): Run[] {
    return this.store.findRuns(filter).map((run) => this.runners.withLiveStatus(run));
  }

  /** The tree at a moment. The latest may be the runner's own, so read it at once and leave it. */
  tree(id: string, at?: number): Tree {
    const { seq } = this.get(id);
    checkMoment(at, seq);
    const live = this.runners.get(id)?.writer.tree;
    return live?.seq === (at ?? seq) ? live : fold(this.store.read(id, 0, at));
  }

  /** The events up to a moment, with the journal entries that they use and their thoughts' labels. */
  log(id: string, at?: number): RunLog {
    const { name, seq } = this.get(id);
    checkMoment(at, seq);
    const events = this.store.read(id, 0, at);
    const keys = new Set(events.flatMap((event) => event.calls?.map(({ key }) => key) ?? []));
    const calls = [...keys].flatMap((key) => this.store.getCall(id, key) ?? []);
    const born = events.reduce(
      (sum, it) => sum + (it.type === 'expand' ? it.thoughts.length : 0),
      1,
    );
    const annotations = renumbered(annotationsOf(this.store, id), (it) =>
      it < born ? it : undefined,
    );
    return { name, events, calls, ...(annotations && { annotations }) };
  }

  call(id: string, key: string): CallRecord {
    const call = this.store.getCall(this.get(id).id, key);
    if (call) return call;
    const why = say(
      'This run has no such call in its journal. It may have been left out before sharing.',
      '调用记录中没有这一项。它可能在分享之前已被去掉。',
    );
    throw new InputError(why, 'not_found');
  }

  /** Loads what a run's rules need. In a browser, await it before a thought is added. */
  async prepare(id: string): Promise<void> {
    if (this.get(id).mode !== 'driven') return;
    await planFor(this.tree(id).spec, this.environment).task.problem.prepare?.();
  }

  /** Returns once the command is stored. */
  command(id: string, given: unknown): Run {
    const run = this.get(id);
    const command = validate(commandSchema, given);
    if (run.mode === 'imported') {
      const why = say(
        'An imported run never changes. Fork it to go on.',
        '导入的运行不可修改。请创建分叉后继续。',
      );
      throw new InputError(why, 'conflict');
    }
    if (run.mode === 'external') return this.outside.command(id, command);
    return this.runners.open(run).command(command);
  }

  /** Gives up a run's calls in flight, and leaves it paused. */
  interrupt(id: string): void {
    this.runners.get(id)?.interrupt();
  }

  /** Drops a run's notice that it is held by a cap which has since changed. */
  forgetHold({ heldBy, ...held }: Run): void {
    if (this.store.isClaimed(held.id)) return;
    this.runners.forget(held.id);
    const run = { ...held, ...noticed(null) };
    this.store.putRun(run);
    this.listeners.tell(run.id, { live: 'status', run });
  }

  /** Waits until the run is paused or has ended. */
  async settled(id: string): Promise<Run> {
    await this.runners.get(id)?.settled();
    return this.get(id);
  }

  /** A new, paused run with a copy of this one's events up to a moment. */
  fork(id: string, given: unknown): Run {
    const parent = this.get(id);
    const { at = parent.seq, name, paused, ...changes } = validate(forkSchema, given);
    const log = this.log(id, at);
    const tree = fold(log.events);
    // An imported run's model is only a name in a file, so its fork starts on the practice model.
    if (parent.mode !== 'driven') changes.model ??= PRACTICE_MODEL;
    if (Object.keys(changes).length > 0 || tree.end) {
      const spec = forkedSpec(tree, changes, this.environment);
      log.events.push(seal({ type: 'config', by: 'user', spec }, at + 1, Date.now()));
    }
    // A fork is no way around a batch's cap. It leaves that only for a cap that is given to it.
    const ownCap = (changes.budget?.cost ?? tree.spec.budget.cost) !== tree.spec.budget.cost;
    const capsFrom = ownCap ? undefined : cappedPayerOf(this.store, parent);
    return this.add(
      {
        ...log,
        // A fork will have a diagnosis of its own.
        annotations: { ...log.annotations, reportNotes: undefined },
        name: name || forkName(log.name, this.store.findRuns({ forks: true }), tree.spec.language),
      },
      { mode: 'driven', forkOf: { run: id, at }, capsFrom },
    );
  }

  rename(id: string, given: unknown): Run {
    const name = validate(specInputSchema.shape.name.unwrap().trim().min(1), given, 'name');
    const run = { ...this.get(id), name };
    this.store.putRun(run);
    const writer = this.runners.get(id)?.writer;
    if (writer) writer.run = { ...writer.run, name };
    this.listeners.tell(id, { live: 'status', run });
    return run;
  }

  async delete(id: string): Promise<void> {
    await this.remove([this.get(id)]);
    await this.store.sweep();
  }

  /** Deletes a few runs, all or none. Their disk comes back with the store's next sweep. */
  async remove(runs: Run[]): Promise<void> {
    const { store } = this;
    await this.runners.close(runs.map(({ id }) => id));
    store.transaction(() => {
      for (const run of runs) {
        if (store.isClaimed(run.id)) throw new InputError(BUSY_ELSEWHERE, 'conflict');
        closeAccountsOf(store, run);
        deleteAnnotations(store, run.id);
        deleteSpans(store, run.id);
        store.deleteRun(run.id);
      }
    });
    for (const { id } of runs) this.listeners.tell(id, { live: 'deleted' });
  }

  /** The calls of a run that this process has under way, each with its text so far. */
  callsUnderWay(id: string): LiveCall[] {
    return this.runners.get(id)?.calls ?? [];
  }

  /** Hears a run's events and live messages, as far as this process writes them. */
  subscribe(id: string, listener: RunListener): () => void {
    return this.listeners.add(id, listener, true);
  }

  /** Like `subscribe`, but events may come several at once, so it does not slow the run. */
  watch(id: string, listener: RunListener): () => void {
    return this.listeners.add(id, listener, false);
  }

  /** Tells a run's viewers that it was written straight to the store. */
  announce(id: string): void {
    const run = this.listeners.has(id) && this.store.getRun(id);
    if (run) this.listeners.tell(id, { live: 'status', run });
  }

  /** Stops all work, leaving it paused, ends the tool servers, and only then closes the store. */
  async close(): Promise<void> {
    await Promise.all([this.jobs.close(), this.runners.close()]);
    await this.store.sweep();
    this.store.close();
  }
}

const BUSY_ELSEWHERE = say(
  'Another thoughtscope process is working on this run, so it cannot be deleted yet.',
  '另一个 thoughtscope 进程正在处理这次运行，暂时无法删除。',
);

function checkMoment(at: number | undefined, last: number): void {
  if (at === undefined || (Number.isInteger(at) && at >= 0 && at <= last)) return;
  throw new InputError(
    say(`at: this run's events go from 1 to ${last}.`, `at：事件编号的范围是 1 到 ${last}。`),
  );
}
