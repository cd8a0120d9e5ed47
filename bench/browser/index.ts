import { chromium, type Browser } from '@playwright/test';
import { launchOptions } from '@/e2e/support/browser';
import { SCRIPT_BUDGET, scriptBytes } from '@/e2e/support/script-size';
import { startServer } from '@/e2e/support/server';
import type { BenchRow } from '../row';
import { measureHeap, measureScrubbing, measureViewing, type Viewing } from './measure';
import { importSample, openPlainFlow, openRunPage, shellOf, type Sample } from './pages';
import { traceRows } from './trace-rows';

/** Without these no frame is quicker than the display's 16.7 ms, whatever it costs. */
const UNCAPPED = ['--disable-frame-rate-limit', '--disable-gpu-vsync'];
const FRAMES = 60;
/** A frame of the baseline takes about a second, so it gets fewer. */
const PLAIN_FRAMES = 8;
const MOST_HEAP_MB = 500;
/** The usual bound on a good response to input (Interaction to Next Paint). */
const LONGEST_STALL_MS = 200;

interface Figures extends Viewing {
  sample: Sample;
  shell: string;
  seek: number;
  stall: number;
  heap: number;
  /** Bytes of script before the first paint, and once the page is whole. */
  script: { first: number; all: number };
}

/** Starts the production build, unless THOUGHTSCOPE_URL names one that is running. */
export async function browserRows(): Promise<BenchRow[]> {
  const given = process.env.THOUGHTSCOPE_URL;
  const server = given ? { url: given, stop: undefined } : await startServer();
  let browser: Browser | undefined;
  try {
    browser = await chromium.launch({
      ...launchOptions,
      args: [...launchOptions.args, ...UNCAPPED],
    });
    const small = await measureRunPage(browser, server.url, 1_000);
    const medium = await measureRunPage(browser, server.url, 10_000);
    const large = await measureRunPage(browser, server.url, 100_000);
    const opened = await openPlainFlow(browser, server.url, medium.sample, medium.shell);
    const plain = await measureViewing(opened, PLAIN_FRAMES);
    const trees = [
      ...againstPlainFlow(medium, plain),
      scriptRow(medium),
      ...againstItself(small, medium, large),
    ];
    return [...trees, ...(await traceRows(browser))];
  } finally {
    await browser?.close();
    await server.stop?.();
  }
}

async function measureRunPage(browser: Browser, url: string, thoughts: number): Promise<Figures> {
  const sample = await importSample(url, thoughts);
  const opened = await openRunPage(browser, url, sample);
  const { page } = opened;
  await page.getByRole('button', { name: 'Fit view' }).click();
  const script = {
    first: await scriptBytes(page, opened.firstPaint),
    all: await scriptBytes(page),
  };
  const viewing = await measureViewing(opened, FRAMES);
  const scrubbing = await measureScrubbing(page);
  const [heap, shell] = [await measureHeap(page), await shellOf(page)];
  await page.close();
  return { ...viewing, ...scrubbing, sample, shell, heap, script };
}

const ms = (time: number): string => `${Math.round(time)} ms`;

function againstPlainFlow(ours: Viewing, plain: Viewing): BenchRow[] {
  const faster = (what: string, figure: keyof Viewing, least: number, target: string): BenchRow => {
    const ratio = plain[figure] / ours[figure];
    const baseline = `${ms(plain[figure])}, plain React Flow`;
    return { what, baseline, measured: ms(ours[figure]), ratio, target, met: ratio >= least };
  };
  return [
    faster('Pan and zoom 10,000 thoughts, all in view', 'far', 20, 'at least 20× faster'),
    faster('Pan and zoom 10,000 thoughts, close up', 'close', 1, 'never slower'),
    faster('First paint of 10,000 thoughts', 'firstPaint', 20, 'at least 20× sooner'),
    faster(
      '10,000 thoughts can be moved, with every control',
      'movable',
      10,
      'at least 10× sooner',
    ),
  ];
}

function scriptRow({ script }: Figures): BenchRow {
  const kB = (bytes: number): string => `${Math.round(bytes / 1000)} kB`;
  return {
    what: 'Script before the first paint of 10,000 thoughts, decoded',
    baseline: `${kB(script.all)} for the whole page`,
    measured: kB(script.first),
    ratio: script.first / script.all,
    target: `at most ${kB(SCRIPT_BUDGET)}`,
    met: script.first <= SCRIPT_BUDGET,
  };
}

function againstItself(small: Figures, medium: Figures, large: Figures): BenchRow[] {
  const within = (
    what: string,
    figure: 'far' | 'close' | 'seek',
    base: Figures,
    most: number,
  ): BenchRow => {
    const ratio = large[figure] / base[figure];
    const baseline = `${ms(base[figure])} at ${base.sample.thoughts.toLocaleString('en')}`;
    const target = `within ${most}×`;
    return { what, baseline, measured: ms(large[figure]), ratio, target, met: ratio <= most };
  };
  return [
    within('Pan and zoom 100,000 thoughts, all in view', 'far', small, 2),
    within('Pan and zoom 100,000 thoughts, close up', 'close', small, 2),
    {
      what: 'Heap of the page at 100,000 thoughts',
      baseline: `${Math.round(small.heap)} MB at 1,000`,
      measured: `${Math.round(large.heap)} MB`,
      ratio: large.heap / small.heap,
      target: `under ${MOST_HEAP_MB} MB`,
      met: large.heap < MOST_HEAP_MB,
    },
    within('One seek of the timeline at 100,000 thoughts', 'seek', medium, 10),
    {
      what: 'Longest wait for input while scrubbing 100,000 thoughts',
      baseline: `${ms(medium.stall)} at 10,000`,
      measured: ms(large.stall),
      ratio: large.stall / medium.stall,
      target: `under ${LONGEST_STALL_MS} ms`,
      met: large.stall < LONGEST_STALL_MS,
    },
  ];
}
