import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expectAccessible } from './support/axe';
import { command, finishedRun, getTree, settledRun } from './support/runs';
import { expect, test } from './support/test';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test.use({ reducedMotion: 'reduce' });

async function openEditor(page: Page) {
  await page.goto('/');
  await page.getByLabel('Task', { exact: true }).selectOption('custom');
  await button(page, 'Edit the task').click();
  return page.getByRole('dialog');
}

function openFile(page: Page, text: string) {
  const file = { name: 'mine.json', mimeType: 'application/json', buffer: Buffer.from(text) };
  return page.getByRole('dialog').locator('input[type=file]').setInputFiles(file);
}

test('a task made in the form is previewed, saved and run with the previewed prompt @slow', async ({
  page,
  request,
}) => {
  const dialog = await openEditor(page);
  await dialog.getByLabel('Problem', { exact: true }).fill('How many legs have <b>3</b> spiders?');
  await dialog.getByLabel('Expected answer').fill('24');
  await dialog.getByLabel('Name of stage 1').fill('');
  await expect(dialog.getByRole('alert')).toHaveText('Give the stage a name.');
  await dialog.getByLabel('Name of stage 1').fill('Legs');
  await button(page, 'Remove stage 2').click();
  await expectAccessible(page);

  await dialog.getByRole('tab', { name: 'Prompts' }).click();
  await dialog.getByLabel('Template').fill('Do {{stag}}');
  await expect(dialog.getByRole('alert')).toContainText('{{stag}} is unknown');
  await dialog.getByLabel('Template').fill('Do {{stage}} for: ');
  await dialog.getByRole('button', { name: '{{problem}}' }).click();
  const prompt = 'Do Legs for: How many legs have <b>3</b> spiders?';
  await expect(dialog.getByRole('region', { name: 'What the model is sent' })).toHaveText(prompt);
  await expectAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save as a file').click(),
  ]);
  const input = readFileSync(await download.path(), 'utf8');
  const saved = await finishedRun(request, { task: 'custom', input, practice: { mistakes: 0 } });
  expect(saved).toMatchObject({ outcome: 'solved', answer: '24' });

  await button(page, 'Done').click();
  await button(page, 'Start').click();
  await page.waitForURL(/\/runs\//);
  const id = new URL(page.url()).pathname.split('/')[2];
  await command(request, id, { type: 'resume' });
  await settledRun(request, id);
  const events = await (await request.get(`/api/runs/${id}/events?follow=false`)).text();
  const [, key] = /"calls":\[\{"key":"(\w+)"/.exec(events) ?? [];
  const call = await (await request.get(`/api/runs/${id}/calls/${key}`)).json();
  expect(call.prompt.messages).toEqual([{ role: 'user', content: prompt }]);
});

test('a file opens as people save it, and a broken one is refused and changes nothing', async ({
  page,
}) => {
  const dialog = await openEditor(page);
  await openFile(page, '\ufeff// notes\r\n{"problem": "给猫起名", "stages": ["想法",],}');
  await expect(dialog.getByLabel('Name of stage 1')).toHaveValue('想法');
  await openFile(page, '{"problem": "x"\n"stages": []}');
  await expect(dialog.getByRole('alert')).toContainText('line 2, column 1');
  await page.keyboard.press('Escape');
  await expect(page.getByLabel('Problem', { exact: true })).toHaveValue('给猫起名');
});

test('got merges the runner-up when an input is pruned, and exports the graph @slow', async ({
  page,
  request,
}) => {
  const spec = { task: 'sorting', input: '4 2 3 1', practice: { mistakes: 0 } };
  const { id } = await finishedRun(request, spec);
  await page.goto(`/runs/${id}?node=3`);
  await button(page, 'Prune').first().click();
  await expect.poll(async () => (await getTree(request, id)).thoughts[9].status).toBe('dormant');
  await button(page, 'Play').click();
  const solved = async () =>
    (await getTree(request, id)).thoughts.find(({ status }) => status === 'solved');
  await expect.poll(solved, { timeout: 20_000 }).toMatchObject({ id: 12, parents: [4, 6] });
  await expect(page.locator('[data-thoughts]')).toHaveAttribute('data-thoughts', '15');
  const dot = await (await request.get(`/api/runs/${id}/export?format=dot`)).text();
  expect(dot.match(/\b\w?[46] -> \w?12\b/g)).toHaveLength(2);
});

test('writing over an example leaves its stages and its expected answer behind', async ({
  page,
}) => {
  await page.goto('/');
  await page.getByLabel('Task', { exact: true }).selectOption('custom');
  await page.getByLabel('Problem', { exact: true }).fill('Name a cat.');
  await expect(page.getByText('No stages · default prompts · no checker')).toBeVisible();
});
