import { merged, say, type Run, type RunSpec, type Store } from '@/lib/core';
import { noticed, Purse, Runner, RunWriter, type Ledger, type Plan } from '@/lib/runner';
import { accountsOf } from './accounts';
import type { Listeners } from './listeners';

/** Runs at rest keep their trees in memory up to this many; older ones are folded again. */
const IDLE_RUNNERS = 8;

const INTERRUPTED = say(
  'The process that was running this stopped. Resume to go on; stored replies are not paid for again.',
  '运行它的进程已停止。可以继续；已保存的回复不会重复付费。',
);

/** The runners of one process: those at work, and the few that were last used. */
export class Runners {
  private readonly byRun = new Map<string, Runner>();

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly listeners: Listeners,
    private readonly planFor: (spec: RunSpec) => Plan,
  ) {}

  get(id: string): Runner | undefined {
    return this.byRun.get(id);
  }

  /** A runner that is up to date with the store. */
  open(run: Run): Runner {
    const { byRun } = this;
    let runner = byRun.get(run.id);
    if (!runner || (!runner.isWorking && runner.writer.isStale)) {
      void runner?.close();
      runner = this.create(run);
    }
    runner.writer.run = { ...runner.writer.run, name: run.name };
    byRun.delete(run.id);
    const idle = [...byRun].filter(([, other]) => !other.isWorking);
    for (const [id] of idle.slice(0, -IDLE_RUNNERS)) this.forget(id);
    byRun.set(run.id, runner);
    return runner;
  }

  /** For a runner at rest. */
  forget(id: string): void {
    void this.byRun.get(id)?.close();
    this.byRun.delete(id);
  }

  /** Stops these runners, or all, and lets go of them. */
  async close(ids = [...this.byRun.keys()]): Promise<void> {
    const { byRun } = this;
    // A command that comes meanwhile, such as its batch's, may set one going again.
    do await Promise.all(ids.map((id) => byRun.get(id)?.close()));
    while (ids.some((id) => byRun.get(id)?.isWorking));
    for (const id of ids) byRun.delete(id);
  }

  /** A summary that says "running" with no living owner was left by a crash. */
  withLiveStatus(run: Run): Run {
    const atWork = run.status === 'running' || run.status === 'pausing';
    if (!atWork || run.mode !== 'driven') return run;
    const runner = this.byRun.get(run.id);
    if (runner?.isWorking || this.store.isClaimed(run.id)) return run;
    // The store could not take the last summary, as when the disk is full.
    if (runner && !runner.writer.isStale) return runner.writer.summary();
    return { ...run, status: 'paused', ...noticed(INTERRUPTED) };
  }

  private create(run: Run): Runner {
    const { store, listeners } = this;
    const writer = new RunWriter(
      store,
      run,
      (message) => listeners.tell(run.id, message),
      () => listeners.hasInStep(run.id),
    );
    const limits = () => {
      const { budget, concurrency } = writer.tree.spec;
      return merged(budget, { concurrency });
    };
    const purse = new Purse(this.ledger, accountsOf(store, run, limits), writer.journal);
    return new Runner(writer, purse, this.planFor, () => listeners.has(run.id));
  }
}
