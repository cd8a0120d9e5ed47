import { drop } from './support/drop';
import { expect, test } from './support/test';

test('a file with names of its own is mapped in a form, and can be mapped again', async ({
  page,
}) => {
  const rows = ['2 + 2?', '3 + 1?'].map((ask) => ({
    ask,
    key: 4,
    tries: ['Answer: 5', 'Answer: 4'],
    p: [0.9, 0.1],
  }));
  const form = page.getByRole('dialog');
  const give = (path: string, label: string) =>
    form.getByLabel(path, { exact: true }).selectOption({ label });
  await page.goto('/runs');
  await drop(page, 'own-names.json', JSON.stringify(rows));
  await expect(form).toContainText('2 + 2?');
  await expect(form.getByRole('button', { name: 'Import' })).toBeDisabled();
  await give('ask', 'Problem');
  await give('tries', 'Samples');
  await expect(form).toContainText('Its answer: 5');
  await form.getByRole('button', { name: 'Import' }).click();
  await page.waitForURL(/batches/);
  const earlier = new URL(page.url()).pathname;

  await page.getByRole('button', { name: 'Check the fields' }).click();
  await give('key', 'Expected answer');
  await give('p', 'Judge’s scores');
  await expect(form).toContainText(/0\.90.*Wrong/);
  await form.getByRole('button', { name: 'Import' }).click();
  await page.waitForURL(({ pathname }) => pathname !== earlier);
  const report = await page.request.get(`/api${new URL(page.url()).pathname}/diagnosis`);
  expect(await report.json()).toMatchObject({ runs: 2, solved: 0, selection: { any: 2 } });
  expect((await page.request.get(`/api${earlier}`)).status()).toBe(404);
});
