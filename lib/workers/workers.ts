import { Cancelled } from '@/lib/core';
import type { Host } from '@/lib/server/host';
import type { CurrentSettings } from '@/lib/server/settings';
import { performTask, type InputOf, type ResultOf, type TaskName } from './tasks';
import { ThreadPool, type PoolOptions } from './thread-pool';

/** Enough that a short task seldom waits behind long ones, however few the cores. */
const THREADS = 4;

export interface TaskOrder {
  name: TaskName;
  input: unknown;
  dataDir: string;
  configFile: string;
  settings: CurrentSettings;
}

/**
 * Runs a host's tasks. With no `script` they run on this thread, as they must for a host whose store
 * or catalogue exists only here.
 */
export class Workers {
  /** A task was too near its end for `close` to cancel it, so what it did stands. */
  finishedWhileClosing = false;
  private readonly pool?: ThreadPool;

  constructor(
    private readonly host: () => Host,
    script?: string,
  ) {
    this.pool = script === undefined ? undefined : new ThreadPool(script, THREADS);
  }

  run<Name extends TaskName>(
    name: Name,
    input: InputOf<Name>,
    options: PoolOptions = {},
  ): Promise<ResultOf<Name>> {
    if (!this.pool) return this.runHere(name, input, options) as Promise<ResultOf<Name>>;
    const { dataDir, configFile, config } = this.host();
    const settings = { ...config, env: { ...config.env } };
    const order: TaskOrder = { name, input, dataDir, configFile, settings };
    return this.pool.run(order, options) as Promise<ResultOf<Name>>;
  }

  async close(): Promise<void> {
    this.finishedWhileClosing = (await this.pool?.close()) ?? false;
  }

  /** It copies as a thread would, so that a task behaves the same either way. */
  private async runHere(name: TaskName, input: unknown, options: PoolOptions): Promise<unknown> {
    const { signal = new AbortController().signal, transfer } = options;
    try {
      signal.throwIfAborted();
      const copy = structuredClone(input, { transfer: transfer as Transferable[] });
      const result = await performTask(name, copy, {
        signal,
        host: async () => this.host(),
        interruptible: async (compute) => compute(),
        onProgress(progress) {
          if (signal.aborted) throw new Cancelled();
          options.onProgress?.(progress);
        },
      });
      return structuredClone(result);
    } catch (error) {
      throw signal.aborted ? new Cancelled() : error;
    }
  }
}
