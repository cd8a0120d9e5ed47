import { writeFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { runPage } from './support/run-page';
import { finishedRun, importFile } from './support/runs';
import { expect, test } from './support/test';

const card = (page: Page, id: number) => page.locator(`.react-flow__node[data-id="${id}"]`);

/** Eight families of eight. Only the first grandchild scores under 0.1, and the last is the best. */
const WIDE = Array.from({ length: 73 }, (_, at) => ({
  id: at + 1,
  parent: at === 0 ? 0 : at <= 8 ? 1 : Math.floor((at - 9) / 8) + 2,
  text: `Idea number ${at + 1}`,
  score: at === 9 ? 0.05 : 0.2 + at / 100,
}));

test('an imported list is found by its own ids, and the camera shows what is asked for', async ({
  page,
  request,
}) => {
  const [id] = (await importFile(request, 'wide.json', JSON.stringify(WIDE))).runs;
  const view = runPage(page);
  await view.open(id);
  await expect(view.narration).toContainText('No answer recorded');
  await expect(card(page, 9)).not.toBeInViewport();

  await view.button('Filter').click();
  await page.getByLabel('Score to').fill('0.1');
  await expect(card(page, 9)).toBeInViewport({ ratio: 0.99 });
  await page.getByLabel('Score to').fill('');
  await page.keyboard.press('Escape');

  await view.button('Find').click();
  await page.getByLabel('Find a thought').fill('#2');
  await expect(page.getByRole('search').getByRole('status')).toHaveText('1');
  await page.keyboard.press('Enter');
  await expect(view.details).toContainText(/#2 · depth 1\s*Idea number 2/);

  await view.timeline.fill('5');
  await view.expectThoughts(9);
  await view.button('Fit view').click();
  await expect.poll(async () => (await card(page, 8).boundingBox())?.width).toBeGreaterThan(140);
  for (const node of [0, 1, 8]) await expect(card(page, node)).toBeInViewport({ ratio: 0.99 });
});

test('a run takes r on any tab, outlives a lost request, and is found and shared', async ({
  page,
  request,
}, info) => {
  const { id, seq } = await finishedRun(request, { name: 'To be found', input: '4 6 1' });
  const view = runPage(page);
  await view.open(id, '?node=1');
  await page.getByRole('tab', { name: 'Totals' }).click();
  await expect(view.details).toContainText('Tree of Thoughts, breadth first');
  await page.keyboard.press('r');
  await expect(view.score).toBeFocused();

  await page.route(/commands$|health$/, (route) => route.abort());
  await view.score.fill('0.5');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The server does not answer')).toBeVisible();
  await page.unrouteAll();
  await expect(page.getByText('and is back. Try again.')).toBeVisible();

  await page.goto('/runs');
  await page.getByLabel('Find a run').fill('思维树');
  await expect(page.getByRole('link', { name: 'To be found' })).toBeVisible();

  const file = info.outputPath('run.html');
  await writeFile(file, await (await request.get(`/api/runs/${id}/export?format=html`)).body());
  await page.goto(`${pathToFileURL(file)}#at=3`);
  await expect(view.timeline).toHaveValue('3');
  await page.evaluate(() => (location.hash = `at=5&node=1`));
  await expect(view.timeline).toHaveValue('5');
  await expect(view.details).toContainText('#1 ·');
  await page.evaluate(() => (location.hash = ''));
  await expect(view.timeline).toHaveValue(String(seq));
});
