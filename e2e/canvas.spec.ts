import type { APIRequestContext, Page } from '@playwright/test';
import { expectAccessible } from './support/axe';
import { command, createRun, finishedRun, getTree, importFile, settledRun } from './support/runs';
import { SCRIPT_BUDGET, scriptBytes } from './support/script-size';
import { expect, test } from './support/test';

const cards = (page: Page) => page.locator('.react-flow__node');
const card = (page: Page, id: number) => page.locator(`.react-flow__node[data-id="${id}"]`);
const selected = (page: Page) => page.locator('.react-flow__node.selected');
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test.use({ reducedMotion: 'reduce' });

async function openBeam(page: Page, request: APIRequestContext) {
  const run = await finishedRun(request);
  const { thoughts, focus } = await getTree(request, run.id);
  await page.goto(`/runs/${run.id}`);
  await expect(cards(page)).toHaveCount(thoughts.length);
  return { thoughts, focus };
}

async function openRows(page: Page, request: APIRequestContext, rows: object[], query = '') {
  const { runs } = await importFile(request, 'tree.json', JSON.stringify(rows));
  await page.goto(`/runs/${runs[0]}${query}`);
  await expect(page.locator('[data-thoughts]')).toHaveAttribute('data-thoughts', `${rows.length}`);
}

/** Marks the frame in which a tree first appears, with the number of colours that it has. */
function noteFirstPaint() {
  const look = () => {
    const canvas = document.querySelector<HTMLCanvasElement>('[data-ready] [data-far]');
    if (!canvas) return void requestAnimationFrame(look);
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    performance.mark('tree painted', { detail: new Set(new Uint32Array(data.buffer)).size });
  };
  look();
}

function bush(size: number) {
  return Array.from({ length: size }, (_, id) => ({
    id,
    parent: id === 0 ? null : Math.floor((id - 1) / 10),
    text: `idea ${id};`,
    score: id % 1000 === 999 ? 1 : 0.2,
  }));
}

test('a beam search is all cards, ends on its answer at a readable size, and any card can be clicked', async ({
  page,
  request,
}) => {
  const { thoughts, focus } = await openBeam(page, request);
  await expect(card(page, focus)).toBeInViewport({ ratio: 0.99 });
  expect((await card(page, focus).boundingBox())?.width).toBeGreaterThan(120);
  await expect(page.locator('.thought[data-stress=winning]')).toHaveCount(4);

  for (const id of [1, thoughts.length - 1, 12]) {
    await card(page, id).click();
    await expect(selected(page)).toHaveAttribute('data-id', `${id}`);
  }
  await button(page, 'Fit view').click();
  for (const { id } of thoughts) await expect(card(page, id)).toBeInViewport();
  await expectAccessible(page);
});

test('scrubbing back moves no card', async ({ page, request }) => {
  const { thoughts } = await openBeam(page, request);
  await expect(page.locator('[data-ready]')).toBeAttached();
  const before = await card(page, 3).boundingBox();
  await page.getByRole('slider', { name: 'Timeline' }).fill('10');
  await expect(cards(page)).not.toHaveCount(thoughts.length);
  expect(await card(page, 3).boundingBox()).toEqual(before);
});

test('the camera follows until it is moved, and follows again when asked', async ({
  page,
  request,
}) => {
  const { id } = await createRun(request, { paused: true });
  await page.goto(`/runs/${id}`);
  await expect(button(page, 'Follow')).toHaveAttribute('aria-pressed', 'true');
  await card(page, 0).hover();
  await page.mouse.wheel(0, -500);
  await expect(button(page, 'Follow')).toHaveAttribute('aria-pressed', 'false');

  await command(request, id, { type: 'resume' });
  await settledRun(request, id);
  const { focus } = await getTree(request, id);
  await expect(card(page, focus)).toBeAttached();
  await expect(card(page, focus)).not.toBeInViewport();
  await button(page, 'Follow').click();
  await expect(card(page, focus)).toBeInViewport({ ratio: 0.99 });
});

test('selecting a card holds the camera only until the search goes on', async ({
  page,
  request,
}) => {
  const { id } = await createRun(request, { paused: true });
  for (let step = 0; step < 4; step++) {
    await command(request, id, { type: 'step' });
    await settledRun(request, id);
  }
  await page.goto(`/runs/${id}`);
  await expect(page.locator('[data-ready]')).toBeAttached();
  await expect(card(page, 1)).not.toBeInViewport();
  await card(page, 1).hover();
  await page.mouse.down();
  const { x, y, width, height } = (await card(page, 1).boundingBox())!;
  await page.mouse.move(x + width / 2 + 2, y + height / 2);
  await page.mouse.up();
  await expect(selected(page)).toHaveAttribute('data-id', '1');

  await command(request, id, { type: 'resume' });
  await settledRun(request, id);
  const { focus } = await getTree(request, id);
  await expect(card(page, focus)).toBeInViewport({ ratio: 0.99 });
});

