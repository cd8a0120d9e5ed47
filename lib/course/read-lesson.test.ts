import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LESSONS, lessonText, readLesson, listLessons, walkScene } from '.';

const FERRY = readFileSync(new URL('./testing/version-1.json', import.meta.url), 'utf8');

function changed(change) {
  const lesson = JSON.parse(FERRY);
  const [scene] = lesson.scenes;
  change({ lesson, scene, page: scene.pages[0] });
  return JSON.stringify(lesson);
}

test('a file of version 1 still opens, and its claims hold', async () => {
  const [scene] = readLesson(FERRY).scenes;
  expect((await walkScene(scene, 'en', {})).faults).toEqual([]);
  expect((await walkScene(scene, 'zh', {})).faults).toEqual([]);
});

test('a walk stops at an exercise that the run refuses', async () => {
  const [scene] = readLesson(changed(({ scene }) => (scene.groups.goat = { depth: 0 }))).scenes;
  const { faults } = await walkScene(scene, 'en', {});
  expect(faults).toEqual(['crossing, page 2: the run never gets there']);
});

test('a file may have comments, and be saved as UTF-16', () => {
  const bytes = Buffer.from(`\uFEFF// For Tuesday\n${FERRY}`, 'utf16le');
  expect(readLesson(lessonText(bytes)).id).toBe('ferry');
});

test.each([
  ['', /empty/],
  [FERRY.slice(0, 300), /cut off/],
  ['[1, 2]', /no lesson/],
  [changed(({ lesson }) => (lesson.version = 2)), /version 2.*newer/],
  [changed(({ lesson }) => (lesson.id = '../x')), /^id: expected an id/],
  [changed(({ page }) => delete page.say), /^scenes.0.pages.0.say: this is required/],
  [changed(({ page }) => (page.sya = 'x')), /pages.0.sya: there is no such field/],
  [changed(({ page }) => (page.saw = '{{goat.colour}}')), /"goat.colour" is unknown.*goat.count/],
  [changed(({ page }) => (page.say = '{{before.calls}}')), /"before.calls" is unknown/],
  [changed(({ page }) => (page.point = '{{calls}}')), /cannot quote/],
  [changed(({ page }) => (page.claims = ['calls is 3'])), /pages.0: "calls is 3" is no condition/],
  [changed(({ page }) => (page.claims = ['outcome == solved'])), /"solved" is unknown/],
  [changed(({ page }) => (page.until = 'cut')), /until: "cut" is unknown.*expand/],
  [changed(({ page }) => (page.ring = 'wolf')), /"wolf" is unknown. Choose from: goat/],
  [
    changed(({ page }) => (page.published = { text: 'x', source: 'x', url: 'javascript:0' })),
    /url/,
  ],
  [changed(({ scene }) => delete scene.run), /either "run" or "experiment"/],
  [changed(({ scene }) => (scene.run.task = 'chess')), /^scenes.0: run: task: "chess" is unknown/],
  [changed(({ scene }) => (scene.run.proposer = { model: 'openai/large' })), /model/],
  [changed(({ scene }) => (scene.groups.calls = {})), /"calls" is taken/],
  [changed(({ scene }) => (scene.groups.goat.under = 'goat')), /groups.goat: "goat" is unknown/],
  [changed(({ lesson, scene }) => lesson.scenes.push(scene)), /^scenes.1: .*is taken/],
])('broken file %# is refused with the place and the cause', (text, message) => {
  expect(() => readLesson(text)).toThrow(message);
});

test('a file follows the built-in lessons, or replaces its namesake, and a broken one spoils none', () => {
  const { lessons, broken } = listLessons([
    { name: 'broken.json', text: '{' },
    { name: 'ferry.json', text: FERRY },
    { name: 'mine.json', text: changed(({ lesson }) => (lesson.id = LESSONS[0].id)) },
  ]);
  expect(lessons).toHaveLength(LESSONS.length + 1);
  expect([lessons[0].file.name, lessons.at(-1).file.name]).toEqual(['mine.json', 'ferry.json']);
  expect(broken.map(({ file }) => file.name)).toEqual(['broken.json']);
});
