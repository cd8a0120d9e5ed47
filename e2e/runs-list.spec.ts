import { expectAccessible } from './support/axe';
import { expect, test } from './support/test';

test('a long batch is shown in parts, searched whole, and deleted @slow', async ({
  page,
  request,
}) => {
  const inputs = Array.from({ length: 60 }, (_, i) => `${i + 101} 77`);
  const data = { name: 'Sixty pairs', spec: { task: 'game24', paused: true }, inputs };
  expect((await request.post('/api/batches', { data })).status()).toBe(201);
  const rows = page.getByRole('link', { name: /^1\d\d 77$/ });
  const search = page.getByLabel('Find a run');

  await page.goto('/runs');
  await search.fill('160 77');
  await expect(rows).toHaveText(['160 77']);

  await search.fill('sixty pairs');
  await expect(rows).toHaveCount(50);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Show more' }).press('Enter');
  await expect(rows).toHaveCount(60);

  await page.getByRole('button', { name: 'Delete the batch' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('No run matches')).toBeVisible();
});
