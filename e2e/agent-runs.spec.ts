import { expectAccessible } from './support/axe';
import { drop } from './support/drop';
import { importFile } from './support/runs';
import { expect, test } from './support/test';

const turn = (i: number) => [
  {
    role: 'assistant',
    tool_calls: [{ id: 'c', function: { name: 'read', arguments: `{"page":${i}}` } }],
  },
  { role: 'tool', tool_call_id: 'c', content: i === 250 ? 'Error: page is torn' : `Page ${i}` },
];
const conversation = (turns: number) => [
  { role: 'system', content: 'Follow the policy. '.repeat(320) },
  { role: 'user', content: 'Read the book.' },
  ...Array.from({ length: turns }, (_, i) => turn(i)).flat(),
];

test('a long run opens at its start, says why it failed, and leads to its error @slow', async ({
  page,
  request,
}) => {
  const row = { messages: conversation(300), reward: 0, reason: 'It never replied.' };
  const { runs } = await importFile(request, 'run.json', JSON.stringify(row));
  await page.goto(`/runs/${runs[0]}`);
  const card = (text: string) => page.locator('.react-flow__node', { hasText: text });
  await expect(card('Read the book.')).toBeInViewport();
  await expect(page.getByRole('status', { name: 'What just happened' })).toHaveText(
    /Failed\s*It never replied\./,
  );
  await expect(page.getByText('300 calls · tokens unknown')).toBeVisible();

  await page.getByRole('button', { name: 'Next error (1)' }).click();
  await expect(card('page is torn')).toBeInViewport();
  await card('{"page":250}').click();
  await expect(page.getByRole('button', { expanded: true, name: /"page":250/ })).toBeInViewport();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Inspect', exact: true }).click();
  await expect(page.getByRole('group', { name: 'Arguments' })).toContainText('"page": 250');
});

test('the form names the field that holds a reward', { tag: '@slow' }, async ({ page }) => {
  await page.goto('/runs');
  await drop(page, 'run.json', JSON.stringify([{ log: conversation(1), grade: 1 }]));
  await page.getByRole('button', { name: 'Check the fields' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('grade', { exact: true }).selectOption('Reward');
  await expect(dialog.getByText('Right', { exact: true })).toBeVisible();
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(page.getByText('It passed, with a reward of 1.')).toBeVisible();
});
