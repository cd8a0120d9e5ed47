import { playGame24, startModelServer } from '../lib/providers/testing/model-server';
import { runPage } from './support/run-page';
import { command, createRun, finishedRun, settledRun } from './support/runs';
import { startServer } from './support/server';
import { expect, test } from './support/test';

test('a stream that drops in the middle of an event resumes with no gap or repeat', async ({
  page,
  request,
}) => {
  const run = await finishedRun(request);
  const whole = await (await request.get(`/api/runs/${run.id}/events?follow=false`)).text();
  const status = `event: live\ndata: ${JSON.stringify({ live: 'status', run })}\n\n`;
  const cut = whole.indexOf('id: 11\n');
  const asked: string[] = [];
  let down = true;
  await page.route('**/events?*', (route) => {
    asked.push(new URL(route.request().url()).searchParams.get('after')!);
    if (asked.length > 1) return down ? route.abort() : route.continue();
    const body = whole.slice(0, cut) + status + whole.slice(cut, cut + 30);
    return route.fulfill({ contentType: 'text/event-stream', body });
  });

  const view = runPage(page);
  await view.open(run.id);
  await expect(page.getByText('Connection lost.')).toBeVisible();
  await expect(view.timeline).toHaveValue('10');
  down = false;
  await expect(page.getByText('Connection lost.')).toBeHidden();
  await expect(view.timeline).toHaveValue(String(run.seq));
  await view.expectThoughts(run.thoughts);
  expect(new Set(asked)).toEqual(new Set(['0', '10']));
});

test('eight tabs on one server all load, follow and control a run @slow', async ({
  context,
  request,
}) => {
  const { id } = await createRun(request, { paused: true });
  const views = [];
  while (views.length < 8) {
    const view = runPage(await context.newPage());
    await view.open(id);
    views.push(view);
  }
  await views[7].button('Step').click();
  await expect(views[7].canvas).not.toHaveAttribute('data-thoughts', '1');
  await command(request, id, { type: 'resume' });
  const { thoughts } = await settledRun(request, id);
  for (const view of views) await view.expectThoughts(thoughts);
});

test('a model server that refuses pauses the run with a notice, and Resume goes on @slow', async ({
  page,
}) => {
  const refusal = { status: 402, body: { error: { message: 'No credit is left.' } } };
  const model = await startModelServer({ reply: playGame24, intercept: () => refusal });
  const app = await startServer({ OPENAI_API_KEY: 'test', OPENAI_BASE_URL: model.url });
  try {
    const view = runPage(page);
    await page.goto(app.url);
    await page.getByLabel('Model', { exact: true }).selectOption('openai/');
    await page.getByLabel('Name at the provider').fill('lab/tiny:3b');
    await view.button('Start').click();
    await expect(page.getByRole('main').getByRole('alert')).toContainText('No credit is left.');

    model.options.intercept = undefined;
    await page.getByLabel('Speed').selectOption('Max');
    await view.button('Resume').click();
    await expect(view.narration).toContainText('Solved');
    await expect(page.getByText('Simulator', { exact: true })).toBeHidden();
    await page.getByRole('tab', { name: 'Totals' }).click();
    await expect(view.details).toContainText(`Calls${model.usage.calls}Tokens in`);
    await expect(view.details).toContainText('Costunknown');
    expect((await view.download('SVG')).name).not.toMatch(/[<>:"/\\|?*]/);
  } finally {
    await page.close();
    await app.stop();
    await model.close();
  }
});
