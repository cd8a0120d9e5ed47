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
import { WriteBuffer, type BufferedWrites } from './write-buffer';

export type RunListener = (message: RunEvent | LiveMessage) => void;

/** Keeps a run's tree, its stored log and its stored summary in step, and tells the viewers. */
export class RunWriter implements BufferedWrites {
  tree: Tree;
  journal: Journal;
  run: Run;
  /** What the log does not say: that the run is at work, or why it paused. */
  activity: () => Partial<Run> = () => ({});
  onLost: (error: unknown) => void = () => undefined;
  private readonly buffer: WriteBuffer;
  private readonly unstored: RunEvent[] = [];
  private hasDeferred = false;

  constructor(
    private readonly store: Store,
    run: Run,
    readonly tell: RunListener,
    /** Whether someone may act on each event, and so must hear it before the next is made. */
    private readonly isFollowed: () => boolean = () => true,
  ) {
    this.run = run;
    this.tree = fold(store.read(run.id));
    this.buffer = new WriteBuffer(store);
    this.journal = new Journal(store, run.id, this.buffer);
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
    this.buffer.flush();
    return this.store.read(this.run.id, after);
  }

  /** Stores events with the summary that they lead to, all or none. */
  append(...unsealed: UnsealedEvent[]): void {
    this.buffer.flush();
    this.take(unsealed);
    this.buffer.flush();
  }

  /** Applies an event now, and stores it with the run's other writes. `onLost` hears if that fails. */
  appendSoon(event: UnsealedEvent): void {
    if (this.isFollowed()) return this.append(event);
    this.take([event]);
    this.hasDeferred = true;
  }

  write(): void {
    if (this.unstored.length === 0) return;
    this.store.append(this.run.id, this.unstored);
    this.store.putRun(this.summary());
  }

  onStored(): void {
    this.hasDeferred = false;
    for (const event of this.unstored.splice(0)) this.tell(event);
  }

  /** The tree must not stay ahead of the log. */
  onFailure(error: unknown): void {
    if (this.unstored.splice(0).length === 0) return;
    const { hasDeferred } = this;
    this.hasDeferred = false;
    if (hasDeferred) this.onLost(error);
    Object.assign(this.tree, fold(this.store.read(this.run.id)));
  }

  private take(events: UnsealedEvent[]): void {
    this.buffer.defer(this);
    try {
      for (const unsealed of events) {
        const event = seal(unsealed, this.tree.seq + 1, Date.now());
        this.unstored.push(event);
        apply(this.tree, event);
      }
    } catch (error) {
      this.onFailure(error);
      throw error;
    }
  }

  summary(): Run {
    this.run = Object.assign(summarise(this.run, this.tree, this.journal.spent), this.activity());
    if (this.tree.effect) this.run.effect = this.tree.effect;
    return this.run;
  }

  /** Stores and announces a change that is no event, such as a pause. */
  publish(): Run {
    try {
      this.buffer.transaction(() => this.store.putRun(this.summary()));
    } finally {
      this.tell({ live: 'status', run: this.summary() });
    }
    return this.run;
  }
}
