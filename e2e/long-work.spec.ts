import { expectAccessible } from './support/axe';
import { importFile } from './support/runs';
import { expect, test } from './support/test';

const PROBLEMS = 5000;

test('a large report shows its progress, is cancelled, and goes on @slow', async ({
  page,
  request,
}) => {
  test.slow();
  const rows = Array.from({ length: PROBLEMS }, (_, i) => ({
    problem: `What is ${i} + 1?`,
    answer: String(i + 1),
    completions: [`Answer: ${i + 1}`, `Answer: ${i + 2}`],
    scores: [0.6, i % 4 === 0 ? 0.8 : 0.2],
  }));
  const { batch } = await importFile(request, 'samples.json', JSON.stringify(rows));

  // The real reply is held back, so that it cannot come before Cancel on a quick machine.
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/diagnosis?*', async (route) => {
    const response = await route.fetch({ timeout: 0 });
    await released;
    await route.fulfill({ response }).catch(() => {});
  });
  await page.goto(`/batches/${batch}`);
  await expect(page.getByRole('status').filter({ hasText: /Examining|Working out/ })).toBeVisible({
    timeout: 60_000,
  });
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Cancel' }).press('Enter');
  await expect(page.getByRole('button', { name: 'Go on' })).toBeFocused();
  await expectAccessible(page);
  release();
  await page.keyboard.press('Enter');

  await expect(
    page.getByRole('button', { name: `Show more (${PROBLEMS - 120} left)` }),
  ).toBeVisible({ timeout: 60_000 });
  await page.getByLabel('Find a run').fill('What is 4999 ');
  await expect(page.getByRole('link', { name: /What is 4999 / })).toBeVisible();
  await request.delete(`/api/batches/${batch}`);
});
