import { runPage } from './support/run-page';
import { getTree } from './support/runs';
import { expect, test } from './support/test';

test('the confidence evaluator shows the tokens behind its score @slow', async ({
  page,
  request,
}) => {
  const view = runPage(page);
  await page.goto('/?task=game24&paused=true');
  await page.getByText('Options', { exact: true }).click();
  await page.locator('summary', { hasText: 'Evaluator' }).click();
  await page.getByLabel('Kind').filter({ hasText: 'Confidence' }).selectOption('confidence');
  await view.button('Start').click();
  await view.playFlatOut();
  await expect(view.button('Step')).toBeDisabled();
  const { thoughts } = await getTree(request, view.id());
  const { id, score } = thoughts.find((it) => it.score !== null)!;
  await view.open(view.id(), `?node=${id}`);

  const rows = view.details.getByRole('table', { name: 'Alternatives' }).getByRole('row');
  await expect(rows.filter({ hasText: '"Yes"' })).toContainText(`${(score! * 98).toFixed(1)}%`);
  await expect(rows.filter({ hasText: '"There"' })).toContainText('not counted');
});
