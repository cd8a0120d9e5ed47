import type { RunStatus } from '@/lib/core';

/** Work was not started because it was paused, edited or stopped. */
export class Halted extends Error {}

/** What a job's work is told, from one resume to the next pause or stop. */
export interface JobControl {
  /** Start nothing new, and let the calls in flight land. */
  paused: AbortSignal;
  /** Give up the calls in flight too. A stop is also a pause. */
  stopped: AbortSignal;
}

export type JobStatus = Exclude<RunStatus, 'ended'>;

/**
 * The lifecycle of whatever outlasts the command that asked for it: a run, a batch, an experiment,
 * a sweep or a comparison. `work` goes on from wherever it finds things, and never runs twice at
 * once, so any command may come at any time, or twice.
 */
export class Job {
  private pausing = new AbortController();
  private stopping = new AbortController();
  private wanted = false;
  private working: Promise<void> | null = null;

  constructor(
    private readonly work: (control: JobControl) => Promise<void>,
    /** Called each time that the work comes to rest, with the failure that caused that, if any. */
    private readonly onRest: (failure?: unknown) => void,
  ) {}

  get isHalted(): boolean {
    return this.pausing.signal.aborted;
  }

  get status(): JobStatus {
    if (!this.working) return 'paused';
    return this.isHalted ? 'pausing' : 'running';
  }

  resume(): void {
    if (this.isHalted) this.pausing = new AbortController();
    if (this.stopping.signal.aborted) this.stopping = new AbortController();
    this.wanted = true;
    this.working ??= this.drive();
  }

  pause(): void {
    this.wanted = false;
    this.pausing.abort(new Halted());
  }

  stop(): void {
    this.pause();
    this.stopping.abort();
  }

  async settled(): Promise<void> {
    while (this.working) await this.working;
  }

  private async drive(): Promise<void> {
    // The command that started the work returns first.
    await Promise.resolve();
    let failure: unknown;
    while (this.wanted) {
      this.wanted = false;
      failure = undefined;
      const control = { paused: this.pausing.signal, stopped: this.stopping.signal };
      try {
        await this.work(control);
      } catch (error) {
        if (!(error instanceof Halted || control.stopped.aborted)) failure = error;
      }
    }
    this.working = null;
    this.onRest(failure);
  }
}
