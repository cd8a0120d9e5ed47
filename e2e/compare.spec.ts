import { readFile } from 'node:fs/promises';
import { writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { startModelServer } from '../lib/providers/testing/model-server';
import { expectAccessible } from './support/axe';
import { finishedRun } from './support/runs';
import { startServer } from './support/server';
import { expect, test } from './support/test';

function address(sides: object[], rest: Record<string, string> = {}) {
  const named = sides.map((side, index) => ['abcd'[index], JSON.stringify(side)]);
  return `/compare?${new URLSearchParams([...named, ...Object.entries(rest)])}`;
}

async function saved(page: Page, role: 'button' | 'menuitem', name: string) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole(role, { name }).click(),
  ]);
  return readFile(await download.path(), 'latin1');
}

test('it opens on a race whose sides share a timeline of calls @slow', async ({
  page,
  request,
}) => {
  const beam = await finishedRun(request, { input: '2 3 4 11', strategy: 'beam' });
  await page.goto('/compare');
  const timeline = page.getByRole('slider', { name: 'Timeline' });
  const [chain, breadth] = [/^A /, /^C /].map((name) => page.getByRole('region', { name }));
  await expect(timeline).toHaveAttribute('max', String(beam.usage.calls));

  await timeline.fill('1');
  await expect(chain).toContainText('Wrong answer');
  await expect(breadth).toContainText('1 call ·');
  await timeline.press('End');
  await expect(breadth).toContainText(beam.answer!);
  await expect(breadth).toContainText('Simulator');
  await expectAccessible(page);
});

test('the set-up lives in the address, and a mistake is shown where it is', async ({ page }) => {
  await page.goto('/compare?a={"strategy":');
  await expect(page.getByText('This link is broken.')).toBeVisible();
  await page.locator('summary', { hasText: 'Greedy' }).click();
  const side = page.getByRole('group', { name: 'Side B' });
  await side.getByLabel('Strategy').selectOption('mcts');
  await side.getByLabel('Model').selectOption('human');
  await expect(page).toHaveURL(/mcts.*human/);

  await page.reload();
  await expect(side.getByRole('alert')).toContainText('no side can wait for a person');
});

test('a set of problems gives a table, a CSV and labelled figures @slow', async ({ page }) => {
  const sides = [{ strategy: 'cot' }, { strategy: 'greedy' }];
  await page.goto(address(sides, { view: 'many', problems: '4 5 6 10\n4 7 9 13\n1 1 1 1' }));
  await expect(page.getByText('12 of 12 runs')).toBeVisible();
  const rows = (await saved(page, 'button', 'CSV')).trim().split('\r\n').slice(1);
  expect(rows).toHaveLength(12);
  const solved = rows.filter((row) => /^B,.*,solved,/.test(row)).length;
  await expect(page.getByRole('row', { name: /Greedy/ })).toContainText(`${solved}/6`);
  await expectAccessible(page);

  const download = page.getByRole('button', { name: 'Download “Accuracy against tokens”' });
  await download.click();
  expect(await saved(page, 'menuitem', 'SVG')).toMatch(/B Greedy[^]*simulator/);
  await download.click();
  expect((await saved(page, 'menuitem', 'PNG')).slice(1, 4)).toBe('PNG');
});

test('a long comparison can be cancelled, and keeps what it has', async ({ page }) => {
  await page.goto('/compare?view=many&seeds=60');
  await expect(page.getByRole('figure').first()).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('It did not finish.')).toBeVisible();
  await expect(page.getByRole('button', { name: 'CSV' })).toBeEnabled();
});

test('real models are asked only after the runs and the limit were shown @slow', async ({
  page,
}) => {
  const model = await startModelServer({});
  const config = test.info().outputPath('config.json');
  writeFileSync(config, JSON.stringify({ prices: { 'openai/priced': { input: 1, output: 2 } } }));
  const env = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: 'key', THOUGHTSCOPE_CONFIG: config };
  const server = await startServer(env);
  const agree = () => page.getByRole('button', { name: 'Ask them' }).click();
  const open = async (other: string, rest: Record<string, string>) => {
    const sides = ['openai/priced', other].map((name) => ({ strategy: 'cot', model: name }));
    await page.goto(server.url + address(sides, rest));
    await page.getByRole('button', { name: 'Start' }).click();
  };
  try {
    await open('openai/unpriced', { view: 'many', problems: '4 5 6 10\n4 7 9 13' });
    await expect(page.getByRole('dialog')).toContainText(/Runs\s*8[^]*The cost is unknown/);
    expect(model.requests).toEqual([]);
    await agree();
    await expect(page.getByText('8 of 8 runs')).toBeVisible();
    await expect(page.getByRole('row', { name: /unpriced/ })).toContainText('unknown');
    await expect(page.getByRole('figure', { name: 'Accuracy against cost' })).toContainText(
      'Unknown for B.',
    );
    expect(model.requests).toHaveLength(8);

    await open('practice', {});
    await page.getByLabel('Spending limit').fill('0.5');
    await agree();
    const lane = page.getByRole('region', { name: /^A / });
    await expect(lane).toContainText('1 call ·');
    const run = await lane.getByRole('link', { name: 'Open' }).getAttribute('href');
    const log = await page.request.get(`${server.url}/api${run}/export?format=json`);
    expect((await log.json()).events[0].spec.budget.cost).toBe(0.5);
  } finally {
    await server.stop();
    await model.close();
  }
});
