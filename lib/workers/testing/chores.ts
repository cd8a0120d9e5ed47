// A thread's script for the pool's tests.
import { threadId } from 'node:worker_threads';
import { InputError, say } from '@/lib/core';
import { serveOrders } from '../serve-orders';

const stage = say('Counting', '正在计数');

serveOrders(async (order, { onProgress, interruptible }) => {
  if (order === 'which') return threadId;
  if (order === 'refuse') throw new InputError(say('Too long.', '太长。'), 'too_large', 'text');
  if (order === 'crash') process.exit(1);
  onProgress({ stage });
  if (order === 'spin')
    await interruptible(() => {
      for (;;);
    });
  if (order === 'dawdle') return Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
  try {
    for (let done = 0; ; done++) onProgress({ stage, done });
  } finally {
    Atomics.store(order.tidied, 0, 1);
  }
});
