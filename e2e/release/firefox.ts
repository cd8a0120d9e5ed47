import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, beforeEach, expect, onTestFinished } from 'vitest';
import { ROOT } from '@/scripts/steps/run.js';
import { folderWith, orSkip, Unavailable } from './supplies';

export const PATIENCE = { timeout: 60_000, interval: 100 };
const PICTURES = join(ROOT, 'test-results', 'firefox');
const SPEED = 'select:has(option[value=Infinity])';
const CONTROLS = 'button, a, summary, label, [role=button], [role=menuitem], [role=tab]';

/** The one that FIREFOX_PATH names, or the system's. */
function findFirefox() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['firefox-esr', 'firefox'].flatMap((name) => folders.map((it) => join(it, name)));
  const usual = [
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    join(process.env.ProgramFiles ?? '', 'Mozilla Firefox/firefox.exe'),
  ];
  const { FIREFOX_PATH } = process.env;
  return (FIREFOX_PATH ? [FIREFOX_PATH] : [...onPath, ...usual]).find(existsSync);
}

/** Playwright drives only its own build of Firefox. Puppeteer drives any, by WebDriver BiDi. */
async function launch(downloads: string) {
  const executablePath = findFirefox();
  if (!executablePath) {
    throw new Unavailable('Firefox was not found. Install firefox-esr, or set FIREFOX_PATH.');
  }
  // The last major version that runs on Node 20.
  const folder = await folderWith('puppeteer', ['puppeteer-core@24.43.1']);
  return createRequire(join(folder, 'package.json'))('puppeteer-core').launch({
    browser: 'firefox',
    executablePath,
    timeout: 2 * PATIENCE.timeout,
    extraPrefsFirefox: {
      'browser.download.dir': downloads,
      'browser.download.folderList': 2,
      'browser.download.useDownloadDir': true,
      'browser.download.alwaysOpenPanel': false,
      'intl.accept_languages': 'en-US',
      'pdfjs.disabled': true,
    },
  });
}

/** Firefox, for the tests of one file. Where there is none, each is skipped and says why. */
export function withFirefox() {
  const downloads = mkdtempSync(join(tmpdir(), 'thoughtscope-firefox-'));
  let launching;
  beforeEach(async ({ skip }) => void (await orSkip((launching ??= launch(downloads)), skip)));
  afterAll(async () => {
    await (await launching?.catch(() => undefined))?.close();
    rmSync(downloads, { recursive: true, force: true });
  });

  /** A tab with storage of its own. The test fails on any error that its pages throw or log. */
  return async function open(url: string, viewport = { width: 1280, height: 720 }) {
    const context = await (await launching).createBrowserContext();
    const page = await context.newPage();
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    const tab = tabOf(page, downloads);
    onTestFinished(async ({ task }) => {
      if (task.result?.state === 'fail') await tab.picture(`failed-${task.id}`);
      await context.close();
      expect(errors).toEqual([]);
    });
    page.setDefaultTimeout(PATIENCE.timeout);
    await page.setViewport(viewport);
    await page.goto(url);
    return tab;
  };
}

/** Runs in the page: the last control that can be used and has this name, as a dialog's comes last. */
function controlNamed(selector: string, pattern: string) {
  return Array.from(document.querySelectorAll<HTMLElement>(selector)).findLast((it) => {
    const name = (it.ariaLabel ?? it.textContent).trim();
    return new RegExp(pattern).test(name) && it.checkVisibility() && !it.matches(':disabled');
  });
}

/** A page as a person uses it, with real presses of the mouse and the keys. */
function tabOf(page, downloads: string) {
  const textOf = (selector: string): Promise<string> =>
    page.evaluate((it) => document.querySelector(it)?.textContent ?? '', selector);
  const thoughts = (): Promise<number> =>
    page.evaluate(() => Number(document.querySelector('[data-thoughts]')?.dataset.thoughts));
  const press = async (name: string | RegExp): Promise<void> => {
    const pattern = typeof name === 'string' ? `^${name}$` : name.source;
    const control = await page.waitForFunction(controlNamed, {}, CONTROLS, pattern);
    await control.asLocator().click();
  };
  return {
    page,
    press,
    thoughts,
    shows: (text: string | RegExp, selector = 'body') =>
      expect.poll(() => textOf(selector), PATIENCE).toMatch(text),
    showsThoughts: (count: number) => expect.poll(thoughts, PATIENCE).toBe(count),

    async select(node: number) {
      await press('Fit view');
      await page.locator(`.react-flow__node[data-id="${node}"]`).click();
      await this.shows(`#${node} ·`, 'aside[aria-label=Details]');
    },

    async chooseTopSpeed() {
      await page.waitForSelector(SPEED);
      await page.select(SPEED, 'Infinity');
    },

    /** Does what saves a file, and gives the file's path. */
    async download(act: () => Promise<void>) {
      const before = readdirSync(downloads);
      await act();
      // Firefox holds the name with an empty file while it writes to another.
      const saved = () =>
        readdirSync(downloads).find(
          (name) =>
            !before.includes(name) &&
            !name.endsWith('.part') &&
            statSync(join(downloads, name)).size > 0,
        );
      await expect.poll(saved, PATIENCE).toBeDefined();
      return join(downloads, saved()!);
    },

    async picture(name: string) {
      mkdirSync(PICTURES, { recursive: true });
      await page.screenshot({ path: join(PICTURES, `${name}.png`) });
    },
  };
}
