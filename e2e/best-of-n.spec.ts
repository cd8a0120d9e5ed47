import { BEST_OF_N } from '@/lib/formats/testing/samples';
import { expectAccessible } from './support/axe';
import { importFile } from './support/runs';
import { expect, test } from './support/test';

test('a point of the plot opens the wrong pick beside the right sample', async ({
  page,
  request,
}) => {
  const { batch } = await importFile(request, 'samples.json', JSON.stringify(BEST_OF_N));
  await page.goto(`/batches/${batch}`);
  await expect(page.getByText('1 is lost to the judge')).toBeVisible();
  await page.getByRole('button', { name: /^Judge’s pick, N = 3: 0 of 1/ }).press('Enter');

  const pick = page.getByRole('article', { name: 'Judge’s pick' });
  const missed = page.getByRole('article', { name: 'Passed over' });
  await expect(pick).toContainText(/Wrong48.*0\.91.*0\.70/);
  await expect(missed).toContainText(/Right42.*0\.90.*0\.60/);
  await expectAccessible(page);

  await missed.getByRole('link', { name: 'Show on the canvas' }).click();
  await expect(page).toHaveURL(/\/runs\/\w+\?node=2/);
  await page.goBack();
  await page.getByRole('dialog').getByLabel('Chosen by').selectOption('majority');
  await expect(page.getByRole('article', { name: 'Majority' })).toContainText('2 votes');

  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: /^Majority, N = 1/ }).click();
  await expect(page.getByRole('dialog', { name: 'Majority, N = 1' })).toBeVisible();
});
