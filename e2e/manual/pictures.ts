// `npm run pictures [-- NAME…]` takes the manual's pictures from the production build.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { chromium, expect, type Page } from '@playwright/test';
import type { Run, TreeView } from '@/lib/core';
import { launchOptions } from '../support/browser';
import { runPage } from '../support/run-page';
import { startServer } from '../support/server';
import { film, SIZE, toGif } from './film';

const GPT_4_LOG =
  'tree-of-thought-llm/game24/gpt-4_0.7_propose1_value3_greedy5_start900_end1000.json';

async function post<T>(page: Page, path: string, data: unknown): Promise<T> {
  const reply = await page.request.post(path, { data });
  await expect(reply).toBeOK();
  return reply.json();
}

function importFile(page: Page, file: string): Promise<{ batch: string; runs: string[] }> {
  return post(page, `/api/imports?name=${basename(file)}`, readFileSync(file));
}

async function solvedRun(page: Page): Promise<string> {
  const { id } = await post<Run>(page, '/api/runs', { task: 'game24', input: '4 5 6 10' });
  const outcome = async () => (await (await page.request.get(`/api/runs/${id}`)).json()).outcome;
  await expect.poll(outcome, { timeout: 30_000 }).toBe('solved');
  return id;
}

async function take(page: Page, name: string): Promise<void> {
  await page.waitForTimeout(3000);
  await page.screenshot({ path: `docs/images/${name}.png` });
}

async function takeReport(
  page: Page,
  name: string,
  file: string,
  height = SIZE.height,
): Promise<void> {
  await page.setViewportSize({ width: 1100, height });
  await page.goto(`/batches/${(await importFile(page, file)).batch}`);
  await page.getByRole('tabpanel').waitFor();
  await take(page, name);
}

async function takeSearch(page: Page): Promise<void> {
  const run = runPage(page);
  const card = (id: number) => page.locator(`.react-flow__node[data-id="${id}"]`);
  const thoughts = async () =>
    ((await (await page.request.get(`/api/runs/${run.id()}/tree`)).json()) as TreeView).thoughts;

  await page.goto('/');
  await page.waitForTimeout(1500);
  const frames = await film(page, async () => {
    await page.waitForTimeout(700);
    await run.button('Start').click();
    await expect(run.narration).toContainText('Kept', { timeout: 30_000 });
    await run.button('Pause').click();
    await page.waitForTimeout(1000);
    await card((await thoughts()).find(({ status }) => status === 'pruned')!.id).click();
    await page.waitForTimeout(1200);
    await run.score.pressSequentially('0.9', { delay: 200 });
    await run.button('Re-score').click();
    await page.waitForTimeout(1000);
    await run.button('Play').click();
    await expect(run.narration).toContainText('Solved', { timeout: 60_000 });
    await page.waitForTimeout(1200);
  });
  writeFileSync('docs/images/demo.gif', toGif(frames));

  const all = await thoughts();
  const [parent] = all.find(({ status }) => status === 'solved')!.parents;
  await page.setViewportSize({ width: 1600, height: 900 });
  await page.waitForTimeout(1000);
  await card(parent).click();
  await page.waitForTimeout(1000);
  await page.screenshot({ path: 'docs/images/run.png' });
}

const PICTURES: Record<string, (page: Page, name: string) => Promise<void>> = {
  search: takeSearch,
  'best-of-n': (page, name) => takeReport(page, name, 'examples/samples.jsonl', 860),
  grade: (page, name) => takeReport(page, name, 'examples/labelled-steps.jsonl', 860),
  trials: (page, name) => takeReport(page, name, 'examples/agent-trials.jsonl', 1000),
  'gpt-4-report': takeGpt4Report,
  'gpt-4-report.zh': takeGpt4Report,
  async report(page, name) {
    const spec = { task: 'game24', options: { width: 2 } };
    const text = readFileSync('examples/hands.csv', 'utf8');
    const { id } = await post<{ id: string }>(page, '/api/batches', {
      name: 'hands.csv',
      spec,
      text,
    });
    await page.setViewportSize({ width: 1100, height: 860 });
    await page.goto(`/batches/${id}`);
    await page.getByText('4 of 12 runs failed').waitFor();
    await take(page, name);
  },
  async trace(page, name) {
    await page.goto(`/runs/${(await importFile(page, 'examples/thinking-trace.json')).runs[0]}`);
    await take(page, name);
  },
  async list(page, name) {
    await page.goto('/');
    await page.locator('input[type=file]').first().setInputFiles('examples/problems.csv');
    await take(page, name);
  },
  async export(page, name) {
    await page.goto(`/runs/${await solvedRun(page)}`);
    await page.getByRole('button', { name: 'Export' }).click();
    await take(page, name);
  },
  async figure(page, name) {
    const query = 'format=png&columns=1&fold=repeats,pruned';
    const reply = await page.request.get(`/api/runs/${await solvedRun(page)}/export?${query}`);
    writeFileSync(`docs/images/${name}.png`, await reply.body());
  },
  async finding(page, name) {
    const { batch } = await importFile(page, 'examples/samples.jsonl');
    const text =
      'On “dice” the judge prefers a confident wrong answer. A weighted vote gets all six.';
    await post(page, `/api/batches/${batch}/notes`, { report: 'report', text });
    await page.setViewportSize({ width: 1100, height: 860 });
    const file = await page.request.get(`/api/batches/${batch}/export?format=html`);
    await page.route('/finding.html', async (route) =>
      route.fulfill({ contentType: 'text/html', body: await file.body() }),
    );
    await page.goto('/finding.html');
    await take(page, name);
  },
  async settings(page, name) {
    await page.goto('/settings');
    await take(page, name);
  },
  async lesson(page, name) {
    await page.goto('/learn/tree-of-thoughts');
    for (let turn = 0; turn < 4; turn++) {
      await page.waitForTimeout(2500);
      await page.keyboard.press('n');
    }
    await take(page, name);
  },
  async python(page, name) {
    const env = { ...process.env, PYTHONPATH: 'python/src', THOUGHTSCOPE_URL: server.url };
    const printed = execFileSync('python3', ['python/examples/search.py'], { env });
    await page.goto(String(printed).split('\n')[0]);
    await take(page, name);
  },
};

/** Only the counts at the top of the report are in the picture, and none of the log's text. */
async function takeGpt4Report(page: Page, name: string): Promise<void> {
  const data = process.env.THOUGHTSCOPE_PUBLIC_DATA;
  if (data) await takeReport(page, name, `${data}/${GPT_4_LOG}`, 650);
  else console.error(`Skipped ${name}: THOUGHTSCOPE_PUBLIC_DATA is not set.`);
}

const server = await startServer();
const browser = await chromium.launch(launchOptions);
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) {
    const locale = name.endsWith('.zh') ? 'zh-CN' : 'en';
    const page = await browser.newPage({ viewport: SIZE, locale, baseURL: server.url });
    await PICTURES[name](page, name);
    await page.close();
  }
} finally {
  await browser.close();
  await server.stop();
}
