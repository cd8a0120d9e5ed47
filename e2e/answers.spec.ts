import type { APIRequestContext } from '@playwright/test';
import { runPage } from './support/run-page';
import { command, createRun, getRun, settledRun } from './support/runs';
import { expect, test } from './support/test';

async function answered(request: APIRequestContext, text: string): Promise<string> {
  const input = 'When does the shop open?\nAnswer: 9 am';
  const { id } = await createRun(request, {
    task: 'question',
    input,
    strategy: 'direct',
    model: 'human',
  });
  await expect.poll(async () => (await getRun(request, id)).waiting).not.toBeNull();
  await command(request, id, { type: 'reply', text });
  await expect.poll(async () => (await settledRun(request, id)).status).toBe('ended');
  return id;
}

test('a wrong answer says so beside the expected one, and an unclear one is neither', async ({
  page,
  request,
}) => {
  const view = runPage(page);
  await view.open(await answered(request, '9 pm'));
  await expect(view.narration).toContainText(/Wrong answer\s*9 pm\s*Expected 9 am/);
  await expect(view.narration).toContainText('Compared as times, they differ.');

  const unclear = await answered(request, '9');
  await view.open(unclear);
  await expect(view.narration).toContainText(/Cannot tell\s*9\s*Expected 9 am/);
  await page.goto('/runs');
  await expect(page.getByText('Cannot tell').first()).toBeVisible();
  await expect(page.getByText('Wrong answer').first()).toBeVisible();
});
