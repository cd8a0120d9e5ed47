const YIELD_EVERY_MS = 8;
let lastYield = 0;
let yielding: Promise<void> | undefined;

/** Lets the event loop turn now and then, or an instant model would starve Pause. */
export function yieldToEventLoop(): Promise<void> | undefined {
  if (performance.now() - lastYield < YIELD_EVERY_MS) return undefined;
  // All runs share one turn, so a hundred of them hold the loop no longer than one does.
  yielding ??= new Promise((resolve) => {
    (globalThis.setImmediate ?? setTimeout)(() => {
      lastYield = performance.now();
      yielding = undefined;
      resolve();
    });
  });
  return yielding;
}

/** Slows a run down for a watcher. A command cuts the current rest short. */
export class Pacer {
  /** Milliseconds for each step. */
  pace = 0;
  private wake?: () => void;
  private since = performance.now();

  /** Rests for a share of the pace. The rest does not count as work. */
  rest(share: number): Promise<void> | undefined {
    return this.pace === 0 ? yieldToEventLoop() : this.sleep(this.pace * share);
  }

  private async sleep(ms: number): Promise<void> {
    const started = performance.now();
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    this.since += performance.now() - started;
  }

  set(pace: number): void {
    this.pace = pace;
    this.wake?.();
  }

  /** Milliseconds of work since the last lap. */
  lap(): number {
    const now = performance.now();
    const took = Math.max(0, now - this.since);
    this.since = now;
    return Math.round(took * 10) / 10;
  }
}
