import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { SEARCH_LOG } from '@/lib/diagnosis/testing/search-log';
import { BIN, startServer } from '../support/server';
import { PATIENCE, withFirefox } from './firefox';

const NARRATION = '[aria-label="What just happened"]';
const DETAILS = 'aside[aria-label=Details]';
const LONG = { timeout: 5 * 60_000 };

const open = withFirefox();
const folder = mkdtempSync(join(tmpdir(), 'thoughtscope-offline-'));
let server;
beforeAll(async () => void (server = await startServer()));
afterAll(async () => {
  await server?.stop();
  rmSync(folder, { recursive: true, force: true });
});

async function ask(path: string, body?: unknown) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  const response = await fetch(server.url + path, { method: text ? 'POST' : 'GET', body: text });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** The command line, on a data folder that no server has open. */
function cli(...args: string[]) {
  const words = [BIN, ...args, '--data', join(folder, 'data')];
  return execFileSync(process.execPath, words, { stdio: 'pipe', encoding: 'utf8' }).trim();
}

function exported(tab, format: string) {
  return tab.download(async () => {
    await tab.press('Export');
    await tab.press(new RegExp(`^${format}`));
    await tab.press(new RegExp(`^Download ${format}`));
  });
}

test('a search is started, overruled, exported and imported again', LONG, async () => {
  const tab = await open(server.url);
  await tab.shows('Start');
  await tab.picture('first-screen');
  await tab.press('Start');
  await tab.press('Pause');
  await tab.shows('Paused');
  const path = `/api${new URL(await tab.page.evaluate('location.href')).pathname}`;
  const thoughts = async () => (await ask(`${path}/tree`)).thoughts;
  const step = async () => {
    const { seq } = await ask(path);
    await tab.press('Step');
    await expect
      .poll(() => ask(path), PATIENCE)
      .toSatisfy((run) => run.seq > seq && run.status !== 'running' && run.status !== 'pausing');
  };
  const findPruned = async () => (await thoughts()).find(({ status }) => status === 'pruned');
  do await step();
  while (!(await findPruned()));

  const { id } = await findPruned();
  await tab.select(id);
  await tab.page.locator('input[data-edit=rescore]').click({ count: 3 });
  await tab.page.keyboard.type('1');
  await tab.press(/^Re-score/);
  await tab.shows('You scored', NARRATION);
  await step();
  await step();
  expect((await thoughts())[id]).toMatchObject({ status: 'open', score: 1 });
  await tab.press(/^Backtrack here/);
  await tab.shows('You sent the search', NARRATION);
  await tab.page.reload();
  await tab.shows('Your score overrules', DETAILS);
  await tab.picture('edited');

  await tab.chooseTopSpeed();
  await tab.press('Play');
  await tab.shows('Solved', NARRATION);
  const { length } = await thoughts();
  await tab.showsThoughts(length);
  await tab.press('Export');
  await tab.page.waitForSelector('[role=dialog] .thought');
  await tab.picture('export');
  const sizeOf = (part: string) =>
    tab.page.$eval(`[role=dialog] [role=img] ${part}`, (it) => getComputedStyle(it).fontSize);
  expect(await sizeOf('.thought')).toBe(await sizeOf('svg'));
  await tab.page.keyboard.press('Escape');
  expect(readFileSync(await exported(tab, 'PDF'), 'latin1')).toMatch(/^%PDF/);
  expect(readFileSync(await exported(tab, 'SVG'), 'utf8')).toContain('<svg');
  expect(PNG.sync.read(readFileSync(await exported(tab, 'PNG'))).width).toBeGreaterThan(300);

  const file = await exported(tab, 'JSON');
  await tab.press('Runs');
  await tab.shows('Import a log');
  await (await tab.page.$('main input[type=file]')).uploadFile(file);
  await tab.showsThoughts(length);
  await tab.shows('Solved', NARRATION);
  expect(await tab.page.evaluate('location.pathname')).not.toBe(path.slice('/api'.length));
});

test('a report leads to the moment at which a run was lost', LONG, async () => {
  const { batch } = await ask('/api/imports?name=search.json', SEARCH_LOG);
  const tab = await open(`${server.url}/batches/${batch}`);
  await tab.shows('6 of 7 runs failed');
  await tab.picture('report');
  const chart = await tab.download(async () => {
    await tab.press(/^Download “Why the runs/);
    await tab.press(/^PNG/);
  });
  expect(new Set(PNG.sync.read(readFileSync(chart)).data).size).toBeGreaterThan(50);

  await tab.press(/^Scored too low: 1 of 6/);
  await tab.press(/scored 0.003 against a cut of 3/);
  await tab.shows('Scored too low', 'section[aria-label=Diagnosis]');
  await tab.shows('Viable', DETAILS);
  await tab.press('Dark theme');
  await tab.press('中文');
  await tab.shows('试试修正');
  await tab.picture('diagnosis');
  await tab.page.setViewport({ width: 390, height: 800 });
  await tab.picture('diagnosis-narrow');
});

