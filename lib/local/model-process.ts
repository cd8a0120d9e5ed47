import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { Fault } from '@/lib/core';
import { causeOfDeath, explainWorkerError } from './troubles';
import type {
  FromWorker,
  SampleJob,
  Opened,
  WorkerSettings,
  ToWorker,
  Trouble,
  WrittenSample,
} from './worker/protocol';

/** A model that nobody has asked for this long gives its memory back. */
const IDLE_MS = 5 * 60_000;

export interface Listener {
  signal: AbortSignal;
  onOpened?(opened: Opened): void;
  onText?(text: string): void;
  onLoading?(loading: boolean): void;
}

/** The parent's side of a worker, which it starts when one is needed. */
export class ModelProcess {
  /** Known once the model is loaded. */
  parameters = 0;
  private child?: ChildProcess;
  private loaded = false;
  private idle?: NodeJS.Timeout;
  private lastId = 0;
  private readonly jobs = new Map<
    number,
    Listener & { end(result: WrittenSample | Trouble): void }
  >();

  constructor(
    private readonly script: string,
    private readonly settings: WorkerSettings,
    private readonly title: string,
  ) {}

  /** An abort returns at once. The worker notices it at its next token. */
  async write(job: SampleJob, listener: Listener): Promise<WrittenSample> {
    const { signal } = listener;
    signal.throwIfAborted();
    const child = (this.child ??= this.start());
    const send = (message: ToWorker): unknown => child.send(message, () => {});
    const id = ++this.lastId;
    const result = new Promise<WrittenSample | Trouble>((end) =>
      this.jobs.set(id, { ...listener, end }),
    );
    const stop = (): void => {
      send({ id, stop: true });
      this.jobs.get(id)?.end({ trouble: 'other', detail: 'stopped' });
    };
    signal.addEventListener('abort', stop);
    this.holdWhileBusy();
    if (!this.loaded) listener.onLoading?.(true);
    send({ id, job });

    const ending = await result;
    signal.removeEventListener('abort', stop);
    this.jobs.delete(id);
    this.holdWhileBusy();
    signal.throwIfAborted();
    if (!('trouble' in ending)) return ending;
    // The next try should load the model afresh.
    if (!this.loaded && this.child === child) await this.close(ending);
    throw new Fault(explainWorkerError(ending, this.title));
  }

  async close(why: Trouble = { trouble: 'other', detail: 'it was shut down' }): Promise<void> {
    const { child } = this;
    this.child = undefined;
    for (const job of this.jobs.values()) job.end(why);
    child?.ref();
    if (child?.kill('SIGKILL')) await once(child, 'exit');
  }

  /** A program that has its answers must be free to exit. */
  private holdWhileBusy(): void {
    const hold = this.jobs.size > 0 ? 'ref' : 'unref';
    this.child?.[hold]();
    this.child?.channel?.[hold]();
    (this.child?.stderr as Socket | undefined)?.[hold]();
    clearTimeout(this.idle);
    if (this.jobs.size === 0) this.idle = setTimeout(() => void this.close(), IDLE_MS).unref();
  }

  private start(): ChildProcess {
    const child = spawn(process.execPath, [this.script, JSON.stringify(this.settings)], {
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      windowsHide: true,
    });
    let lastWords = '';
    child.stderr?.on('data', (chunk) => (lastWords = (lastWords + chunk).slice(-4000)));
    const died = (code: unknown, by?: string | null): void => {
      if (this.child === child) void this.close(causeOfDeath(String(by ?? code), lastWords));
    };
    this.loaded = false;
    child.on('message', (message: FromWorker) => this.child === child && this.hear(message));
    return child.on('close', died).on('error', died);
  }

  private hear(message: FromWorker): void {
    if ('parameters' in message) {
      this.parameters = message.parameters;
      this.loaded = true;
      for (const job of this.jobs.values()) job.onLoading?.(false);
    } else if ('opened' in message) {
      this.jobs.get(message.id)?.onOpened?.(message.opened);
    } else if ('text' in message) {
      this.jobs.get(message.id)?.onText?.(message.text);
    } else {
      this.jobs.get(message.id)?.end('written' in message ? message.written : message);
    }
  }
}
