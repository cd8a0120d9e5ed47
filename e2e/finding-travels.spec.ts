import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { SEARCH_LOG } from '@/lib/diagnosis/testing/search-log';
import { expectAccessible } from './support/axe';
import { drop } from './support/drop';
import { finishedRun, importFile } from './support/runs';
import { BIN } from './support/server';
import { expect, test } from './support/test';

const NOTE = 'Too harsh on <b>28</b>.';
const example = (name: string) => readFileSync(`examples/${name}`);

function cli(...args: string[]) {
  const data = test.info().outputPath('data');
  const options = { stdio: 'pipe', encoding: 'utf8', maxBuffer: 2 ** 25 } as const;
  return execFileSync(process.execPath, [BIN, ...args, '--data', data], options);
}

async function exportBatch(page: Page, format: string) {
  await page.getByRole('button', { name: 'Export', exact: true }).first().click();
  const saving = page.waitForEvent('download');
  await page.getByRole('dialog').getByRole('button', { name: format }).click();
  const path = test.info().outputPath(`batch.${format.toLowerCase()}`);
  await (await saving).saveAs(path);
  return path;
}

/** Opens a file with no network. Gives every request that it makes, and all that goes wrong. */
async function openOffline(page: Page, path: string) {
  await page.goto('about:blank');
  await page.context().setOffline(true);
  const strays: string[] = [];
  page.on(
    'request',
    (it) => !it.isNavigationRequest() && /^(https?|file):/.test(it.url()) && strays.push(it.url()),
  );
  page.on('console', (message) => message.type() === 'error' && strays.push(message.text()));
  await page.goto(pathToFileURL(path).href);
  return strays;
}

async function writeNote(page: Page, label: string, text: string) {
  await page.getByTitle(label).click();
  await page.getByRole('textbox', { name: label }).fill(text);
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('note', { name: label })).toHaveText(text);
}

test('@slow a noted finding opens offline, and leads to its thought and back', async ({
  page,
  request,
}) => {
  const { batch } = await importFile(request, 'search.json', JSON.stringify(SEARCH_LOG));
  const cause = page.getByRole('button', { name: /^Scored too low: 1 of 6/ });
  const lost = page.getByRole('link', { name: /scored 0.003 against a cut of 3/ });
  const card = page.locator('.react-flow__node[data-id="2"]');
  await page.goto(`/batches/${batch}`);
  await writeNote(page, 'Note on this report', 'See the one scored too low.');
  await cause.click();
  await lost.click();
  await page.getByTitle('Note on this thought').click();
  await page.getByRole('textbox', { name: 'Note on this thought' }).fill(NOTE);
  await page.reload();
  await page.getByRole('button', { name: 'Save the note' }).click();
  await expect(card.getByRole('img', { name: 'Has a note' })).toBeVisible();
  await writeNote(page, 'Note on the diagnosis', 'The judge lost it.');
  await expectAccessible(page);

  await page.goto(`/batches/${batch}`);
  const strays = await openOffline(page, await exportBatch(page, 'HTML'));
  await expect(page.getByText('6 of 7 runs failed')).toBeVisible();
  await expect(page.getByRole('note')).toHaveText('See the one scored too low.');
  await expect(page.getByRole('tab')).toHaveText(['Report', 'Grade']);
  await expect(page.getByRole('button', { name: /note|Export|Delete|Try a fix/ })).toHaveCount(0);
  await expectAccessible(page);
  await cause.click();
  await lost.click();
  await expect(card).toBeInViewport();
  await expect(page.getByRole('note')).toHaveText(['The judge lost it.', NOTE]);
  await expect(page.getByRole('tabpanel').getByText('Viable')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Back to the report' }).click();
  await expect(lost).toBeVisible();
  expect(strays).toEqual([]);
});

test('@slow a labelled batch gives the same grade in another data folder', async ({
  page,
  request,
}) => {
  const { batch } = await importFile(request, 'steps.jsonl', example('labelled-steps.jsonl'));
  const graded = await (await request.get(`/api/batches/${batch}/grade`)).json();
  await page.goto(`/batches/${batch}`);
  await writeNote(page, 'Note on this report', NOTE);
  const file = await exportBatch(page, 'JSON');
  await drop(page, 'shared.json', readFileSync(file, 'utf8'));
  await expect(page).not.toHaveURL(new RegExp(batch));
  await expect(page.getByRole('note')).toHaveText(NOTE);

  const there = JSON.parse(cli('import', file, '--json')).batch;
  expect(JSON.parse(cli('grade', there, '--json')).firstError).toEqual(graded.firstError);
  const html = test.info().outputPath('there.html');
  cli('export', there, '--format', 'html', '--no-prompts', '--out', html);
  const strays = await openOffline(page, html);
  await expect(page.getByText(graded.headline.en)).toBeVisible();
  await expect(page.getByRole('note')).toHaveText(NOTE);
  await expect(page.getByText('Prompts and raw replies were left out')).toBeVisible();
  expect(strays).toEqual([]);
});

test('@slow a note on a sentence is marked, changed, exported and removed', async ({
  page,
  request,
}) => {
  const [run] = (await importFile(request, 'trace.json', example('thinking-trace.json'))).runs;
  const label = 'Note on this thought';
  await page.goto(`/runs/${run}?node=3`);
  await writeNote(page, label, 'First.');
  await expect(page.getByRole('button', { name: 'Edit the note' })).toBeFocused();
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: label }).fill(NOTE);
  await page.getByRole('button', { name: 'Save the note' }).click();
  await expect(page.getByRole('note')).toHaveText(NOTE);
  await expect(page.getByRole('img', { name: 'Has a note' })).toHaveCount(2);
  const html = test.info().outputPath('run.html');
  writeFileSync(html, await (await request.get(`/api/runs/${run}/export?format=html`)).body());
  await page.getByRole('button', { name: 'Remove the note' }).click();
  await page.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(page.getByRole('img', { name: 'Has a note' })).toHaveCount(0);

  const strays = await openOffline(page, html);
  await page.getByRole('button', { name: 'Notes: 1' }).click();
  await page.getByRole('menuitem', { name: NOTE }).click();
  await expect(page.getByRole('note')).toHaveText(NOTE);
  expect(strays).toEqual([]);
});

test('@slow both dialogs can leave out the prompts', async ({ page, request }) => {
  const run = await finishedRun(request, { input: '4 6', proposer: { prompt: 'HUSH {{state}}' } });
  const whole = await (await request.get(`/api/runs/${run.id}/export?format=json`)).text();
  const { batch } = await importFile(request, 'run.json', whole);
  expect(whole).toContain('HUSH');
  for (const [path, button] of [
    [`/runs/${run.id}`, 'Download JSON'],
    [`/batches/${batch}`, 'JSON'],
  ]) {
    await page.goto(path);
    await page.getByRole('button', { name: 'Export', exact: true }).click();
    if (path.includes(run.id)) await page.getByRole('radio', { name: 'JSON' }).check();
    await page.getByLabel('Leave out prompts and raw replies').check();
    await expectAccessible(page);
    const saving = page.waitForEvent('download');
    await page.getByRole('button', { name: button }).press('Enter');
    const file = readFileSync(await (await saving).path(), 'utf8');
    expect([file.includes('HUSH'), file.includes('[left out]')]).toEqual([false, true]);
  }
});
