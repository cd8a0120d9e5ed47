import {
  MENDED_PROMPT,
  wordProblemModel,
  wordProblems,
} from '@/lib/diagnosis/testing/word-problems';
import { startModelServer } from '@/lib/providers/testing/model-server';
import { expectAccessible } from './support/axe';
import { importFile } from './support/runs';
import { startServer } from './support/server';
import { expect, test as base } from './support/test';

const test = base.extend<{ model: Awaited<ReturnType<typeof startModelServer>> }>({
  // eslint-disable-next-line no-empty-pattern
  model: async ({}, use) => {
    const model = await startModelServer({ reply: wordProblemModel() });
    await use(model);
    await model.close();
  },
  baseURL: async ({ model }, use) => {
    const app = await startServer({ OPENAI_API_KEY: 'test', OPENAI_BASE_URL: model.url });
    await use(app.url);
    await app.stop();
  },
});

test('with only an answer key, rollouts find a biased judge, and its mended prompt does better @slow', async ({
  page,
  request,
  model,
}) => {
  test.slow();
  const spec = { task: 'question', strategy: 'beam', options: { width: 2 }, model: 'openai/tiny' };
  const inputs = wordProblems(36).map(({ input }) => input);
  const { id } = await (await request.post('/api/batches', { data: { spec, inputs } })).json();
  const dialog = page.getByRole('dialog');

  await test.step('the runs are undiagnosed', async () => {
    await page.goto(`/batches/${id}`);
    await expect(page.getByText('Undiagnosed: 30 runs.')).toBeVisible({ timeout: 90_000 });
    await expect(page.getByText('Why the runs failed')).toBeHidden();
  });

  await test.step('Find out gives its cost first, and puts them down to the evaluator', async () => {
    const before = model.usage.calls;
    await page.getByRole('button', { name: 'Find out' }).click();
    const price = await dialog.getByText(/^At most \d+ calls/).innerText();
    expect(model.usage.calls).toBe(before);
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Make the rollouts' }).click();
    await expect(dialog).toContainText(/cause for 30 of 30 runs: 24 because the evaluator/);
    expect(model.usage.calls - before).toBeLessThan(Number(price.match(/\d+/)?.[0]));
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: /^Scored too low: 24 of 30/ }).click();
  });

  await test.step('a lost thought shows its count, and its replies open', async () => {
    await dialog.getByRole('link').first().click();
    const details = page.getByRole('complementary', { name: 'Details' });
    await expect(details.getByText(/^[1-8] of 8 rollouts ended right\.$/).first()).toBeVisible();
    await details.getByText('8 replies').click();
    await details.getByText('right', { exact: true }).first().click();
    const reply = details.getByRole('group', { name: 'Raw reply' }).first();
    await expect(reply).toContainText('Answer: 65');
    await expectAccessible(page);
  });

  await test.step('Try a fix shows what the mended prompt rescues', async () => {
    await page.goto(`/batches/${id}?tab=fix`);
    await page.getByLabel('Prompt', { exact: true }).fill(MENDED_PROMPT);
    await page.getByRole('button', { name: 'Score them again' }).click();
    await expect(page.getByText(/rescues 24 viable thoughts and loses 0/)).toBeVisible();
  });

  await test.step('a model mends the prompt, and it is better on held-out problems', async () => {
    await page.getByRole('tab', { name: 'Improve' }).click();
    await page.getByRole('button', { name: 'Improve it' }).click();
    await expect(page.getByRole('button', { name: 'Save the judge' })).toBeVisible();
    await page.goto(`/batches/${id}?tab=improve`);
    const result = page.getByRole('article');
    await expect(result.getByText('Better', { exact: true })).toBeVisible();
    await expect(result).toContainText('confident tone');
    const heldOut = result.getByRole('table').filter({ hasText: 'On held-out problems' });
    await expect(heldOut.getByRole('row').last()).toContainText('100%');
  });
});

test('two prompts are graded on labelled steps, and compared on the held-out half @slow', async ({
  page,
  request,
  model,
}) => {
  model.options.reply = (prompt: string) =>
    JSON.stringify({ reason: 'It <b>looks</b> so.', score: /^Strict: Slip/.test(prompt) ? 5 : 80 });
  const chains = Array.from({ length: 40 }, (_, i) => ({
    problem: `Problem ${i}?`,
    steps: [`Start ${i}.`, i % 3 ? `Slip ${i}.` : `Finish ${i}.`],
    label: i % 3 ? 1 : -1,
  }));
  const { batch } = await importFile(request, 'chains.json', JSON.stringify(chains));
  await page.goto(`/batches/${batch}`);
  const form = page.getByRole('form', { name: 'New grading' });
  await form.getByLabel('Model', { exact: true }).selectOption('openai/');
  await form.getByLabel('Name at the provider').fill('tiny');
  const grade = async (name: string) => {
    await form.getByLabel('Name', { exact: true }).fill(name);
    await form.getByLabel('Prompt').fill(`${name}: {{step}}`);
    await form.getByRole('button', { name: 'Grade it' }).click();
  };

  await grade('Lax');
  await expect(page.getByText('That cannot be told from chance.')).toBeVisible();
  const passed = page.getByRole('region', { name: 'Bad steps that it passed' });
  await expect(passed).toContainText('It said: It <b>looks</b> so.');
  await expectAccessible(page);

  await grade('Strict');
  await expect(page.getByText('“Strict” is better than “Lax” on 40 problems')).toBeVisible();
  await page.getByLabel('Problems', { exact: true }).selectOption('held-out');
  await page.reload();
  await expect(page.getByText('is better than “Lax” on 20 held-out problems')).toBeVisible();
  await expect(passed).toHaveCount(0);
});
