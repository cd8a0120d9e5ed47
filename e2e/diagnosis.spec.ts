import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { SEARCH_LOG } from '@/lib/diagnosis/testing/search-log';
import { startModelServer } from '@/lib/providers/testing/model-server';
import { expectAccessible } from './support/axe';
import { drop } from './support/drop';
import { importFile } from './support/runs';
import { startServer } from './support/server';
import { expect, test } from './support/test';

const LOG = JSON.stringify(SEARCH_LOG);

async function downloaded(page: Page, click: Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), click]);
  return readFile(await download.path(), 'utf8');
}

/** The app, set up to ask a model server on loopback. */
const withModel = test.extend<{ model: Awaited<ReturnType<typeof startModelServer>> }>({
  // eslint-disable-next-line no-empty-pattern
  model: async ({}, use) => {
    const model = await startModelServer();
    await use(model);
    await model.close();
  },
  baseURL: async ({ model }, use) => {
    const app = await startServer({ OPENAI_API_KEY: 'test', OPENAI_BASE_URL: model.url });
    await use(app.url);
    await app.stop();
  },
});

withModel(
  'a dropped log leads to a lost thought, and a better prompt rescues it',
  async ({ page, model }) => {
    model.options.reply = (prompt) => (prompt === 'Think big: 9 13 28' ? 'sure' : 'likely');
    await page.goto('/evaluators');
    await drop(page, 'search.json', LOG);
    await expect(page.getByText('6 of 7 runs failed')).toBeVisible();
    await page.getByRole('button', { name: /^Scored too low: 1 of 6/ }).click();
    await page.getByRole('link', { name: /scored 0.003 against a cut of 3/ }).click();

    await expect(page).toHaveURL(/\/runs\/\w+\?at=\d+&node=2/);
    await expect(page.locator('.react-flow__node[data-id="2"]')).toBeInViewport();
    await expect(page.getByRole('tabpanel').getByText('Viable')).toBeVisible();
    await page.getByRole('button', { name: 'Try a fix' }).click();
    await page.getByLabel('Prompt', { exact: true }).fill('Think big: {{state}}');
    await expect(page.getByText('The practice model does not read prompts')).toBeVisible();
    await page.getByLabel('Model', { exact: true }).selectOption('openai/');
    await page.getByLabel('Name at the provider').fill('tiny');
    await expect(page.getByText('3 calls, cost unknown')).toBeVisible();
    expect(model.usage.calls).toBe(0);

    await page.getByRole('button', { name: 'Score them again' }).click();
    await expect(page.getByText('It rescues 1 viable thought and loses 0')).toBeInViewport();
    const rescued = page.getByRole('listitem').filter({ hasText: '4 * 7 = 28' });
    await expect(rescued).toContainText(/Unknown from here.*pruned.*1\.00 kept/);
    expect(model.usage.calls).toBe(3);
    await expectAccessible(page);

    const pin = rescued.getByRole('button', { name: /^Pin/ });
    await pin.click();
    await expect(pin).toHaveAttribute('aria-pressed', 'true');
    await page.goto('/evaluators');
    const file = await downloaded(
      page,
      page.getByRole('link', { name: 'Download the pins' }).click(),
    );
    expect(JSON.parse(file).pins).toMatchObject([{ input: '4 7 9 13', expect: 'kept' }]);
    await expectAccessible(page);
  },
);

withModel(
  'a typed list runs as a batch that pauses, resumes and cancels',
  async ({ page, model }) => {
    model.options.latency = 100;
    await page.goto('/evaluators');
    await page.getByRole('button', { name: 'New batch' }).click();
    await page
      .getByLabel('Problems, one a line')
      .fill(`4 5 6 10\n4 5 six 10\n${'4 7 9 13\n'.repeat(30)}`);
    await page.getByLabel('Model', { exact: true }).selectOption('openai/');
    await page.getByLabel('Name at the provider').fill('tiny');
    await page.getByRole('button', { name: 'Start the batch' }).click();

    await expect(page.getByText(/^Line 2: /)).toBeVisible();
    await page.getByRole('button', { name: 'Pause' }).click();
    await page.getByRole('button', { name: 'Resume' }).click();
    await expect(page.getByRole('button', { name: 'Pause' })).toBeVisible();
    await page.getByRole('button', { name: 'Cancel' }).click();
    await expect(page.getByText(/because a person pruned or stopped it/)).toBeVisible();
    const csv = await downloaded(page, page.getByRole('link', { name: 'Results as CSV' }).click());
    expect(csv.trim().split('\n')).toHaveLength(33);
  },
);

