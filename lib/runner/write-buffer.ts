import type { Store } from '@/lib/core';

/** Something that holds writes back. It may be asked to `write` again after a failure. */
export interface BufferedWrites {
  write(): void;
  onStored(): void;
  onFailure?(error: unknown): void;
}

/**
 * Gathers what a run writes in one burst of work, since a commit costs more than a row does. All of
 * it is stored before a call is sent that takes time or money, and before the event loop turns. So
 * no request ever meets a run whose writes are held back.
 */
export class WriteBuffer {
  private readonly waiting = new Set<BufferedWrites>();
  private current?: object;

  constructor(private readonly store: Store) {}

  defer(writes: BufferedWrites): void {
    this.waiting.add(writes);
    this.burst();
  }

  /** The same object for as long as the work goes on without waiting for anything outside it. */
  burst(): object {
    if (this.current) return this.current;
    afterMicrotasks(() => {
      this.current = undefined;
      try {
        this.flush();
      } catch {
        // Whoever has lost something by it has been told, and the rest is tried again.
      }
    });
    return (this.current = {});
  }

  flush(): void {
    if (this.waiting.size > 0) this.transaction(() => undefined);
  }

  /** One transaction for all that waits and then `work`. */
  transaction<T>(work: () => T): T {
    const waiting = [...this.waiting];
    let result: T;
    try {
      result = this.store.transaction(() => {
        for (const writes of waiting) writes.write();
        return work();
      });
    } catch (error) {
      for (const writes of waiting) writes.onFailure?.(error);
      throw error;
    }
    for (const writes of waiting) this.waiting.delete(writes);
    for (const writes of waiting) writes.onStored();
    return result;
  }
}

/** Node runs a tick that a microtask asked for once no microtask is left. A browser has no such time. */
function afterMicrotasks(work: () => void): void {
  const { process } = globalThis;
  void Promise.resolve().then(process?.versions?.node ? () => process.nextTick(work) : work);
}
