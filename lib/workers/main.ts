// The script of the threads that run tasks.
import type { Host } from '@/lib/server/host';
import { serveOrders } from './serve-orders';
import { performTask } from './tasks';
import type { TaskOrder } from './workers';

let latest: TaskOrder;
let opened: Host | undefined;

async function host(): Promise<Host> {
  const { openHost } = await import('@/lib/server/host');
  const { dataDir, configFile } = latest;
  return (opened ??= openHost({ settings: { dataDir, configFile, now: () => latest.settings } }));
}

serveOrders<TaskOrder>(
  (order, work) => {
    latest = order;
    return performTask(order.name, order.input, { ...work, host });
  },
  () => opened?.close(),
);
