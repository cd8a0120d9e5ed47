import pLimit, { type LimitFunction } from 'p-limit';
import type { Caps, Context, Tally, Tree } from '@/lib/core';
import {
  Account,
  yieldToEventLoop,
  Caller,
  contextFor,
  Halted,
  Journal,
  Ledger,
  Purse,
  Resources,
  type AskingPlan,
  type CallStore,
  type JobControl,
} from '@/lib/runner';
import { MemoryStore } from '@/lib/store/memory-store';
import { journalReplies } from './shared-journal';

export interface Limits {
  budget: Caps;
  concurrency: number;
}

export const USUAL_CONCURRENCY = 8;

/** Asks models outside any run, through one purse. After a failure no call starts. */
export class Asker {
  private readonly caller: Caller;
  private readonly resources = new Resources();
  private readonly turns: LimitFunction;
  private failure?: { error: unknown };

  constructor(
    private readonly purse: Purse,
    concurrency: number,
    private readonly control?: JobControl,
  ) {
    this.caller = new Caller(purse, { onLive() {}, onWait() {}, onNote() {} });
    // A prompt is written only when its turn comes, so few are in memory at once.
    this.turns = pLimit(concurrency);
    control?.paused.addEventListener('abort', () => purse.wake());
  }

  /** One whose account is not stored. Nor are its replies, unless it is given a place for them. */
  static inMemory({ budget, concurrency }: Limits, replies?: CallStore): Asker {
    const store = new MemoryStore();
    const terms = { limits: () => ({ ...budget, concurrency }), earlier: () => [] };
    const account = new Account(store, 'grading', 'memory', terms);
    const journal = new Journal(replies ?? journalReplies(store, 'memory'), 'memory');
    return new Asker(new Purse(new Ledger(store), [account], journal), concurrency);
  }

  /** What was paid for. A reply from the shared journal is free. */
  get spent(): Tally {
    return this.purse.journal.spent;
  }

  /** Lends `work` a context for the tree. It ends only once its calls have landed. */
  within<T>(
    { plan, tree, dropped }: { plan: AskingPlan; tree: Tree; dropped?: AbortSignal },
    work: (context: Context) => Promise<T>,
  ): Promise<T> {
    const { caller, resources, purse } = this;
    const confirm = (): void => {
      this.confirm();
      if (dropped?.aborted) throw new Halted();
    };
    return this.turns(async () => {
      await yieldToEventLoop();
      confirm();
      const signal = this.control?.stopped ?? new AbortController().signal;
      const { context, callsUsed } = contextFor(
        { tree, caller, resources, journal: purse.journal },
        { plan, nodes: [], signal, confirm },
      );
      try {
        return await work(context);
      } catch (error) {
        if (!(error instanceof Halted)) this.fail(error);
        throw error;
      } finally {
        await callsUsed().catch(() => undefined);
      }
    });
  }

  fail(error: unknown): void {
    this.failure ??= { error };
  }

  /** Throws when no new call may start: the first failure, if there was one. */
  confirm(): void {
    if (this.failure) throw this.failure.error;
    this.control?.paused.throwIfAborted();
  }

  /** Closes what an evaluator held open. */
  close(): Promise<void> {
    return this.resources.close();
  }
}
