import {
  apply,
  fold,
  InputError,
  say,
  seal,
  type LiveMessage,
  type Run,
  type RunEvent,
  type Store,
  type Tree,
  type UnsealedEvent,
} from '@/lib/core';
import { Journal } from './journal';
import { summarise } from './summary';

export type RunListener = (message: RunEvent | LiveMessage) => void;

/** Keeps a run's tree, its stored log and its stored summary in step, and tells the viewers. */
export class RunWriter {
  tree: Tree;
  journal: Journal;
  run: Run;
  /** What the log does not say: that the run is at work, or why it paused. */
  activity: () => Partial<Run> = () => ({});

  constructor(
    private readonly store: Store,
    run: Run,
    readonly tell: RunListener,
  ) {
    this.run = run;
    this.tree = fold(store.read(run.id));
    this.journal = new Journal(store, run.id);
  }

  /** Whether another process has written to the run since it was read. */
  get isStale(): boolean {
    const stored = this.store.getRun(this.run.id);
    if (stored?.seq !== this.tree.seq) return true;
    // An outside agent's calls are in no journal.
    return stored.mode === 'driven' && (stored.usage.calls ?? 0) > this.journal.spent.calls;
  }

  /** Takes the lease, or refuses. */
  claim(): void {
    if (this.store.claim(this.run.id)) return;
    throw new InputError(
      say(
        'Another thoughtscope process is working on this run. Wait for it, or fork the run.',
        '另一个 thoughtscope 进程正在处理这次运行。请等待，或创建分叉。',
      ),
      'conflict',
    );
  }

  release(): void {
    this.store.release(this.run.id);
  }

  read(after: number): RunEvent[] {
    return this.store.read(this.run.id, after);
  }

  /** Stores events with the summary that they lead to, all or none. */
  append(...unsealed: UnsealedEvent[]): void {
    const { seq } = this.tree;
    const events = unsealed.map((event, i) => seal(event, seq + 1 + i, Date.now()));
    try {
      this.store.transaction(() => {
        this.store.append(this.run.id, events);
        for (const event of events) apply(this.tree, event);
        this.store.putRun(this.summary());
      });
    } catch (error) {
      // The tree must never be ahead of the log.
      if (this.tree.seq !== seq) Object.assign(this.tree, fold(this.store.read(this.run.id)));
      throw error;
    }
    for (const event of events) this.tell(event);
  }

  summary(): Run {
    this.run = { ...summarise(this.run, this.tree, this.journal.spent), ...this.activity() };
    if (this.tree.effect) this.run.effect = this.tree.effect;
    return this.run;
  }

  /** Stores and announces a change that is no event, such as a pause. */
  publish(): Run {
    const run = this.summary();
    try {
      this.store.putRun(run);
    } finally {
      this.tell({ live: 'status', run });
    }
    return run;
  }
}
