import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { wordsInLanguage } from '../lib/course/lesson';
import { LESSONS } from '../lib/course/lessons';
import { startModelServer } from '../lib/providers/testing/model-server';
import { expectAccessible } from './support/axe';
import { startServer } from './support/server';
import { expect, test } from './support/test';

const FERRY = fileURLToPath(new URL('../lib/course/testing/version-1.json', import.meta.url));
const LABELS = {
  en: {
    run: 'Run it',
    next: 'Next',
    doIt: 'Do it for me',
    marked: /You called it|Not this time/,
    bill: 'What it cost',
    done: `${LESSONS.length} of ${LESSONS.length} done`,
  },
  zh: {
    run: '运行',
    next: '下一页',
    doIt: '替我完成',
    marked: /猜对了|这次没猜中/,
    bill: '花了多少',
    done: `已完成 ${LESSONS.length} / ${LESSONS.length}`,
  },
};

const button = (page, name) =>
  page.getByRole('main').getByRole('button', { name, exact: true }).last();
const heading = (page, name) => page.getByRole('heading', { level: 2, name, exact: true });
/** The longest stretch of a text that has no placeholder or markup. */
const plainPart = (text) =>
  text.split(/\{\{.*?\}\}|\*\*|`|\n/).sort((a, b) => b.length - a.length)[0];

test.use({ reducedMotion: 'reduce' });
test.beforeEach(({ page }) =>
  page.addInitScript(() => localStorage.setItem('thoughtscope.speed', 'Infinity')),
);

for (const [language, labels] of Object.entries(LABELS)) {
  test.describe(`in ${language}`, { tag: language === 'en' ? [] : '@slow' }, () => {
    test.use({ locale: language });

    test('every lesson goes as its text says, and runs in the page alone', async ({
      page,
      baseURL,
    }) => {
      test.setTimeout(300_000);
      const strays = [];
      page.on('request', (request) => {
        if (!request.url().startsWith(baseURL) || request.method() !== 'GET')
          strays.push(request.url());
      });
      const words = (text) => wordsInLanguage(text, language);
      await page.goto('/learn');
      for (const lesson of LESSONS) {
        await page
          .getByRole('main')
          .getByRole('link', { name: words(lesson.title) })
          .first()
          .click();
        for (const scene of lesson.scenes) {
          for (const { title, predict, try: exercise, until, saw } of scene.pages) {
            await expect(heading(page, words(title))).toBeFocused();
            if (predict) await button(page, words(predict.choices[0].text)).click();
            else if (exercise) await button(page, labels.doIt).click();
            else if (until) await button(page, labels.run).click();
            await expect(button(page, labels.next)).toBeVisible({ timeout: 60_000 });
            // The account is shown only when the run bears out every claim of the page.
            if (saw) await expect(page.getByRole('main')).toContainText(plainPart(words(saw)));
            if (predict) await expect(page.getByText(labels.marked)).toBeVisible();
            await page.keyboard.press('n');
          }
        }
        await expect(page.getByRole('heading', { name: labels.bill })).toBeVisible();
      }
      await page.goto('/learn');
      await expect(page.getByText(labels.done)).toBeVisible();
      expect(strays).toEqual([]);
    });
  });
}

test('a learner can do an exercise by keyboard, is told when it goes otherwise, and is remembered', async ({
  page,
}) => {
  await page.goto('/learn');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Be the evaluator' }).press('Enter');
  await button(page, 'A tie').press('Enter');
  await button(page, 'Yes').press('Enter');
  await button(page, 'Next').press('Enter');
  await button(page, 'Select it').press('Enter');
  await expect(page.getByLabel('Your score, from 0 to 1')).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.type('0');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('group', { name: 'Your turn' })).toContainText('Done');
  await expect(page.getByText('This time it went otherwise.')).toBeVisible();

  await page.reload();
  await expect(heading(page, 'When everything is “likely”')).toBeVisible();
  await button(page, 'Recap').press('Enter');
  await expect(page.getByRole('heading', { name: 'What it cost' })).toBeVisible();
  await expectAccessible(page);
});

test('an experiment is accessible in the dark, on a projector @slow', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('/learn/self-consistency');
  await button(page, 'How many, how hot?').click();
  await expect(heading(page, 'One run is an anecdote')).toBeFocused();
  await page.keyboard.press('p');
  await expect(page.getByRole('banner')).toBeHidden();
  await page.keyboard.press('PageDown');
  await expect(button(page, 'Next')).toBeVisible({ timeout: 60_000 });
  await expectAccessible(page);
});

test('a broken link or file says what is wrong, and a good file joins the course', async ({
  page,
}) => {
  await page.goto('/learn/ferry');
  await expect(page.getByRole('main')).toContainText('There is no lesson “ferry”');
  await page.getByRole('link', { name: 'See all lessons' }).click();
  const picker = page.getByRole('main').locator('input[type=file]');
  const buffer = Buffer.from('{"version": 1, "id": "mine", "scenes": []}');
  await picker.setInputFiles({ name: 'mine.json', mimeType: 'application/json', buffer });
  await expect(page.getByRole('main').getByRole('alert')).toContainText('title: this is required');

  await picker.setInputFiles(FERRY);
  await expect(page.getByRole('link', { name: 'The ferry' })).toBeVisible();
  await page.goto('/learn/ferry');
  await button(page, 'Run it').click();
  await expect(page.getByRole('main')).toContainText(/Only one move is safe: [^.]*goat/);
});

test('a server offers its folder’s lessons, and one switch moves a lesson to its model @slow', async ({
  page,
}) => {
  const data = mkdtempSync(path.join(tmpdir(), 'thoughtscope-course-'));
  mkdirSync(path.join(data, 'lessons'));
  copyFileSync(FERRY, path.join(data, 'lessons', 'ferry.json'));
  writeFileSync(path.join(data, 'lessons', 'empty.json'), '');
  const model = await startModelServer({ reply: () => 'Answer: 308' });
  const env = {
    OPENAI_BASE_URL: model.url,
    OPENAI_API_KEY: 'sk-test',
    THOUGHTSCOPE_MODEL: 'openai/tiny',
  };
  const server = await startServer(env, { data });
  try {
    await page.goto(`${server.url}/learn`);
    await expect(page.getByRole('link', { name: 'The ferry' })).toBeVisible();
    await expect(page.getByRole('main').getByRole('alert')).toContainText(/empty.json.*empty/);

    await page.getByRole('link', { name: 'Start the first lesson' }).click();
    await expect(page.getByText('Simulator')).toBeVisible();
    await page.getByRole('switch', { name: 'Real model' }).click();
    await expect(page.getByText('openai/tiny')).toBeVisible();
    expect(model.requests).toEqual([]);
    expect(await (await page.request.get(`${server.url}/api/runs`)).json()).toEqual([]);
    await button(page, 'Yes, it is only arithmetic').click();
    await expect(page.getByText('You called it')).toBeVisible();
    await expect(page.getByText('This time it went otherwise.')).toBeVisible();
    await expect(page.getByText('Simulator')).toBeHidden();
    expect(model.requests).toHaveLength(1);

    await page.goto(`${server.url}/learn/which-one`);
    await page.getByRole('switch', { name: 'Real model' }).click();
    await button(page, 'Hard hands').click();
    await expect(page.getByText('It will make 40 runs on openai/tiny')).toBeVisible();
    model.options.intercept = (_, count) =>
      count > 3 && { status: 401, body: { error: { message: 'Bad key' } } };
    await button(page, 'Just show me').click();
    await expect(page.getByRole('main').getByRole('alert')).toContainText('Bad key');
    await expect(page.getByText('2 of 40 runs')).toBeVisible();
  } finally {
    await Promise.all([server.stop(), model.close()]);
    rmSync(data, { recursive: true });
  }
});
