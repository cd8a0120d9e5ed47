import { fileURLToPath } from 'node:url';
import type { Browser, Page } from '@playwright/test';
import { build } from 'esbuild';

export interface Opened {
  page: Page;
  firstPaint: number;
  movable: number;
}

export interface Sample {
  run: string;
  thoughts: number;
}

const SCREEN = { width: 1920, height: 1080 };
const BRANCHING = 10;

/** Imports a full tree in which nothing is pruned, so that nothing is folded away. */
export async function importSample(url: string, thoughts: number): Promise<Sample> {
  const rows = Array.from({ length: thoughts }, (_, id) => ({
    id,
    parent: id === 0 ? null : Math.floor((id - 1) / BRANCHING),
    text: `${id % 13} + ${id} = ${id + (id % 13)}`,
    score: ((id * 7919) % 101) / 100,
  }));
  const body = JSON.stringify(rows);
  const response = await fetch(`${url}/api/imports?name=${thoughts}.json`, {
    method: 'POST',
    body,
  });
  if (!response.ok) throw new Error(`The import failed: ${await response.text()}`);
  return { run: (await response.json()).runs[0], thoughts };
}

async function bundle(file: string, format: 'esm' | 'iife'): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(file, import.meta.url))],
    bundle: true,
    minify: true,
    write: false,
    format,
    // The baseline takes the run page's style sheets.
    loader: { '.css': 'empty' },
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  return outputFiles[0].text;
}

/** Each page has a context of its own, so that none starts with a warm cache. */
export async function newPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: SCREEN, locale: 'en' });
  await page.addInitScript(await bundle('probe.ts', 'iife'));
  return page;
}

async function open(page: Page, address: string, thoughts: number): Promise<Opened> {
  await page.goto(address, { waitUntil: 'commit' });
  return { page, ...(await page.evaluate((count) => window.probe.opening(count), thoughts)) };
}

export async function openRunPage(browser: Browser, url: string, sample: Sample): Promise<Opened> {
  return open(await newPage(browser), `${url}/runs/${sample.run}`, sample.thoughts);
}

/** The run page's style sheets, and the size of its canvas, for the baseline to match. */
export async function shellOf(page: Page): Promise<string> {
  const links = await page
    .locator('link[rel=stylesheet]')
    .evaluateAll((all) => all.map((link) => link.outerHTML));
  const box = await page.locator('[data-thoughts]').boundingBox();
  const main = `<main style="width: ${box?.width}px; height: ${box?.height}px"></main>`;
  return `<!doctype html><meta charset="utf-8">${links.join('')}<body class="font-sans">${main}`;
}

export async function openPlainFlow(
  browser: Browser,
  url: string,
  sample: Sample,
  shell: string,
): Promise<Opened> {
  const page = await newPage(browser);
  const script = await bundle('plain-flow.tsx', 'esm');
  const html = `${shell}<script type="module" src="/plain.js"></script>`;
  await page.route('**/plain.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: script }),
  );
  await page.route('**/plain?*', (route) =>
    route.fulfill({ contentType: 'text/html', body: html }),
  );
  return open(page, `${url}/plain?run=${sample.run}`, sample.thoughts);
}
