import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';

/** A run's page, as a person uses it. Buttons are found by substring, as other scripts find them. */
export function runPage(page: Page) {
  const button = (name: string) => page.getByRole('button', { name });
  const canvas = page.locator('[data-thoughts]');
  const details = page.getByRole('complementary', { name: 'Details' });
  return {
    button,
    canvas,
    details,
    timeline: page.getByRole('slider', { name: 'Timeline' }),
    narration: page.getByRole('status', { name: 'What just happened' }),
    score: page.getByRole('spinbutton', { name: 'Your score' }),
    id: () => new URL(page.url()).pathname.split('/')[2],

    async open(id: string, query = '') {
      await page.goto(`/runs/${id}${query}`);
      await expect(canvas).toBeVisible();
    },

    async select(node: number) {
      await button('Fit view').click();
      await page.locator(`.react-flow__node[data-id="${node}"]`).click();
      await expect(details).toContainText(`#${node} ·`);
    },

    async playFlatOut() {
      await page.getByLabel('Speed').selectOption('Max');
      await button('Play').click();
    },

    async download(format: string) {
      await button('Export').click();
      await page.getByRole('radio', { name: format }).check();
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        button(`Download ${format}`).click(),
      ]);
      await expect(page.getByRole('dialog')).toBeHidden();
      return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
    },

    expectThoughts: (count: number) =>
      expect(canvas).toHaveAttribute('data-thoughts', String(count)),
  };
}
