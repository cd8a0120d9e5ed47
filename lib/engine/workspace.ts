import {
  annotationsOf,
  clip,
  commandSchema,
  deleteAnnotations,
  deleteSpans,
  draftAt,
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
  type Birth,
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
import { excerpt } from '@/lib/core/markup';
import { builtInModels } from '@/lib/models';
import { Jobs, Ledger, noticed, Purse, Runner, RunWriter, type RunListener } from '@/lib/runner';
import { MemoryStore } from '@/lib/store/memory-store';
import { accountsOf, cappedPayerOf, closeAccountsOf } from './accounts';
import { CATALOGUE } from './catalogue';
import { forkedSpec, forkName } from './fork';
import { runOf, writesOf, type NewIdentity } from './new-run';
import { OutsideRuns } from './outside-runs';
import { planFor, resolveSpec, type Environment } from './resolve-spec';

export interface WorkspaceOptions extends Partial<Environment> {
  store?: Store;
}

/** Runs at rest keep their trees in memory up to this many; older ones are folded again. */
const IDLE_RUNNERS = 8;

/** Every run in a store, and all that can be done to one. The server, CLI and page share it. */
export class Workspace {
  readonly store: Store;
  readonly environment: Environment;
  /** Batches, experiments and sweeps at work. */
  readonly jobs: Jobs;
  readonly ledger: Ledger;
  readonly outside: OutsideRuns = new OutsideRuns(this, (id, message) => this.tell(id, message));
  private readonly runners = new Map<string, Runner>();
  private readonly listeners = new Map<string, Set<RunListener>>();

  constructor(options: WorkspaceOptions = {}) {
    const { store, catalogue = CATALOGUE, models = builtInModels, services = {} } = options;
    this.store = store ?? new MemoryStore();
    this.jobs = new Jobs(this.store);
    this.ledger = new Ledger(this.store);
    this.environment = { catalogue, models, services };
  }

  /** Checks a spec, stores the run, and starts it unless the spec says `paused`. */
  create(given: unknown, batch: string | null = null, label?: string): Run {
    const { name, paused } = validate(specInputSchema, given);
    const { spec, task } = resolveSpec(given, this.environment);
    const { problem } = task;
    const start = draftAt(problem, problem.start, false);
    const root: Birth = { ...start, id: 0, parents: [], kind: 'problem', text: problem.title };
    const first = seal({ type: 'config', by: 'strategy', spec, root }, 1, Date.now());
    const log = { name: name || excerpt(problem.title, 80), events: [first], calls: [] };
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
    if (run) return this.withLiveStatus(run);
    const shown = clip(id, 60);
    throw new InputError(say(`There is no run "${shown}".`, `没有运行“${shown}”。`), 'not_found');
  }

  list(batch?: string): Run[] {
    return this.find({ batch });
  }

  find(filter: RunFilter): Run[] {
    return this.store.findRuns(filter).map((run) => this.withLiveStatus(run));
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
    const why = say('This run has no such call in its journal.', '调用记录中没有这一项。');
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
    return this.runnerFor(run).command(command);
  }

  /** Gives up a run's calls in flight, and leaves it paused. */
  interrupt(id: string): void {
    this.runners.get(id)?.interrupt();
  }

  /** Drops a run's notice that it is held by a cap which has since changed. */
  forgetHold({ heldBy, ...held }: Run): void {
    if (this.store.isClaimed(held.id)) return;
    void this.runners.get(held.id)?.close();
    this.runners.delete(held.id);
    const run = { ...held, ...noticed(null) };
    this.store.putRun(run);
    this.tell(run.id, { live: 'status', run });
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
    this.tell(id, { live: 'status', run });
    return run;
  }

  async delete(id: string): Promise<void> {
    await this.remove([this.get(id)]);
    await this.store.sweep();
  }

  /** Deletes a few runs, all or none. Their disk comes back with the store's next sweep. */
  async remove(runs: Run[]): Promise<void> {
    const { store, runners } = this;
    // A command that comes meanwhile, such as its batch's, may set one going again.
    do await Promise.all(runs.map(({ id }) => runners.get(id)?.close()));
    while (runs.some(({ id }) => runners.get(id)?.isWorking));
    for (const { id } of runs) runners.delete(id);
    store.transaction(() => {
      for (const run of runs) {
        if (store.isClaimed(run.id)) throw new InputError(BUSY_ELSEWHERE, 'conflict');
        closeAccountsOf(store, run);
        deleteAnnotations(store, run.id);
        deleteSpans(store, run.id);
        store.deleteRun(run.id);
      }
    });
    for (const { id } of runs) this.tell(id, { live: 'deleted' });
  }

  /** The calls of a run that this process has under way, each with its text so far. */
  callsUnderWay(id: string): LiveCall[] {
    return this.runners.get(id)?.calls ?? [];
  }

  /** Hears a run's events and live messages, as far as this process writes them. */
  subscribe(id: string, listener: RunListener): () => void {
    const listeners = this.listeners.get(id) ?? new Set();
    this.listeners.set(id, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.listeners.delete(id);
    };
  }

  /** Tells a run's viewers that it was written straight to the store. */
  announce(id: string): void {
    const run = this.listeners.has(id) && this.store.getRun(id);
    if (run) this.tell(id, { live: 'status', run });
  }

  /** Stops all work, leaving it paused, ends the tool servers, and only then closes the store. */
  async close(): Promise<void> {
    await Promise.all([this.jobs.close(), ...[...this.runners.values()].map((it) => it.close())]);
    this.runners.clear();
    await this.store.sweep();
    this.store.close();
  }

  private tell(id: string, message: Parameters<RunListener>[0]): void {
    for (const listener of this.listeners.get(id) ?? []) listener(message);
  }

  /** A summary that says "running" with no living owner was left by a crash. */
  private withLiveStatus(run: Run): Run {
    const atWork = run.status === 'running' || run.status === 'pausing';
    if (!atWork || run.mode !== 'driven') return run;
    const runner = this.runners.get(run.id);
    if (runner?.isWorking || this.store.isClaimed(run.id)) return run;
    // The store could not take the last summary, as when the disk is full.
    if (runner && !runner.writer.isStale) return runner.writer.summary();
    return { ...run, status: 'paused', ...noticed(INTERRUPTED) };
  }

  private runnerFor(run: Run): Runner {
    let runner = this.runners.get(run.id);
    if (!runner || (!runner.isWorking && runner.writer.isStale)) {
      void runner?.close();
      const writer = new RunWriter(this.store, run, (message) => this.tell(run.id, message));
      const watched = (): boolean => this.listeners.has(run.id);
      const limits = () => ({
        ...writer.tree.spec.budget,
        concurrency: writer.tree.spec.concurrency,
      });
      const purse = new Purse(this.ledger, accountsOf(this.store, run, limits), writer.journal);
      runner = new Runner(writer, purse, (spec) => planFor(spec, this.environment), watched);
    }
    runner.writer.run = { ...runner.writer.run, name: run.name };
    this.runners.delete(run.id);
    const idle = [...this.runners].filter(([, other]) => !other.isWorking);
    for (const [id, old] of idle.slice(0, -IDLE_RUNNERS)) {
      this.runners.delete(id);
      void old.close();
    }
    this.runners.set(run.id, runner);
    return runner;
  }
}

const BUSY_ELSEWHERE = say(
  'Another thoughtscope process is working on this run, so it cannot be deleted yet.',
  '另一个 thoughtscope 进程正在处理这次运行，暂时无法删除。',
);
const INTERRUPTED = say(
  'The process that was running this stopped. Resume to go on; stored replies are not paid for again.',
  '运行它的进程已停止。可以继续；已保存的回复不会重复付费。',
);

function checkMoment(at: number | undefined, last: number): void {
  if (at === undefined || (Number.isInteger(at) && at >= 0 && at <= last)) return;
  throw new InputError(
    say(`at: this run's events go from 1 to ${last}.`, `at：事件编号的范围是 1 到 ${last}。`),
  );
}

export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
