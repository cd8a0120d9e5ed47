import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expectAccessible } from './support/axe';
import { runPage } from './support/run-page';
import { finishedRun, importFile } from './support/runs';
import { BIN } from './support/server';
import { expect, test } from './support/test';

const TRIALS = 'examples/agent-trials.jsonl';

async function savedPdf(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download PDF' }).click(),
  ]);
  const pdf = readFileSync(await download.path(), 'latin1');
  const [, width, height] = /MediaBox \[0 0 ([\d.]+) ([\d.]+)/.exec(pdf)!.map(Number);
  return { width: (width / 72) * 2.54, height: (height / 72) * 2.54 };
}

test('a search too large for a column is folded in one click, and keeps its highlight @slow', async ({
  page,
  request,
}) => {
  const run = await finishedRun(request, { input: '4 5 6 10', seed: 1 });
  const view = runPage(page);
  await view.open(run.id);
  await view.button('Export').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByText(/under 7 pt/)).toBeVisible();
  await dialog.locator('.thought.pruned').first().click();
  await expect(dialog.locator('.thought.highlight')).toHaveCount(1);
  await expectAccessible(page);

  await dialog.getByRole('button', { name: /^Fold pruned siblings/ }).press('Enter');
  await expect(dialog.getByText(/The smallest text is 7/)).toBeVisible();
  await expect(dialog.getByLabel('Pruned siblings')).toBeChecked();
  await expect(dialog.locator('.thought.pruned')).toHaveClass(/highlight/);
  const { width, height } = await savedPdf(page);
  expect(width).toBeCloseTo(8.5);
  expect(height).toBeLessThan(22);
});

test('an agent’s trials become a figure, from the page and the command line @slow', async ({
  page,
  request,
}, { outputDir }) => {
  const { batch } = await importFile(request, 'trials.jsonl', readFileSync(TRIALS));
  await page.goto(`/batches/${batch}`);
  await page
    .locator('section', { hasText: 'Where do passing and failing trials part?' })
    .getByRole('button', { name: 'Export' })
    .click();
  await expect(page.getByRole('img', { name: /The figure/ })).toContainText('passed');
  expect((await savedPdf(page)).width).toBeCloseTo(8.5);

  const cli = (...args: string[]) =>
    String(execFileSync('node', [BIN, ...args, '--data', outputDir], { stdio: 'pipe' }));
  const stored = JSON.parse(cli('import', TRIALS, '--json')).batch;
  const task = JSON.parse(readFileSync(TRIALS, 'utf8').split('\n')[0]).task_id;
  expect(() => cli('export', stored, '--format', 'svg')).toThrow(task);
  expect(cli('export', stored, '--format', 'svg', '--task', task, '--columns', '2')).toContain(
    'width="17.5cm"',
  );
});
