import type { Page } from '@playwright/test';
import type { Opened } from './pages';

const CLOSE_ZOOM = 0.8;
/** Back in steps, as a hand drags, and forward again. */
const SCRUB = [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.35, 0.55, 0.75, 0.95];

/** Milliseconds: to the first paint, until the tree can be moved, and the median frame with all in view and close up. */
export interface Viewing {
  firstPaint: number;
  movable: number;
  far: number;
  close: number;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function measureViewing(opened: Opened, frames: number): Promise<Viewing> {
  const { page, firstPaint, movable } = opened;
  const move = async (): Promise<number> =>
    median(await page.evaluate((count) => window.probe.panAndZoom(count), frames));
  const far = await move();
  const cards = await page.evaluate((zoom) => window.probe.zoomTo(zoom), CLOSE_ZOOM);
  if (cards < 20) throw new Error(`Only ${cards} cards are drawn close up.`);
  return { firstPaint, movable, far, close: await move() };
}

/** Milliseconds: the median seek, and the longest that the page went without a frame. */
export async function measureScrubbing(page: Page): Promise<{ seek: number; stall: number }> {
  await page.getByRole('button', { name: 'Fit view' }).click();
  const { seeks, frames } = await page.evaluate((shares) => window.probe.scrub(shares), SCRUB);
  return { seek: median(seeks), stall: Math.max(...frames) };
}

/** Megabytes in use, uncollected garbage included. */
export async function measureHeap(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  return (await session.send('Runtime.getHeapUsage')).usedSize / 1e6;
}
