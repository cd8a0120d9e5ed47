import { expectAccessible } from './support/axe';
import { expect, test } from './support/test';

const BUS =
  'A bus sets off with 36 passengers. At the first stop a third of them get off and 9 get on. At the second stop 14 get off. How many passengers are left?';
/** The simulator’s own words. Until the last of them, a further check may still undo the doubt. */
const THINKING = [
  'Let me work through this step by step.',
  'Off at the first stop: 36 ÷ 3 = 12.',
  'On board after it: 36 - 12 + 9 = 33.',
  'Left after the second stop: 33 - 14 = 19.',
  'So the answer is 19.',
  'But maybe “Left after the second stop: 33 - 14 = 19” is not what the problem means, so let me try another way.',
  'Left after the second stop: 33 + 14 = 47.',
  'So the answer is 47.',
  'I will go with that.',
];

test('rollouts draw the chance along a trace, and point to where it was lost @slow', async ({
  page,
}) => {
  const row = {
    problem: BUS,
    expected: '19',
    thinking: THINKING.join(' '),
    response: 'Answer: 47',
  };
  const imported = await page.request.post('/api/imports?name=bus.json', { data: [row] });
  await page.goto(`/runs/${(await imported.json()).runs[0]}`);

  const note = page.getByRole('group', { name: 'Chance of ending right' });
  await note.getByRole('button', { name: 'Find out' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Rollouts of each').fill('32');
  await expect(dialog).toContainText(/At most 16 calls, free\. 512 rollouts/);
  await dialog.getByRole('button', { name: 'Make the rollouts' }).click();
  await expect(dialog).toContainText(/Lost at sentence 9: .*“I will go.*a simulator/);
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.reload();
  await expect(note).toContainText('Simulator');
  await note.getByRole('button', { name: /^Lost at sentence 9/ }).click();
  await expect(page.getByRole('region', { name: 'Selected sentence' })).toBeVisible();
  await expect(page).toHaveURL(/node=9/);
});
