import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { SEARCH_LOG } from '@/lib/diagnosis/testing/search-log';
import { expectAccessible } from './support/axe';
import { runPage } from './support/run-page';
import { command, createRun, finishedRun, importFile, settledRun } from './support/runs';
import { expect, test } from './support/test';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const heading = (page: Page, name: string) => page.getByRole('heading', { level: 2, name });

test.use({ reducedMotion: 'reduce', permissions: ['clipboard-read', 'clipboard-write'] });

async function copiedLink(page: Page) {
  await page.getByRole('button', { name: 'Copy a link' }).click();
  await expect(page.getByText('The link is copied.')).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

test('a set-up outlives a reload, a link and a change of task, and a long one fits a link', async ({
  page,
}) => {
  const long = '先带山羊过河。'.repeat(300);
  await page.goto('/?budget={"cost":0.2}&proposer={"prompt":"Mine {{state}}"}');
  await field(page, 'Strategy').selectOption('cot');
  await field(page, 'Task').selectOption('custom');
  await field(page, 'Problem').fill(long);
  await page.reload();
  await expect(field(page, 'Problem')).toHaveValue(long);
  await expect(page.getByText('Spending cap 0.2')).toBeVisible();
  const link = await copiedLink(page);
  await field(page, 'Task').selectOption('game24');
  await field(page, 'Strategy').selectOption('beam');
  await expect(page.getByText('Proposer: your own prompt')).toBeVisible();

  await page.goto(link);
  await expect(field(page, 'Problem')).toHaveValue(long);
  await field(page, 'Problem').fill('Another');
  await button(page, 'Bring back the earlier draft').click();
  await expect(page.getByText('Proposer: your own prompt')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Discard it').click();
  await expect(page.getByText('Spending cap 0.2')).toBeHidden();
  await page.goto(link.slice(0, -100));
  await expect(page.getByText('Its end is missing')).toBeVisible();
});

test('a comparison marks an old result, keeps a half-typed form, and links its language', async ({
  page,
}) => {
  await page.goto('/compare?a={"strategy":"cot"}&b={"strategy":"direct"}');
  await expect(page.getByRole('region', { name: /^A / })).toBeVisible();
  await field(page, 'Most calls a run').fill('0');
  await expect(page.getByText('Out of date.')).toBeVisible();
  await expect(page).toHaveURL(/language=en.*calls=0/);
  await page.reload();
  await expect(field(page, 'Most calls a run')).toHaveValue('0');
  await field(page, 'Most calls a run').fill('9');
  await button(page, 'Start').click();
  await expect(page.getByRole('region', { name: /^B Direct/ })).toBeVisible();
  await expect(page.getByText('Out of date.')).toBeHidden();
});

test('a reply, an added thought and a fix’s prompt wait until they are used', async ({
  page,
  request,
}) => {
  const view = runPage(page);
  const { id } = await finishedRun(request, { model: 'human', strategy: 'self-consistency' });
  await view.open(id);
  await field(page, 'Your reply').fill('4 + 5 = 9');
  await view.timeline.press('Home');
  await view.timeline.press('End');
  await expect(field(page, 'Your reply')).toHaveValue('4 + 5 = 9');
  await button(page, 'Send the reply').click();
  await expect(page.getByText(/sample 2 of \d/)).toBeVisible();
  await expect(field(page, 'Your reply')).toHaveValue('');

  const judged = await createRun(request, { input: '4 6', evaluator: { kind: 'human' } });
  await command(request, (await settledRun(request, judged.id)).id, { type: 'prune', node: 1 });
  await view.open(judged.id, '?node=0');
  await button(page, 'Add a thought').click();
  await field(page, 'What comes next?').fill('6 - 4');
  await page.reload();
  await expect(field(page, 'What comes next?')).toHaveValue('6 - 4');
  await expect(page.getByText('Press Play')).toBeVisible();

  const { batch } = await importFile(request, 'search.json', JSON.stringify(SEARCH_LOG));
  await page.goto(`/batches/${batch}`);
  await page.getByRole('tab', { name: 'Try a fix' }).click();
  await field(page, 'Prompt').fill('Think big: {{state}}');
  await field(page, 'Evaluator').selectOption('score');
  await page.reload();
  await field(page, 'Evaluator').selectOption('value');
  await expect(field(page, 'Prompt')).toHaveValue('Think big: {{state}}');
});

test('a remote alone gets through a lesson, which keeps its place', async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem('thoughtscope.speed', 'Infinity'));
  const down = () => page.keyboard.press('PageDown');
  await page.goto('/learn/reflexion');
  await button(page, 'Marking its own work').click();
  await button(page, 'Yes').click();
  await button(page, 'Next').click();
  await page.getByRole('slider', { name: 'Timeline' }).focus();
  await down();
  await expect(page.getByText('Press the key again')).toBeVisible();
  await button(page, '中文').click();
  await expect(heading(page, '当一个更好的检验器')).toBeVisible();
  await button(page, 'English').click();
  await down();
  await expect(page.getByRole('group', { name: 'Your turn' })).toBeFocused();
  await expect(page.getByText('One honest mark')).toBeVisible();

  await page.keyboard.press('p');
  await down();
  await expect(page.getByRole('main').locator('section')).toContainText('Marking its own work');
  await expect(page.getByRole('main').locator('section')).not.toContainText('A true checker');
  await page.keyboard.press('PageUp');
  await expect(page.getByText('One honest mark')).toBeVisible();
  await down();
  await expect(page.getByText('Next lesson')).toBeVisible();
  await down();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('10.');
  await expect(page.getByRole('banner')).toBeHidden();
});

test('two lessons may come from files of one name', async ({ page }) => {
  const ferry = JSON.parse(readFileSync('lib/course/testing/version-1.json', 'utf8'));
  await page.goto('/learn');
  for (const id of ['one', 'two']) {
    const buffer = Buffer.from(JSON.stringify({ ...ferry, id, title: `Week ${id}` }));
    const file = { name: 'lesson.json', mimeType: 'application/json', buffer };
    await page.getByRole('main').locator('input[type=file]').setInputFiles(file);
    await expect(page.getByRole('link', { name: `Week ${id}` })).toBeVisible();
  }
  await button(page, 'Remove lesson.json (two)').click();
  await expect(page.getByRole('link', { name: /Week (one|two)/ })).toHaveText([/Week one/]);
});
