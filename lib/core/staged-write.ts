import type { Stage, Store } from './store';

/** How long one transaction of a long job may hold the write lock. */
export const SLICE_MS = 12;
/** A waiting process asks for the lock every millisecond, so it gets in during this. */
const GAP_MS = 2;

/** Lets the event loop turn, and other processes write. */
export function letOthersWrite(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, GAP_MS));
}

function letLoopTurn(): Promise<void> {
  return new Promise((resolve) => (globalThis.setImmediate ?? setTimeout)(resolve));
}

/** A long write, made in short transactions that no reader sees until all are done. */
export class StagedWrite {
  constructor(
    private readonly stage: Stage,
    private readonly signal?: AbortSignal,
  ) {}

  /** One short transaction. Only here can what has been staged be read. */
  write<T>(work: () => T): T {
    this.signal?.throwIfAborted();
    return this.stage.write(work);
  }

  /** Writes each item, as many to a transaction as fit. Items are made while the lock is free. */
  async each<T>(items: Iterable<T> | AsyncIterable<T>, write: (item: T) => void): Promise<void> {
    let ready: T[] = [];
    let until = performance.now() + SLICE_MS;
    for await (const item of items) {
      ready.push(item);
      if (performance.now() < until) continue;
      // Making the next items leaves the lock free for longer than any gap.
      await this.flush(ready, write, letLoopTurn);
      ready = [];
      until = performance.now() + SLICE_MS;
    }
    await this.flush(ready, write, letOthersWrite);
  }

  private async flush<T>(
    items: T[],
    write: (item: T) => void,
    rest: () => Promise<void>,
  ): Promise<void> {
    for (let next = 0; next < items.length;) {
      this.write(() => {
        const until = performance.now() + SLICE_MS;
        do write(items[next++]);
        while (next < items.length && performance.now() < until);
      });
      await (next < items.length ? letOthersWrite() : rest());
    }
  }
}

/**
 * Shows all that `work` writes at once when it is done. If it throws or is aborted, all of that is
 * gone before this rejects. If its process dies, the next to open the store removes it.
 */
export async function staged<T>(
  store: Store,
  work: (write: StagedWrite) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const stage = store.stage();
  try {
    const result = await work(new StagedWrite(stage, signal));
    signal?.throwIfAborted();
    stage.publish();
    return result;
  } catch (error) {
    stage.discard();
    await store.sweep();
    throw error;
  }
}
