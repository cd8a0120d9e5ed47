import { expectAccessible } from './support/axe';
import { runPage } from './support/run-page';
import { finishedRun, getTree, settledRun } from './support/runs';
import { expect, test } from './support/test';

test.use({ reducedMotion: 'reduce' });

async function tabTo(page, target) {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab never reaches ${target}.`);
}

test('the keyboard alone starts, steps, re-scores, backtracks and plays', async ({
  page,
  request,
}) => {
  const view = runPage(page);
  const { keyboard } = page;
  await page.goto('/?paused=true');
  await tabTo(page, view.button('Start'));
  await keyboard.press('Enter');
  await view.expectThoughts(1);
  for (let step = 0; step < 3; step++) await keyboard.press('ArrowRight');
  await expect(view.narration).toContainText('Kept');
  await settledRun(request, view.id());

  await tabTo(page, page.getByRole('group', { name: 'Tree of thoughts' }));
  await keyboard.press('s');
  await keyboard.press('ArrowDown');
  await expect(view.score).toBeVisible();
  await keyboard.press('r');
  await keyboard.type('0.77');
  await keyboard.press('Enter');
  await expect(view.narration).toContainText('0.77');
  await tabTo(page, view.button('Backtrack here'));
  await keyboard.press('Enter');
  await expect(view.narration).toContainText('You sent the search');
  const { focus, thoughts } = await getTree(request, view.id());
  expect(thoughts[focus].score).toBe(0.77);

  await keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toBeVisible();
  await keyboard.press('Escape');
  await tabTo(page, view.timeline);
  await keyboard.press('Home');
  await view.expectThoughts(1);
  for (let faster = 0; faster < 4; faster++) await keyboard.press(']');
  await keyboard.press('Space');
  await expect(view.button('Step')).toBeDisabled();
});

test('presenter mode enlarges the type until Escape', async ({ page, request }) => {
  const view = runPage(page);
  const size = () => view.narration.evaluate((it) => parseFloat(getComputedStyle(it).fontSize));
  await view.open((await finishedRun(request)).id);
  const usual = await size();
  await page.keyboard.press('p');
  await expect(page.getByRole('banner')).toBeHidden();
  expect(await size()).toBeGreaterThan(usual * 1.2);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('banner')).toBeVisible();
});

test('no other control has a fixed name inside its own', async ({ page, request }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  const view = runPage(page);
  await view.open((await finishedRun(request)).id, '?node=1');
  const names = ['Start', 'Step', 'Play', 'Pause', 'Re-score', 'Prune', 'Backtrack here'];
  for (const name of [...names, 'Fit view', 'Export'])
    await expect(view.button(name)).toHaveCount(1);
  await expect(page.getByRole('slider')).toHaveCount(1);
});

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 390],
] as const) {
  test(`axe finds nothing serious, and nothing overflows: ${colorScheme}, ${width} px${width < 600 ? ' @slow' : ''}`, async ({
    page,
    request,
  }) => {
    const view = runPage(page);
    const check = async () => {
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    };
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 780 });
    const run = await finishedRun(request, { budget: { calls: 12 } });

    await page.goto('/');
    await page.getByText('Options', { exact: true }).click();
    await page.locator('summary', { hasText: 'Evaluator' }).click();
    await check();

    await view.open(run.id);
    await check();
    await view.open(run.id, '?node=1');
    await expect(view.details.locator('mark').first()).toBeVisible();
    await view.button('Export').click();
    await expect(page.getByRole('img', { name: /The figure/ })).toBeVisible();
    await check();
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'More', exact: true }).click();
    await page.getByRole('menuitem', { name: 'Fork' }).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await check();

    await page.goto('/runs');
    await page.getByLabel('Find a run').fill(run.id);
    await check();
  });
}

test('on a phone the other pages are in a menu', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await page.goto('/');
  await expect(page.getByRole('button', { name: 'Start' })).toBeInViewport();
  await page.getByRole('button', { name: 'Pages' }).click();
  await page.getByRole('menuitem', { name: 'Runs' }).click();
  await expect(page).toHaveURL('/runs');
});
