import type { Page } from '@playwright/test';
import { LESSONS } from '@/lib/course/lessons';
import { expectAccessible } from './support/axe';
import { drop } from './support/drop';
import { expect, test } from './support/test';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const box = (page: Page) => page.getByLabel('paste a thinking trace');

test('each way in has an example that takes one click @slow', async ({ page }) => {
  await page.goto('/');
  for (const name of ['Start', 'Watch a tree grow', 'A list']) {
    await expect(button(page, name)).toBeInViewport({ ratio: 1 });
  }
  await expectAccessible(page);
  await button(page, 'Watch a tree grow').click();
  await expect(page.locator('[data-thoughts]')).toBeVisible();
  await page.goBack();
  await button(page, 'Best of 16').click();
  await expect(page.getByText('right in 5 of 6 problems').first()).toBeVisible();
  await expect(page.getByRole('heading', { name: /^Written example/ })).toBeVisible();
  await page.goBack();
  await page.getByRole('link', { name: /try a step before it commits/ }).click();
  await expect(page).toHaveURL('/learn/tree-of-thoughts');
});

test('a pasted puzzle goes to the set-up, and a list to its preview @slow', async ({ page }) => {
  await page.goto('/');
  await box(page).fill('2025 1795 -100 -30');
  await button(page, 'Set up its run').click();
  const form = page.getByRole('form', { name: 'A new run' });
  await expect(form.getByLabel('Task')).toHaveValue('jumps');
  await expect(form.getByLabel('Problem')).toHaveValue('2025 1795 -100 -30');
  await expect(box(page)).toHaveValue('');

  await box(page).fill('Halve 8\nHalve 6');
  await button(page, 'Say what it is').press('Enter');
  await expect(page.getByRole('region', { name: 'Its first lines' })).toContainText('Halve 6');
  await expectAccessible(page);
  await page.getByRole('button', { name: /^A list of problems/ }).press('Enter');
  await expect(page.getByRole('dialog', { name: 'New batch' })).toContainText('Halve 6');
  await page.keyboard.press('Escape');
  await expect(box(page)).toHaveValue('Halve 8\nHalve 6');

  await drop(page, 'hands.txt', '4 6\n3 8 1\n1 2 12');
  await expect(page.getByRole('dialog').getByLabel('Task')).toHaveValue('game24');
  await button(page, 'Start the batch').click();
  await expect(page.getByRole('heading', { name: 'hands.txt' })).toBeVisible();
});

test('of several files each goes its own way, and a bad one is named @slow', async ({ page }) => {
  const file = (name: string, content: string) => ({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(content),
  });
  await page.goto('/');
  await page
    .locator('input[type=file]')
    .setInputFiles([
      file('empty.json', ''),
      file('mine.json', JSON.stringify({ ...LESSONS[0], id: 'mine' })),
      file('noise.bin', '\0\0\0\u0001\u0002\u0003'),
    ]);
  await expect(page).toHaveURL('/learn/mine');
  await expect(page.getByRole('alert').filter({ hasText: 'empty.json' })).toContainText(
    /is empty.*noise\.bin.*binary/,
  );
});
