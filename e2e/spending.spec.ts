import { writeFileSync } from 'node:fs';
import { startModelServer } from '../lib/providers/testing/model-server';
import { startServer } from './support/server';
import { expect, test } from './support/test';

const SHORT = { maxTokens: 100 };
const spec = { task: 'game24', model: 'openai/m', proposer: SHORT, evaluator: SHORT };

let model: Awaited<ReturnType<typeof startModelServer>>;
let server: Awaited<ReturnType<typeof startServer>>;

test.beforeAll(async () => {
  model = await startModelServer({});
  const config = test.info().outputPath('config.json');
  writeFileSync(config, JSON.stringify({ prices: { 'openai/m': { input: 100, output: 100 } } }));
  server = await startServer({ OPENAI_BASE_URL: model.url, THOUGHTSCOPE_CONFIG: config });
});

test.afterAll(async () => {
  await server.stop();
  await model.close();
});

test("a batch's cap holds on its runs' pages, and its field means what it shows", async ({
  page,
  request,
}) => {
  const data = { spec, inputs: ['4 5 6 10', '1 2 4 7', '2 5 8 11'], cost: 0.2 };
  const { id } = await (await request.post(`${server.url}/api/batches`, { data })).json();
  const batch = async () => (await request.get(`${server.url}/api/batches/${id}`)).json();
  await expect.poll(async () => (await batch()).status).toBe('paused');
  const [run] = await (await request.get(`${server.url}/api/runs?batch=${id}`)).json();

  await page.goto(`${server.url}/runs/${run.id}`);
  await page.getByLabel('Speed').selectOption('Max');
  await page.getByRole('button', { name: 'Play' }).click();
  await expect(page.getByText("the batch's spending cap of 0.2:")).toBeVisible();
  await page.getByRole('button', { name: "Raise the batch's cap" }).click();
  expect((model.usage.inputTokens + model.usage.outputTokens) / 1e4).toBeLessThanOrEqual(0.2);
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Spending cap').fill('1,500');
  await expect(dialog.getByRole('alert')).toContainText('could be 1.5 or 1500');
  await expect(dialog.getByRole('button', { name: 'Resume' })).toBeDisabled();
  await dialog.getByLabel('Spending cap').clear();
  await page.keyboard.type('0,5');
  await page.keyboard.press('Enter');
  await expect(page.getByText("the batch's spending cap of 0.5:")).toBeVisible();

  await page.goto(`${server.url}/batches/${id}`);
  await expect(page.getByLabel('Spending cap').first()).toHaveValue('0.5');
  await page.getByLabel('Spending cap').first().clear();
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect.poll(batch).toMatchObject({ status: 'ended' });
  expect((await batch()).limits).toEqual({ concurrency: 8 });
});

test('Stop in Compare shows at once, though the provider hangs', async ({ page }) => {
  model.options.intercept = () => 'hang';
  const side = JSON.stringify({ strategy: 'cot', model: 'openai/m' });
  for (const view of ['one', 'many']) {
    const asked = model.requests.length;
    await page.goto(`${server.url}/compare?${new URLSearchParams({ a: side, b: side, view })}`);
    await page.getByRole('button', { name: 'Start' }).click();
    await page.getByLabel('Spending limit').fill('5');
    await page.getByRole('button', { name: 'Ask them' }).click();
    await expect.poll(() => model.requests.length).toBeGreaterThan(asked + 1);
    await page.getByRole('button', { name: view === 'one' ? 'Stop the runs' : 'Cancel' }).click();
    const shown =
      view === 'one' ? page.getByText('Stopped', { exact: true }) : page.getByText(/is paused/);
    await expect(shown).toHaveCount(2);
  }
  model.options.intercept = undefined;
});
