import { parentPort } from 'node:worker_threads';
import { Cancelled, isRecord, type Work } from '@/lib/core';
import {
  CANCELLED,
  errorToSend,
  FORCE,
  FORCE_IS,
  type FromThread,
  type ToThread,
} from './protocol';

const PROGRESS_MS = 50;

export interface ThreadWork extends Required<Work> {
  /**
   * For long computing that calls no `onProgress`: cancelling may end the thread in the middle of it.
   * It must not touch the store.
   */
  interruptible<T>(compute: () => T | Promise<T>): Promise<T>;
}

/** The thread's side of a `ThreadPool`. It is given one order at a time. */
export function serveOrders<Order>(
  perform: (order: Order, work: ThreadWork) => unknown,
  close?: () => unknown,
): void {
  const port = parentPort;
  if (!port) throw new Error('This script runs only on a worker thread.');
  const send = (message: FromThread, moved?: ArrayBuffer[]): void =>
    port.postMessage(message, moved);
  let notice = (): void => {};

  async function run(order: Order, flags: Int32Array): Promise<void> {
    const stopping = new AbortController();
    let sent = { at: 0, stage: '' };
    notice = () => {
      if (Atomics.load(flags, CANCELLED)) stopping.abort(new Cancelled());
    };
    const onProgress: Required<Work>['onProgress'] = (progress) => {
      notice();
      stopping.signal.throwIfAborted();
      const at = performance.now();
      if (at - sent.at < PROGRESS_MS && progress.stage.en === sent.stage) return;
      sent = { at, stage: progress.stage.en };
      send({ type: 'progress', progress });
    };
    const interruptible: ThreadWork['interruptible'] = async (compute) => {
      const { barred, allowed, coming } = FORCE_IS;
      if (Atomics.load(flags, FORCE) !== barred) return compute();
      Atomics.store(flags, FORCE, allowed);
      try {
        return await compute();
      } finally {
        Atomics.compareExchange(flags, FORCE, allowed, barred);
        // If the end is already on its way, nothing more may run.
        Atomics.wait(flags, FORCE, coming);
      }
    };
    try {
      const result = await perform(order, { signal: stopping.signal, onProgress, interruptible });
      send({ type: 'done', result }, buffersOf(result));
    } catch (error) {
      send({ type: 'failed', error: errorToSend(error) });
    }
  }

  port.on('message', async (message: ToThread) => {
    if (message.type === 'run') return run(message.order as Order, message.flags);
    if (message.type === 'cancel') return notice();
    await close?.();
    // On a worker thread this ends only the thread.
    process.exit();
  });
}

/** Bytes that are a result, or a field of one, are moved. Any others are copied. */
function buffersOf(result: unknown): ArrayBuffer[] {
  const parts = isRecord(result) && !ArrayBuffer.isView(result) ? Object.values(result) : [result];
  const buffers = parts.flatMap((it: unknown) =>
    it instanceof Uint8Array &&
    it.buffer instanceof ArrayBuffer &&
    it.byteLength === it.buffer.byteLength
      ? [it.buffer]
      : [],
  );
  return [...new Set(buffers)];
}
