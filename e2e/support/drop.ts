import { expect, type Page } from '@playwright/test';

/** Drags a file over the page until the page offers to take it, and lets go. */
export async function drop(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [name, text],
  );
  await expect(async () => {
    await page.getByRole('main').dispatchEvent('dragover', { dataTransfer });
    await expect(page.getByText('Drop it to open it')).toBeVisible({ timeout: 1000 });
  }).toPass();
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}
