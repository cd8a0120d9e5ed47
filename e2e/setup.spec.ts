import { runPage } from './support/run-page';
import { finishedRun, getRun } from './support/runs';
import { expect, test } from './support/test';

test('a wrong input is refused beside its field, and a full-width one is read', async ({
  page,
}) => {
  const problem = page.getByLabel('Problem');
  const start = page.getByRole('button', { name: 'Start' });
  await page.goto('/');
  for (const [input, cause] of [
    ['4 5 six 10', /six/],
    ['', /empty|no numbers|2 to 6/i],
    ['1 '.repeat(40), /40/],
  ] as const) {
    await problem.fill(input);
    await start.click();
    await expect(problem).toHaveAttribute('aria-invalid', 'true');
    await expect(problem).toHaveAccessibleDescription(cause);
    await expect(problem).toBeFocused();
  }
  await problem.fill('４，５，６，１０');
  await problem.press('Enter');
  await expect(page.getByRole('heading', { name: '4 5 6 10' })).toBeVisible();
});

test('a wrong option or prompt opens its fold to show why', async ({ page }) => {
  await page.goto('/?options={"width":0}&evaluator={"prompt":"Rate {{nope}}"}');
  await page.getByRole('button', { name: 'Start' }).click();
  await expect(page.getByLabel('Width')).toHaveAttribute('aria-invalid', 'true');
  await page.getByLabel('Width').fill('2');
  await page.getByRole('button', { name: 'Start' }).click();
  await expect(page.getByLabel('Prompt', { exact: true })).toHaveAccessibleDescription(/nope/);
});

test('a task offers only the strategies that suit it', async ({ page }) => {
  const got = page.getByLabel('Strategy').locator('option[value=got]');
  await page.goto('/');
  await expect(page.getByLabel('Strategy')).toHaveValue('beam');
  await expect(got).toHaveCount(0);
  await page.getByLabel('Task').selectOption('sorting');
  await expect(got).toHaveCount(1);
  await expect(page.getByLabel('Problem')).not.toHaveValue('4 5 6 10');
});

test('a copied link opens the same set-up, and the run uses it', async ({
  page,
  context,
  request,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('/');
  await page.getByLabel('Problem').fill('1 5 5 5');
  await page.getByLabel('Strategy').selectOption('dfs');
  await page.getByText('Options', { exact: true }).click();
  await page.getByLabel('Threshold').fill('0.3');
  await page.getByRole('button', { name: 'Copy a link' }).click();
  await expect(page.getByText('The link is copied.')).toBeVisible();

  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  const view = runPage(page);
  await view.button('Start').click();
  await view.button('Stop').click();
  await expect(view.narration).toContainText('Stopped');
  expect(await getRun(request, view.id())).toMatchObject({ input: '1 5 5 5', strategy: 'dfs' });
  const log = await request.get(`/api/runs/${view.id()}/events?follow=false`);
  expect(await log.text()).toContain('"threshold":0.3');
});

test('a broken link says what is wrong, and offers a way on', async ({ page, request }) => {
  const alert = page.getByRole('main').getByRole('alert');
  await page.goto('/?task=game24&strategy=astar');
  await expect(alert).toContainText('"astar" is unknown');
  await expect(page.getByLabel('Problem')).toHaveValue('4 5 6 10');

  const run = await finishedRun(request);
  await page.goto(`/runs/${run.id}?at=99999`);
  await expect(alert).toContainText(`has only ${run.seq}`);

  await page.goto('/runs/nothing');
  await expect(alert).toContainText('There is no run "nothing"');
  await page.getByRole('link', { name: 'See all runs' }).click();
  await expect(page).toHaveURL('/runs');
});

test.describe('in a Chinese browser that prefers the dark', () => {
  test.use({ locale: 'zh-CN', colorScheme: 'dark' });

  test('the page follows the browser, and then remembers a choice', async ({ page }) => {
    const html = page.locator('html');
    await page.goto('/?input=4+5+six+10');
    await expect(html).toHaveAttribute('data-theme', 'dark');
    await page.getByRole('button', { name: '开始' }).click();
    await expect(page.getByLabel('题目')).toHaveAccessibleDescription(/six.*\p{Script=Han}/u);
    await page.getByLabel('题目').fill('4 5 6 10');
    await page.getByRole('button', { name: '开始' }).click();
    await expect(page.getByRole('slider', { name: '时间轴' })).toBeVisible();
    await expect(page.getByRole('status', { name: '刚刚' })).toHaveText(/\p{Script=Han}/u);

    await page.getByRole('button', { name: '浅色主题' }).click();
    await page.getByRole('button', { name: 'English' }).click();
    await page.reload();
    await expect(page.getByRole('slider', { name: 'Timeline' })).toBeVisible();
    await expect(html).toHaveAttribute('data-theme', 'light');
    await expect(html).toHaveAttribute('lang', 'en');
  });
});

test('no key is lost in the set-up while styles are slow to come', async ({ page }) => {
  await page.goto('/');
  const problem = page.getByLabel('Problem');
  await expect(problem).toHaveValue('4 5 6 10');
  await page.route('**/*.css', () => undefined);
  await problem.click();
  await problem.clear();
  await problem.pressSequentially('3 3 8 8', { delay: 100 });
  expect(await problem.inputValue()).toBe('3 3 8 8');
});
