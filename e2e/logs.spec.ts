import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { runPage } from './support/run-page';
import { drop } from './support/drop';
import { finishedRun, getRun, getTree, importFile } from './support/runs';
import { expect, test } from './support/test';

const PUBLIC_DATA = process.env.THOUGHTSCOPE_PUBLIC_DATA;

test('a dropped tree opens with its text unchanged, and offers no edits', async ({ page }) => {
  const texts = ['root', 'try "oar" \\', 'try "oar" \\', '<b>x</b> &amp; \\N', '=1+1', 'end'];
  const rows = texts.map((text, id) => ({ id, parent: id === 0 ? null : 0, text }));
  const view = runPage(page);
  await page.goto('/');
  await drop(page, 'awkward.json', JSON.stringify(rows));
  await view.expectThoughts(texts.length);
  for (const [id, text] of texts.entries()) {
    await view.select(id);
    await expect(view.details.getByRole('group', { name: 'Text of the thought' })).toHaveText(text);
  }
  await expect(view.button('Prune')).toHaveCount(0);
  await expect(view.button('Fork')).toHaveCount(0);
});

test('states that are a list, a string or empty are all drawn', async ({ page, request }) => {
  const nodes = Object.fromEntries(
    [[1, 2], 'x', null].map((state, id) => [id, { id, data: { state } }]),
  );
  const edges = { 0: { id: 0, source: 0, target: 1 }, 1: { id: 1, source: 0, target: 2 } };
  const { runs } = await importFile(
    request,
    'log.json',
    JSON.stringify({ logs: [{ nodes, edges }] }),
  );
  await runPage(page).open(runs[0]);
  await expect(page.locator('.react-flow__node')).toHaveText([/\[1, ?2\]/, /x/, /…/]);
});

test('a log that is cut off is refused with the place', async ({ page }) => {
  await page.goto('/runs');
  await page.locator('input[type=file]').setInputFiles({
    name: 'cut.json',
    mimeType: 'application/json',
    buffer: Buffer.from('[{"id": 0, "parent": null, "te'),
  });
  await expect(page.getByRole('alert').filter({ hasText: /line 1/i })).toBeVisible();
});

test('a run is found, renamed and deleted', async ({ page, request }) => {
  const { id } = await finishedRun(request, { input: '3 3 7 7' });
  const name = `<i>lesson</i> ${id}`;
  await page.goto('/runs');
  await page.getByLabel('Find a run').fill(id);
  await page.getByRole('button', { name: 'Rename' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill(name);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('link', { name })).toBeVisible();

  const watcher = await page.context().newPage();
  await runPage(watcher).open(id);
  await page.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('link', { name })).toBeHidden();
  await expect(watcher.getByText('This run has been deleted.')).toBeVisible();
  expect((await request.get(`/api/runs/${id}`)).status()).toBe(404);
});

test('in the published GPT-4 log, a re-score takes up the thought that run 928 pruned', async ({
  page,
  request,
}) => {
  test.skip(!PUBLIC_DATA, 'THOUGHTSCOPE_PUBLIC_DATA is not set.');
  const folder = path.join(PUBLIC_DATA!, 'tree-of-thought-llm', 'game24');
  const name = readdirSync(folder).find((file) => file.includes('greedy5'))!;
  const buffer = readFileSync(path.join(folder, name));
  await page.goto('/');
  await page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer });
  await expect(page.getByText('Imported 100 runs.')).toBeVisible();
  await page.goto('/runs');
  await page.getByLabel('Find a run').fill('928');
  await page.getByRole('link', { name: '4 7 9 13' }).first().click();

  const view = runPage(page);
  await expect(view.canvas).toBeVisible();
  const imported = await getRun(request, view.id());
  const { thoughts } = await getTree(request, imported.id);
  const lost = thoughts.find(({ depth, text }) => depth === 1 && text.startsWith('4 * 7'))!;
  await view.open(imported.id, `?node=${lost.id}`);
  await expect(view.details).toContainText('Pruned');
  await view.score.fill('1');
  await view.score.press('Enter');
  await expect(page.getByText('went to a fork of it, on the practice model')).toBeVisible();
  await expect(page.getByText('Simulator', { exact: true })).toBeVisible();

  await view.playFlatOut();
  await expect(view.narration).toContainText(/solved/i);
  const grown = (await getTree(request, view.id())).thoughts;
  expect(grown.some(({ parents }) => parents.includes(lost.id))).toBe(true);
  expect(await getRun(request, imported.id)).toEqual(imported);
});

test('an export that its reader may refuse comes with advice', async ({ page, request }) => {
  const rows = Array.from({ length: 600 }, (_, id) => ({
    id,
    parent: id ? 0 : null,
    text: `t${id}`,
  }));
  const { runs } = await importFile(request, 'wide.json', JSON.stringify(rows));
  const run = runPage(page);
  await run.open(runs[0]);
  await run.download('Mermaid');
  await expect(page.getByText(/599 edges.*maxEdges/)).toBeVisible();
});