test('a newcomer makes a practice batch in one click, and finds where a run was lost', async ({
  page,
}) => {
  await page.goto('/evaluators');
  await page.getByRole('button', { name: 'Make a practice batch' }).click();
  await expect(page.getByText(/^\d+ of 40 runs failed/)).toBeVisible();
  await expect(page.getByText('Simulator', { exact: true })).toBeVisible();

  const link = await page
    .getByRole('link', { name: /Lost on a tie/ })
    .first()
    .getAttribute('href');
  await page.goto(String(link).split('?')[0]);
  await page.getByRole('button', { name: 'Where was it lost?' }).click();
  await expect(page.getByRole('region', { name: 'Diagnosis' })).toContainText('lost on order');
  await expect(page).toHaveURL(String(link).replace('&truth=1', ''));
});

test('a bar opens its thoughts by keyboard, Back closes them, and a chart downloads', async ({
  page,
  request,
}) => {
  await page.goto(`/batches/${(await importFile(request, 'search.json', LOG)).batch}`);
  const bar = page.getByRole('button', { name: /^Not a step: 2 of/ });
  await bar.press('Enter');
  await expect(page.getByRole('dialog').getByRole('link')).toHaveText([
    /Happy to help/,
    /an empty line/,
  ]);
  await page.goBack();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectAccessible(page);

  await page.getByRole('button', { name: /^Download “Why the runs/ }).click();
  const svg = await downloaded(page, page.getByRole('menuitem', { name: 'SVG' }).click());
  expect(svg).toMatch(/^<svg[^>]*xmlns=[^]*Why the runs failed[^]*Lost on a tie/);
  expect(svg).not.toContain('var(');
});

test('the sweep shows both baselines, and a point opens as a labelled replay @slow', async ({
  page,
  request,
}) => {
  await page.goto(`/batches/${(await importFile(request, 'search.json', LOG)).batch}?tab=replay`);
  await expect(page.getByText(/^On these answers the evaluator/)).toBeVisible();
  await expect(page.getByRole('button', { name: /^No evaluator, Beam of 5/ })).toBeAttached();
  await expectAccessible(page);
  await page.getByRole('button', { name: /^The oracle, Depth first/ }).press('Enter');
  await expect(page.getByText(/^A replay: it searched on recorded answers alone/)).toBeVisible();
  await page.getByRole('link', { name: /2 3 4 8/ }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('(replay)');
});

test('where no rule can judge, labels from the keyboard feed the report', async ({
  page,
  request,
}) => {
  const tree = 'id,parent,text,score\n1,,Name the cafe,\n2,1,Bean There,0.2\n3,1,Cafe 1,0.9\n';
  await page.goto(`/batches/${(await importFile(request, 'names.csv', tree)).batch}?tab=label`);
  await expect(page.getByText('Bean There')).toBeVisible();
  await page.keyboard.press('g');
  await expect(page.getByText('Cafe 1')).toBeVisible();
  await page.keyboard.press('n');
  await expect(page.getByText('Labelled by a person: 2.')).toBeVisible();
  await page.getByRole('button', { name: 'Is the step itself correct?' }).click();
  await page.getByRole('button', { name: /^Incorrect/ }).click();
  await expect(page.getByText('is correct is known for 1, from a person.')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'Report' }).click();
  await expect(page.getByText('Depth 1 · AUC 0.000')).toBeVisible();
});

test.describe('on a phone, in Chinese, in the dark', () => {
  test.use({ viewport: { width: 390, height: 800 }, locale: 'zh-CN', colorScheme: 'dark' });

  test('the report fits and is accessible', async ({ page, request }) => {
    await page.goto(`/batches/${(await importFile(request, 'search.json', LOG)).batch}`);
    await expect(page.getByText('7 次运行中有 6 次失败')).toBeVisible();
    const overflow = page.locator('main > div').evaluate((it) => it.scrollWidth - it.clientWidth);
    expect(await overflow).toBe(0);
    await expectAccessible(page);
  });
});
