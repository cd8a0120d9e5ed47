import { writeFileSync } from 'node:fs';
import { SOLVED_SEARCH } from '@/lib/formats/testing/samples';
import { expectAccessible } from './support/axe';
import { expect, test } from './support/test';

test('an import shows how far it is, and Cancel leaves nothing @slow', async ({
  page,
  request,
}) => {
  const name = 'cancelled.json';
  const file = test.info().outputPath(name);
  writeFileSync(file, JSON.stringify(Array(15_000).fill(SOLVED_SEARCH)));
  await page.goto('/runs');
  await page.locator('input[type=file]').setInputFiles(file);
  const status = page.getByRole('region', { name: 'Imports under way' });
  await expect(status.getByRole('progressbar', { name: 'Importing' })).toBeVisible({
    timeout: 30_000,
  });
  await expectAccessible(page);
  await status.getByRole('button', { name: 'Cancel' }).press('Enter');
  await expect(status).toBeHidden();
  await expect(page).toHaveURL(/\/runs$/);
  expect(await (await request.get('/api/batches')).text()).not.toContain(name);
});