test("a person's score and backtrack are drawn as theirs", async ({ page, request }) => {
  const { id } = await finishedRun(request, { strategy: 'dfs' });
  await command(request, id, { type: 'rescore', node: 1, score: 0.75 });
  await command(request, id, { type: 'backtrack', node: 0 });
  await page.goto(`/runs/${id}`);
  await expect(card(page, 1)).toContainText('0.75');
  await expect(card(page, 1).getByRole('img', { name: 'Edited by a person' })).toBeAttached();
  await expect(page.locator('[data-edge=backtrack][data-tone=user]')).toHaveCount(1);
});

test('keys walk, fold and find, and the outline holds the same tree', async ({ page, request }) => {
  await openRows(page, request, bush(31));
  await card(page, 0).click();
  for (const [key, id] of Object.entries({ ArrowRight: '1', ArrowDown: '2' })) {
    await page.keyboard.press(key);
    await expect(selected(page)).toHaveAttribute('data-id', id);
  }
  await page.keyboard.press('Enter');
  await expect(cards(page)).toHaveCount(21);
  await expect(card(page, 2)).toContainText('+10');

  await page.keyboard.press('/');
  await page.getByRole('textbox', { name: 'Find a thought' }).fill('IDEA 25');
  await expect(page.getByRole('search').getByRole('status')).toHaveText('1');
  await page.keyboard.press('Enter');
  await expect(selected(page)).toHaveText(/idea 25;/);
  await expect(selected(page)).toBeInViewport();

  await button(page, 'Outline').click();
  await expect(page.getByRole('treeitem')).toHaveCount(22);
  await page.getByRole('tree').press('ArrowLeft');
  await expect(page.getByRole('treeitem', { selected: true })).toHaveText(/idea 2;/);
  await expectAccessible(page);
});

test('10,000 thoughts are painted from afar, culled close up, and filtered', async ({
  page,
  request,
}) => {
  await page.addInitScript(noteFirstPaint);
  await openRows(page, request, bush(10_000), '?node=7777');
  await expect(card(page, 7777)).toBeInViewport({ ratio: 0.99 });
  const [first] = await page.evaluate(() =>
    performance.getEntriesByName('tree painted').map((it) => [it.startTime, it.detail]),
  );
  expect(await scriptBytes(page, first[0])).toBeLessThanOrEqual(SCRIPT_BUDGET);
  expect(first[1], 'colours in the first picture').toBeGreaterThan(10);
  await expect(page.locator('[data-first-look]')).toHaveCount(0);
  expect(await cards(page).count()).toBeLessThanOrEqual(300);

  await button(page, 'Fit view').click();
  await expect(cards(page)).toHaveCount(0);
  const inked = (canvas: HTMLCanvasElement) =>
    canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  await expect.poll(() => page.locator('[data-far]').evaluate(inked)).toBe(true);

  await button(page, 'Filter').click();
  await page.getByLabel('Score from').fill('0.9');
  await expect(card(page, 9999)).toBeAttached();
  await page.getByLabel('Only the path to the selected thought').check();
  await expect(cards(page)).toHaveCount(5);
});

test('the dropped siblings of a large tree are a count that opens', async ({ page, request }) => {
  const { id } = await finishedRun(request, { input: '1 3 4 6 9', options: { width: 12 } });
  await page.goto(`/runs/${id}`);
  const fold = page.getByRole('button', { name: /^Show \d+ more$/ }).first();
  await expect(fold).toBeAttached();
  const pruned = page.locator('.thought[data-slim]');
  const before = await pruned.count();
  await fold.click();
  await expect.poll(() => pruned.count()).toBeGreaterThan(before);
});

test('any text stays text, and stays on its card', async ({ page, request }) => {
  const texts = [
    '<b>x</b> &amp; \\N',
    'try "oar" \\',
    'W'.repeat(5000),
    '先带山羊过河🐐'.repeat(60),
  ];
  const rows = texts.map((text, index) => ({ id: index + 1, parent: 0, text, score: 0.5 }));
  await openRows(page, request, [{ id: 0, parent: null, text: 'root' }, ...rows]);
  await expect(card(page, 1)).toContainText(texts[0]);
  await expect(card(page, 2)).toContainText(texts[1]);
  const spills = (all: Element[]) =>
    all.filter((it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth).length;
  expect(await page.locator('.thought').evaluateAll(spills)).toBe(0);
});
