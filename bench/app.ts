import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '@/e2e/support/server';

export interface App {
  url: string;
  pid: number;
  /** A GET, or with a body a POST. */
  send(path: string, body?: object | string): Promise<Response>;
  json<T>(path: string, body?: object | string): Promise<T>;
  /** Polls a run or a batch until it is at rest. */
  settled<T extends { status: string }>(path: string, everyMs?: number): Promise<T>;
}

/** Gives `work` the production server on an empty data folder, unless `options` says otherwise. */
export async function withApp<T>(
  env: Record<string, string>,
  work: (app: App) => Promise<T>,
  options: { bin?: string; data?: string } = {},
): Promise<T> {
  const { url, pid, stop } = await startServer(env, options);
  const app: App = {
    url,
    pid,
    async send(path, body) {
      const text = typeof body === 'string' ? body : JSON.stringify(body);
      const response = await fetch(url + path, { method: body ? 'POST' : 'GET', body: text });
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      return response;
    },
    json: async (path, body) => (await app.send(path, body)).json(),
    async settled<S extends { status: string }>(path: string, everyMs = 20) {
      for (;;) {
        const state = await app.json<S>(path);
        if (state.status === 'ended' || state.status === 'paused') return state;
        await sleep(everyMs);
      }
    },
  };
  try {
    return await work(app);
  } finally {
    await stop();
  }
}
