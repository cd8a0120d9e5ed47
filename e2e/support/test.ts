import { test as base, expect } from '@playwright/test';
import { startServer } from './server';

/** Playwright's `test`, which also fails on an uncaught error in any page. */
export const test = base.extend<object, { serverUrl: string }>({
  // Each worker has a server of its own, unless THOUGHTSCOPE_URL names one that is running.
  serverUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright insists on the pattern.
    async ({}, use) => {
      const server = process.env.THOUGHTSCOPE_URL ? undefined : await startServer();
      await use(server?.url ?? process.env.THOUGHTSCOPE_URL!);
      await server?.stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ serverUrl }, use) => use(serverUrl),
  context: async ({ context }, use) => {
    const errors: string[] = [];
    context.on('weberror', (failure) => errors.push(String(failure.error().stack)));
    await use(context);
    expect(errors).toEqual([]);
  },
});

export { expect };
