import { runPage } from './support/run-page';
import { command, createRun, finishedRun, getRun, getTree, settledRun } from './support/runs';
import { expect, test } from './support/test';

/** The changes that the page has asked of the server, in order. */
function changesAsked(page) {
  const asked: string[] = [];
  page.on('request', (it) => {
    if (it.method() === 'POST') asked.push(it.postDataJSON()?.type ?? it.url().split('/').at(-1));
  });
  return asked;
}

/** A double click so slow that the page has changed between its halves. */
async function slowDouble(page, control, between: () => Promise<unknown>) {
  await control.click();
  await between();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test('a second press does nothing, except on Step, and Space pauses', async ({ page, request }) => {
  const view = runPage(page);
  const asked = changesAsked(page);
  await page.goto('/');
  await view.button('Start').dblclick();
  await view.button('Pause').click();
  await settledRun(request, view.id());
  await view.button('Step').click({ clickCount: 3 });
  await expect.poll(() => asked).toEqual(['runs', 'resume', 'pause', 'step', 'step', 'step']);
  await settledRun(request, view.id());
  asked.length = 0;

  const { thoughts } = await getTree(request, view.id());
  await view.select(thoughts.find((it) => it.depth === 1 && it.status === 'open')!.id);
  await slowDouble(page, view.button('Prune'), () => view.button('Restore').waitFor());
  await slowDouble(page, view.button('Restore'), () => view.button('Prune').waitFor());
  await view.score.fill('1');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await view.button('Add a thought').dblclick();
  await page.getByLabel('What comes next?').fill('1 + 1 = 2');
  await view.button('Add it').dblclick();
  await expect(view.narration).toContainText('You added');
  await view.button('Play').click();
  await page.keyboard.press('Space');
  await expect.poll(() => asked).toEqual(['prune', 'restore', 'rescore', 'add', 'resume', 'pause']);
});

test('a doubled reply answers one question, and the next says which sample it is', async ({
  page,
  request,
}) => {
  const spec = { task: 'question', input: 'Why?', strategy: 'self-consistency', model: 'human' };
  const { id } = await createRun(request, { ...spec, options: { samples: 3 } });
  const view = runPage(page);
  await view.open(id);
  await page.getByLabel('Your reply').fill('Answer: 1');
  await view.button('Send the reply').dblclick();
  await expect(page.getByText(/sample 2 of 3/i)).toBeVisible();
  expect((await getRun(request, id)).usage.calls).toBe(1);
});

test('an edit that cannot act says why, and its offer acts', async ({ page, request }) => {
  const { id, answer } = await finishedRun(request, { input: '2 4 6 8' });
  await command(request, id, { type: 'prune', node: 38 });
  const view = runPage(page);
  await view.open(id, '?node=38');
  await view.score.fill('1');
  await view.button('Re-score').click();
  await expect(view.narration).toContainText('It stays out: you pruned it.');
  await view.button('Bring it back').click();
  await expect(view.narration).toContainText('The run goes on from it.');
  for (let i = 0; i < 3; i++) await page.keyboard.press('u');
  await expect(view.narration).toContainText(answer!);
});
