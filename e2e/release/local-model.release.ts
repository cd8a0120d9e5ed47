import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium, expect as onPage } from '@playwright/test';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { launchOptions } from '../support/browser';
import { runPage } from '../support/run-page';
import { command, createRun, getRun, getTree } from '../support/runs';
import { BIN, startServer } from '../support/server';
import { babbleModel } from './babble-model';

const MINUTE = 60_000;
const see = onPage.configure({ timeout: 3 * MINUTE });
const NOT_TO_BE_HAD =
  /could not be reached|not to be had|broke off|could not be installed with npm/;
const QUESTION =
  'Mia has 3 boxes with 4 pencils in each. She gives 5 pencils away. How many are left?';
const OWN_STEP = 'Three boxes of 4 pencils are 12 pencils.';

const data = mkdtempSync(join(tmpdir(), 'thoughtscope-local-'));
let server, browser, page;
/** Why the model could not be set up. */
let missing = 'The model was not set up.';

beforeAll(async () => {
  server = await startServer({}, { data });
  browser = await chromium.launch(launchOptions);
  page = await browser.newPage({ baseURL: server.url, locale: 'en-US' });
});

afterAll(async () => {
  await browser?.close();
  await server?.stop();
  rmSync(data, { recursive: true, force: true });
});

const cli = (...args) =>
  promisify(execFile)(process.execPath, [BIN, ...args, '--data', data], { cwd: data }).then(
    ({ stdout }) => ({ code: 0, stdout, stderr: '' }),
    (failure) => failure,
  );

it('sets a model up from the page, with no key', { timeout: 12 * MINUTE }, async ({ skip }) => {
  await page.goto('/');
  await page.getByLabel('Task').selectOption('question');
  await page.getByLabel('Problem').fill(QUESTION);
  await page.getByRole('button', { name: 'Set up a local model' }).click();

  const dialog = page.getByRole('dialog');
  const alert = dialog.getByRole('alert');
  const unlessRefused = async (wanted) => {
    await see(wanted.or(alert).first()).toBeVisible({ timeout: 10 * MINUTE });
    const [said] = await alert.allTextContents();
    if (said && NOT_TO_BE_HAD.test(said)) skip((missing = said));
    expect(said).toBeUndefined();
  };
  await dialog.getByLabel('Open model').selectOption('smollm2-360m');
  await unlessRefused(dialog.getByText(/SmolLM2 360M is a download of \d+ MB, under the Apache/));
  await dialog.getByRole('button', { name: 'Set it up' }).click();
  await unlessRefused(dialog.getByRole('progressbar'));
  await unlessRefused(page.getByText('It is small, so expect mistakes'));
  await see(page.getByLabel('Model', { exact: true })).toHaveValue('local/smollm2-360m');
  missing = '';
});

it(
  'grows a tree of real text, which goes on from an edit',
  { timeout: 8 * MINUTE },
  async ({ skip }) => {
    if (missing) skip(missing);
    const view = runPage(page);
    await page.getByLabel('Strategy').selectOption('greedy');
    await view.button('Start').click();
    await see(page.locator('.react-flow__node[data-id="1"]')).toBeVisible();
    await see(page.getByText('Small model')).toBeVisible();
    const id = view.id();
    await command(page.request, id, { type: 'pause' });
    await see.poll(async () => (await getRun(page.request, id)).status).toMatch(/paused|ended/);
    const { thoughts } = await getTree(page.request, id);
    expect(
      thoughts
        .slice(1)
        .map(({ text }) => text)
        .join(' '),
    ).toMatch(/pencil|box|Mia/i);
    expect((await getRun(page.request, id)).usage.outputTokens).toBeGreaterThan(5);

    await view.select(0);
    await view.button('Add a thought').click();
    await view.details.getByRole('textbox').fill(OWN_STEP);
    await view.button('Add it').click();
    await view.expectThoughts(thoughts.length + 1);
    await view.select(thoughts.length);
    await view.button('Backtrack here').click();
    await view.playFlatOut();
    const grown = async () =>
      (await getTree(page.request, id)).thoughts.some(({ parents }) =>
        parents.includes(thoughts.length),
      );
    await see.poll(grown).toBe(true);
    await command(page.request, id, { type: 'stop' });
  },
);

it(
  'streams, and answers Pause and Stop while the model is writing',
  { timeout: 6 * MINUTE },
  async ({ skip }) => {
    if (missing) skip(missing);
    const { id } = await createRun(page.request, {
      ...{ task: 'question', input: 'Why?', strategy: 'cot', model: 'local/smollm2-360m' },
      proposer: {
        prompt: 'Write a very long story about the sea, in ten chapters.',
        maxTokens: 2000,
      },
    });
    await runPage(page).open(id);
    await see(runPage(page).canvas).toContainText(/the .* the /i);
    expect((await command(page.request, id, { type: 'pause' })).status).toBe('pausing');
    await command(page.request, id, { type: 'stop' });
    await see.poll(async () => (await getRun(page.request, id)).outcome).toBe('stopped');
    expect((await getRun(page.request, id)).usage.calls).toBe(0);
  },
);

it(
  'takes a GGUF file, refuses one that is cut short, and removes everything',
  { timeout: 6 * MINUTE },
  async ({ skip }) => {
    if (missing) skip(missing);
    writeFileSync(join(data, 'Babble.gguf'), babbleModel());
    writeFileSync(join(data, 'cut.gguf'), babbleModel().subarray(0, -5000));
    expect(await cli('models', 'get', 'cut.gguf')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('The file of cut is damaged'),
    });
    const { model } = JSON.parse((await cli('models', 'get', 'Babble.gguf', '--json')).stdout);
    const flags = ['--model', model, '--strategy', 'cot', '--json'];
    const run = JSON.parse((await cli('run', 'game24', '4 5 6 10', ...flags)).stdout);
    expect(run.usage.outputTokens).toBeGreaterThan(0);
    expect((await cli('models', 'remove', model)).code).toBe(0);

    await page.goto('/settings');
    await page.getByRole('button', { name: 'Remove' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
    await see.poll(() => readdirSync(join(data, 'models'))).toEqual([]);
  },
);
