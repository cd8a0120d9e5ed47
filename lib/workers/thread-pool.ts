import { Cancelled, say } from '@/lib/core';
import { Thread, type OrderOptions } from './thread';

/** A thread with nothing to do ends after this long, which gives its memory back. */
const IDLE_MS = 120_000;
const TOPICS_KEPT = 3;
const WAITING = say('Waiting for other work to finish', '正在等待其他工作完成');

export interface PoolOptions extends OrderOptions {
  /** Orders on one topic take turns, on the same thread if it is free, so that its cache serves the next. */
  topic?: string;
}

interface Seat {
  thread: Thread;
  topics: string[];
  isBusy: boolean;
  busyWith?: string;
  idleTimer?: NodeJS.Timeout;
}

/**
 * Threads that start when they are needed. Piscina and its like cannot send an order to the thread
 * that holds its cache, and cancel only by ending a thread, which leaves it no time to undo a write.
 */
export class ThreadPool {
  private seats: Seat[] = [];
  private readonly waiting = new Set<() => void>();
  private readonly running = new Map<AbortController, Promise<unknown>>();
  private isClosed = false;

  constructor(
    private readonly script: string,
    private readonly size: number,
  ) {}

  async run(order: unknown, options: PoolOptions = {}): Promise<unknown> {
    if (this.isClosed || options.signal?.aborted) throw new Cancelled();
    const stopping = new AbortController();
    const stop = (): void => stopping.abort();
    options.signal?.addEventListener('abort', stop);
    const result = this.runInTurn(order, { ...options, signal: stopping.signal });
    this.running.set(stopping, result);
    try {
      return await result;
    } finally {
      this.running.delete(stopping);
      options.signal?.removeEventListener('abort', stop);
    }
  }

  /** Cancels all work, and waits until it is at rest. Says whether any finished all the same. */
  async close(): Promise<boolean> {
    this.isClosed = true;
    for (const stopping of this.running.keys()) stopping.abort();
    const ends = await Promise.allSettled(this.running.values());
    for (const { idleTimer } of this.seats) clearTimeout(idleTimer);
    await Promise.all(this.seats.splice(0).map(({ thread }) => thread.close()));
    return ends.some(({ status }) => status === 'fulfilled');
  }

  private async runInTurn(
    order: unknown,
    options: PoolOptions & { signal: AbortSignal },
  ): Promise<unknown> {
    const seat = this.take(options.topic) ?? (await this.waitForSeat(options));
    try {
      if (options.signal.aborted) throw new Cancelled();
      return await seat.thread.run(order, options);
    } finally {
      seat.isBusy = false;
      seat.idleTimer = setTimeout(() => void seat.thread.close(), IDLE_MS).unref();
      for (const tryAgain of this.waiting) tryAgain();
    }
  }

  private waitForSeat({ topic, signal, onProgress }: PoolOptions): Promise<Seat> {
    onProgress?.({ stage: WAITING });
    return new Promise((resolve, reject) => {
      const tryAgain = (): void => {
        const seat = signal?.aborted ? undefined : this.take(topic);
        if (!seat && !signal?.aborted) return;
        this.waiting.delete(tryAgain);
        signal?.removeEventListener('abort', tryAgain);
        if (seat) resolve(seat);
        else reject(new Cancelled());
      };
      this.waiting.add(tryAgain);
      signal?.addEventListener('abort', tryAgain);
    });
  }

  private take(topic?: string): Seat | undefined {
    this.seats = this.seats.filter(({ thread, isBusy }) => isBusy || !thread.hasEnded);
    if (topic !== undefined && this.seats.some((it) => it.isBusy && it.busyWith === topic)) {
      return undefined;
    }
    const idle = this.seats.filter(({ isBusy }) => !isBusy);
    const seat =
      idle.find(({ topics }) => topic !== undefined && topics.includes(topic)) ??
      idle.sort((a, b) => a.topics.length - b.topics.length)[0] ??
      this.addSeat();
    if (!seat) return undefined;
    clearTimeout(seat.idleTimer);
    if (topic !== undefined) {
      for (const other of this.seats) other.topics = other.topics.filter((it) => it !== topic);
      seat.topics = [...seat.topics, topic].slice(-TOPICS_KEPT);
    }
    return Object.assign(seat, { isBusy: true, busyWith: topic });
  }

  private addSeat(): Seat | undefined {
    if (this.seats.length >= this.size) return undefined;
    this.seats.push({ thread: new Thread(this.script), topics: [], isBusy: false });
    return this.seats.at(-1);
  }
}
