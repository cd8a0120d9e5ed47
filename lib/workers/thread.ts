import { Worker, type TransferListItem } from 'node:worker_threads';
import { Cancelled, PlainError, say, type Work } from '@/lib/core';
import {
  CANCELLED,
  errorReceived,
  FORCE,
  FORCE_IS,
  type FromThread,
  type ToThread,
} from './protocol';

/** How long cancelled work has to notice, before its thread is ended if it allows that. */
const NOTICE_MS = 150;
/** Garbage is collected young, which keeps a long task's memory low. */
const LIMITS = { maxYoungGenerationSizeMb: 32 };

const OUT_OF_MEMORY = say(
  'This work needs more memory than there is. Try a smaller part of it.',
  '这项工作所需的内存超出了可用内存。请只处理其中较小的一部分。',
);

export interface OrderOptions extends Work {
  /** Buffers and streams in the order that are moved, and so are lost to the sender. */
  transfer?: TransferListItem[];
}

/** One worker thread, which runs `serveOrders`. It keeps the process alive only while it works. */
export class Thread {
  hasEnded = false;
  private readonly worker: Worker;
  private readonly ended: Promise<void>;
  private listener?: { hear(message: FromThread): void; fail(error: unknown): void };

  constructor(script: string) {
    // A bundler rewrites `new Worker(path)` to a bundle of its own, which then fails to load.
    this.worker = Reflect.construct(Worker, [script, { execArgv: [], resourceLimits: LIMITS }]);
    let cause: unknown = new Error('A worker thread ended before its work did.');
    this.worker.on('message', (message: FromThread) => this.listener?.hear(message));
    this.worker.on('messageerror', (error) => this.listener?.fail(error));
    this.worker.on('error', (error: NodeJS.ErrnoException) => {
      this.hasEnded = true;
      cause = error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new PlainError(OUT_OF_MEMORY) : error;
    });
    this.ended = new Promise((resolve) =>
      this.worker.once('exit', () => {
        this.hasEnded = true;
        this.listener?.fail(cause);
        resolve();
      }),
    );
    this.worker.unref();
  }

  /** Settles once the work is at rest. Work that ends in spite of being cancelled gives its result. */
  async run(order: unknown, { signal, onProgress, transfer }: OrderOptions): Promise<unknown> {
    const flags = new Int32Array(new SharedArrayBuffer(8));
    let timer: NodeJS.Timeout | undefined;
    const force = (): void => {
      const { allowed, coming } = FORCE_IS;
      if (Atomics.compareExchange(flags, FORCE, allowed, coming) !== allowed) return;
      this.hasEnded = true;
      void this.worker.terminate();
    };
    const ask = (): void => {
      Atomics.store(flags, CANCELLED, 1);
      this.send({ type: 'cancel' });
      timer = setInterval(force, NOTICE_MS);
    };
    signal?.addEventListener('abort', ask);
    this.worker.ref();
    try {
      return await new Promise((resolve, reject) => {
        const fail = (error: unknown): void => reject(signal?.aborted ? new Cancelled() : error);
        const hear = (message: FromThread): void => {
          if (message.type === 'done') resolve(message.result);
          else if (message.type === 'failed') fail(errorReceived(message.error));
          else if (!signal?.aborted) onProgress?.(message.progress);
        };
        this.listener = { hear, fail };
        this.send({ type: 'run', order, flags }, transfer);
      });
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', ask);
      this.listener = undefined;
      this.worker.unref();
    }
  }

  /** Lets a thread that has no work close its files. */
  async close(): Promise<void> {
    this.hasEnded = true;
    this.send({ type: 'close' });
    this.worker.ref();
    await this.ended;
  }

  private send(message: ToThread, transfer?: TransferListItem[]): void {
    this.worker.postMessage(message, transfer);
  }
}
