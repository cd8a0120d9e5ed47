import type { Page } from '@playwright/test';

/** What a large run's page may fetch before it paints the tree. */
export const SCRIPT_BUDGET = 600_000;

/** Decoded bytes of the scripts that were asked for before a moment, with those in the HTML. */
export function scriptBytes(page: Page, before = Infinity): Promise<number> {
  return page.evaluate((moment) => {
    const fetched = (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name, startTime }) => startTime < moment && new URL(name).pathname.endsWith('.js'))
      .map(({ decodedBodySize }) => decodedBodySize);
    const inline = Array.from(document.scripts, ({ text }) => new Blob([text]).size);
    return [...fetched, ...inline].reduce((sum, bytes) => sum + bytes, 0);
  }, before);
}
