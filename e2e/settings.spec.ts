import { startModelServer } from '../lib/providers/testing/model-server';
import { expectAccessible } from './support/axe';
import { startServer } from './support/server';
import { expect, test } from './support/test';

const KEY = 'sk-test-0123456789abcdef';

let model, server, ownerLink, viewerLink;

test.beforeAll(async () => {
  model = await startModelServer({ models: ['small', 'tiny'], reply: () => 'ready' });
  const env = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: KEY, DEEPSEEK_API_KEY: '' };
  // Another name means other machines, so the server makes itself a token.
  server = await startServer(env, { args: ['--allow-host', 'class.test'] });
  [ownerLink, viewerLink] = server.announcement.match(/http\S+/g);
});
test.afterAll(() => Promise.all([server.stop(), model.close()]));

test('settings say what to set, list models and test one, and never show a key', async ({
  page,
}) => {
  await page.goto(ownerLink);
  await expect(page).not.toHaveURL(/token/);
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(page.getByRole('listitem', { name: 'DeepSeek' })).toContainText('DEEPSEEK_API_KEY');
  expect(model.headers).toEqual([]);

  const row = page.getByRole('listitem', { name: 'OpenAI' });
  await row.getByRole('button', { name: 'Test connection' }).click();
  // Its list of models is public, so that says nothing of the key.
  await expect(row).toContainText('Reachable');
  await row.getByLabel('Models (2)').selectOption('tiny');
  await row.getByRole('button', { name: 'Send one short request' }).click();
  await expect(row).toContainText(/openai\/tiny answered.*ready/);
  await expect(row).toContainText('Connected');

  model.options.intercept = () => ({ status: 401, body: { error: { message: `Bad key ${KEY}` } } });
  await row.getByRole('button', { name: 'Send one short request' }).click();
  await expect(row.getByRole('alert')).toContainText('Bad key [key hidden]');
  await expect(row).not.toContainText('Connected');
  expect(await (await page.request.get(`${server.url}/api/models`)).text()).not.toContain(KEY);
  await expectAccessible(page);
});

test('a shared server needs a token, and its view-only link changes nothing', async ({
  page,
  request,
}) => {
  const runs = `${server.url}/api/runs`;
  const data = { task: 'game24', input: '4 6' };
  expect((await page.goto(server.url)).status()).toBe(401);
  expect((await request.get(`${server.url}/health`)).status()).toBe(200);
  const headers = { Authorization: `Bearer ${new URL(ownerLink).searchParams.get('token')}` };
  const { id } = await (await request.post(runs, { data, headers })).json();

  await page.goto(viewerLink);
  await page.goto(`${server.url}/runs/${id}`);
  await expect(page.locator('.react-flow__node').first()).toBeVisible();
  expect((await page.request.post(runs, { data })).status()).toBe(403);
  expect((await page.request.delete(`${runs}/${id}`)).status()).toBe(403);
  expect((await page.request.get(`${server.url}/api/providers/openai/models`)).status()).toBe(403);
});
