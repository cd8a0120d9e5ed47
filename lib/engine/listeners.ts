import type { RunListener } from '@/lib/runner';

/** Who hears each run's events and live messages. */
export class Listeners {
  private readonly byRun = new Map<string, Map<RunListener, { isInStep: boolean }>>();

  /** One that is `inStep` hears each event before the next is made, and so can act between them. */
  add(id: string, listener: RunListener, isInStep: boolean): () => void {
    const listeners = this.byRun.get(id) ?? new Map();
    this.byRun.set(id, listeners.set(listener, { isInStep }));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.byRun.delete(id);
    };
  }

  has(id: string): boolean {
    return this.byRun.has(id);
  }

  hasInStep(id: string): boolean {
    for (const { isInStep } of this.byRun.get(id)?.values() ?? []) if (isInStep) return true;
    return false;
  }

  tell(id: string, message: Parameters<RunListener>[0]): void {
    for (const listener of this.byRun.get(id)?.keys() ?? []) listener(message);
  }
}
