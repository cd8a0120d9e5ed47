import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expectAccessible } from './support/axe';
import { runPage } from './support/run-page';
import { importFile } from './support/runs';
import { expect, test } from './support/test';

const r = String.raw;
const STEP = r`## Step 1: Halve it
Between $5 and $10, take \(\vec{v} = \frac{1}{2}\) and $\rule{999em}{999em}$.`;
const ROW = {
  problem: r`What is $1 \div 2$?`,
  expected: r`\frac{1}{2}`,
  completions: [`${STEP}\n\n${r`So $\boxed{\frac{1}{2}}$`}`, r`It is $\boxed{2}$`],
};

test('maths is rendered, with its source a key away, also offline', async ({ page, request }) => {
  const { runs } = await importFile(request, 'samples.jsonl', JSON.stringify([ROW]));
  const view = runPage(page);
  await view.open(runs[0]);
  const card = (id: number) => page.locator(`.react-flow__node[data-id="${id}"]`);
  await expect(page.getByRole('heading', { level: 1 })).toContainText('What is 1 ÷ 2?');
  await expect(card(0)).toBeInViewport({ ratio: 1 });
  await expect(card(1).locator('.katex')).toHaveCount(1);
  await expect(card(1)).toContainText('Between $5 and $10');
  await expect(card(1).locator('[data-unrendered]')).toHaveText(r`$\rule{999em}{999em}$`);
  await expect(card(3)).toContainText('Sample 2 · Wrong answer: 2');
  await expectAccessible(page);

  await view.select(1);
  const text = view.details.getByRole('group', { name: 'Text of the thought' });
  await expect(text.locator('math')).toHaveCount(1);
  await view.button('Source').press('Enter');
  await expect(view.button('Source')).toHaveAttribute('aria-pressed', 'true');
  expect(await text.textContent()).toBe(STEP);

  const path = test.info().outputPath('run.html');
  writeFileSync(path, (await view.download('HTML')).bytes);
  await page.goto('about:blank');
  const strays: string[] = [];
  page.on('request', (it) => /^(data|file):/.test(it.url()) || strays.push(it.url()));
  page.on('console', (it) => it.type() === 'error' && strays.push(it.text()));
  await page.goto(pathToFileURL(path).href);
  await expect(card(1).locator('.katex')).toHaveCount(1);
  expect(
    await page.evaluate(async () => (await document.fonts.load('1em KaTeX_Main')).length),
  ).toBe(1);
  expect(strays).toEqual([]);
});