test('10,000 thoughts are painted, and then take the mouse', LONG, async () => {
  const rows = Array.from({ length: 10_000 }, (_, id) => ({
    id,
    parent: id === 0 ? null : Math.floor((id - 1) / 10),
    text: `idea ${id}`,
    score: (id % 11) / 10,
  }));
  const { runs } = await ask('/api/imports?name=large.json', rows);
  const tab = await open(`${server.url}/runs/${runs[0]}`);
  await tab.page.waitForSelector('[data-ready] .react-flow__pane');
  await tab.page.waitForSelector('[data-first-look]', { hidden: true });
  await tab.picture('large');
  await tab.page.mouse.move(500, 350);
  const zoomIn = async () => {
    await tab.page.mouse.wheel({ deltaY: -300 });
    return (await tab.page.$$('.react-flow__node')).length;
  };
  await expect.poll(zoomIn, PATIENCE).toBeGreaterThan(0);
});

test('a trace is read with its mathematics typeset', LONG, async () => {
  const text = String.raw`<think>Half of it is $\frac{1}{2} \cdot 80 = 40$. Wait, let me check that. Twice 40 is 80, so the answer is 40.</think>The answer is $\boxed{40}$.`;
  const { runs } = await ask('/api/imports?name=trace.txt', text);
  const tab = await open(`${server.url}/runs/${runs[0]}`);
  await tab.shows('Wait, let me check that.', '[data-full-text]');
  await tab.page.waitForSelector('[data-full-text] .katex');
  await tab.picture('trace');
});

test('a run’s page plays, scrubs and inspects as a file', LONG, async () => {
  const file = join(folder, 'run.html');
  const { id, thoughts } = JSON.parse(cli('run', 'game24', '4 5 6 10', '--json'));
  cli('export', id, '--format', 'html', '--out', file);
  const tab = await open(pathToFileURL(file).href);
  await tab.showsThoughts(thoughts);
  await tab.page.focus('input[aria-label=Timeline]');
  await tab.page.keyboard.press('Home');
  await tab.showsThoughts(1);
  await tab.chooseTopSpeed();
  await tab.press('Play');
  await tab.showsThoughts(thoughts);
  await tab.select(1);
  await tab.press('The prompt');
  await tab.shows('4 5 6 10', `${DETAILS} [aria-label="The prompt"]`);
  await tab.picture('offline-run');
});

test('a batch’s page leads from its finding to a run and back, as a file', LONG, async () => {
  const [log, file] = [join(folder, 'search.json'), join(folder, 'batch.html')];
  writeFileSync(log, JSON.stringify(SEARCH_LOG));
  cli('export', JSON.parse(cli('import', log, '--json')).batch, '--format', 'html', '--out', file);
  const tab = await open(pathToFileURL(file).href);
  await tab.shows('6 of 7 runs failed');
  await tab.picture('offline-batch');
  await tab.press(/^Scored too low: 1 of 6/);
  await tab.press(/scored 0.003 against a cut of 3/);
  await tab.shows('Viable', DETAILS);
  await tab.picture('offline-batch-run');
  await tab.press('Back to the report');
  await tab.shows('6 of 7 runs failed');
});

test('the course teaches, searches and exports as a file', LONG, async () => {
  const index = pathToFileURL(cli('course', join(folder, 'site'))).href;
  const tab = await open(index);
  await tab.press(/Be the evaluator/);
  for (const answer of ['A tie', 'Yes', 'Next', 'Select it']) await tab.press(answer);
  await tab.shows('Your score');
  await tab.picture('offline-lesson');

  await tab.page.goto(`${index}#/play?input=4+7+9+13&strategy=greedy`);
  await tab.press('Start');
  await tab.chooseTopSpeed();
  await tab.shows('Solved', NARRATION);
  expect(PNG.sync.read(readFileSync(await exported(tab, 'PNG'))).width).toBeGreaterThan(300);
  await tab.select(1);
  await tab.press(/^Backtrack here/);
  await tab.shows('You sent the search', NARRATION);
});
