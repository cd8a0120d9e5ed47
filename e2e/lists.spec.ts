import { workbook } from '@/lib/formats/lists/testing/workbook';
import { expectAccessible } from './support/axe';
import { expect, test } from './support/test';

test('a pasted table is asked about, outlives a reload, and keeps its columns in the results @slow', async ({
  page,
}) => {
  const open = () => page.getByRole('button', { name: 'New batch' }).click();
  const start = page.getByRole('button', { name: 'Start the batch' });
  const sent = page.getByRole('region', { name: 'What is sent' }).getByRole('cell');
  await page.goto('/evaluators');
  await open();
  await page.getByLabel('Task', { exact: true }).selectOption('question');

  const sheets = {
    Week1: [
      ['Question', 'Answer'],
      ['Who ran?', 'Ann'],
    ],
    Week2: [
      ['Question', 'Answer'],
      ['What share?', { value: 0.25, format: '0%' }],
    ],
  };
  await page
    .getByRole('dialog')
    .locator('input[type=file]')
    .setInputFiles({
      name: 'quiz.xlsx',
      mimeType: 'application/zip',
      buffer: Buffer.from(workbook(sheets)),
    });
  await page.getByLabel('Sheet', { exact: true }).selectOption('Week2');
  await expect(sent).toHaveText(['2', 'What share?', '25%']);
  await page.getByRole('button', { name: 'Remove quiz.xlsx' }).click();

  await page
    .getByLabel('Problems, one a line')
    .fill('Code;Item;Key;Old\nq7;How long is the track?;1,250;9');
  await page.getByLabel('Key', { exact: true }).selectOption('Expected answer');
  await expect(page.getByLabel('Old', { exact: true })).toHaveValue('');
  await expect(page.getByText('Line 2 has "1,250"')).toBeVisible();
  await expect(start).toBeDisabled();
  await expectAccessible(page);
  await page.getByRole('button', { name: '1250 (decimal point)' }).click();
  await page.reload();
  await open();
  await expect(sent).toHaveText(['2', 'How long is the track?', '1250']);

  await start.click();
  await page.getByRole('tab', { name: 'Results' }).click();
  await expect(page.getByRole('row').last().getByRole('cell')).toHaveText([
    'How long is the track?',
    /Solved|Wrong answer/,
    /\d/,
    '1250',
    /\w/,
    'q7',
    '1,250',
    '9',
  ]);
});
