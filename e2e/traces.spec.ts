import { expectAccessible } from './support/axe';
import { drop } from './support/drop';
import { expect, test } from './support/test';

const problem = 'What is 17 × 3?';
const thinking = 'Okay, so the answer is 51. Wait, that cannot be right. So the answer is 41.';

test('a pasted trace outlives a reload, opens at its run, and is served as written', async ({
  page,
}) => {
  await page.goto('/');
  await page.getByLabel('paste a thinking trace').fill(`<think>${thinking}</think>41`);
  await page.getByLabel('Its problem (optional)').fill(problem);
  await page.reload();
  await page.getByLabel('Its expected answer (optional)').fill('51');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Read the trace' }).click();
  await expect(page.getByRole('status', { name: 'Summary' })).toContainText('talked itself out');

  const path = `/api${new URL(page.url()).pathname}/thinking`;
  const served = await (await page.request.get(path)).json();
  expect(served).toMatchObject({ text: thinking, firstRight: served.sentences[0].node });
  expect(await (await page.request.get(`${path}?at=3`)).json()).toMatchObject({
    text: 'Okay, so the answer is 51.',
  });
  expect((await page.request.get(`${path}?node=99`)).status()).toBe(400);
});

test(
  'the example says what it is, and a file of traces is compared',
  { tag: '@slow' },
  async ({ page }) => {
    await page.goto('/');
    await page.getByRole('button', { name: 'A trace that had it right' }).click();
    await expect(page.getByRole('status', { name: 'Summary' })).toContainText(
      'The right answer, 53',
    );
    await expect(page.getByText('Written as an example').first()).toBeVisible();

    const rows = ['41', '51', '51'].map((response) => ({
      problem,
      expected: 51,
      thinking,
      response,
    }));
    await drop(page, 'traces.json', JSON.stringify(rows));
    await expect(page.getByText('2 of 3 traces ended right')).toBeVisible();
    await expectAccessible(page);
    await page.getByRole('button', { name: /^Had it, and ended wrong/ }).click();
    const listed = page.getByRole('region', { name: 'Had it, and ended wrong · 1' });
    await listed.getByRole('link').click();
    await expect(page.getByRole('status', { name: 'Summary' })).toContainText('not 51');
    await page.goBack();
    await expect(listed).toBeVisible();
  },
);
