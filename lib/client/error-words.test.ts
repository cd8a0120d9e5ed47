import { expect, test } from 'vitest';
import { inField, InputError, phraseOf, say } from '@/lib/core';
import { CATALOGUE, Workspace } from '@/lib/engine';
import { choiceName } from '@/lib/engine/field-names';
import { inPageWords } from './error-words';
import { formFieldsOf } from './form-fields';
import { UNREACHABLE, upToDate } from './server-state';

function refusalOf(work) {
  try {
    work();
  } catch (error) {
    return phraseOf(error);
  }
}
const create = (change) => new Workspace().create({ task: 'game24', input: '4 5 6 10', ...change });

test.each([
  [
    { options: { width: 2.5 } },
    'options.width',
    'Width: expected a whole number (got 2.5).',
    '宽度：应为整数（收到 2.5）。',
  ],
  [
    { budget: { cost: 0 } },
    'budget.cost',
    'Spending cap: must be more than 0 (got 0).',
    '花费上限：必须大于 0（收到 0）。',
  ],
  [
    { proposer: { temperature: 3 } },
    'proposer.temperature',
    'Proposer › Temperature: must be at most 2',
    '提议器 › 温度：不能大于 2',
  ],
  [
    { options: { ties: 'order!' } },
    'options.ties',
    '“Go by order”, “Keep them all”',
    '“按顺序取舍”, “全部保留”',
  ],
  [
    { strategy: 'got' },
    'strategy',
    'Strategy: “Graph of Thoughts” does not run on “Game of 24”.',
    '“思维图”',
  ],
  [
    { evaluator: { kind: 'rubric', criteria: {} } },
    'evaluator.criteria',
    'Criteria: give 1 to',
    '评分项：请给出',
  ],
])('%j is refused at %s, and the page says so in its own words', (change, path, en, zh) => {
  const phrase = refusalOf(() => create(change));
  expect(phrase.en.startsWith(`${path}: `)).toBe(true);
  expect(inPageWords(phrase, 'en')).toContain(en);
  expect(inPageWords(phrase, 'zh')).toContain(zh);
});

test('a place before the path stays, and one that the form has shown goes', () => {
  const phrase = refusalOf(() => inField('B', () => create({ options: { width: 0 } })));
  expect(inPageWords(phrase, 'en')).toMatch(/^B: Width: must be/);
  expect(inPageWords(phrase, 'zh', 'B：options.width：')).toMatch(/^(不能小于|必须大于)/);
});

test('a path into a file counts from 1, and its name is no path', () => {
  const fail = () => {
    throw new InputError(say('scenes.0.pages: it is empty.', 'scenes.0.pages：是空的。'));
  };
  const phrase = refusalOf(() => inField('task.json', fail));
  expect(inPageWords(phrase, 'en')).toBe('task.json: “scenes” › item 1 › “pages”: it is empty.');
});

test('other phrases, and people’s words in them, stay as they are', () => {
  for (const phrase of [
    say('score: judge them', '评分：评判'),
    say('model：beam', 'model：beam'),
  ]) {
    expect([inPageWords(phrase, 'en'), inPageWords(phrase, 'zh')]).toEqual([phrase.en, phrase.zh]);
  }
});

test('every choice that a form offers has a name', () => {
  const { strategies, proposers, evaluators } = CATALOGUE;
  const fields = [...strategies, ...proposers, ...evaluators].flatMap((it) =>
    formFieldsOf(it.options),
  );
  const nameless = fields.flatMap(({ name, choices }) =>
    choices.filter((it) => !choiceName(name, it)),
  );
  expect(nameless).toEqual([]);
});

test('a message that the server is away changes when it is back', () => {
  expect(upToDate(UNREACHABLE, false)).toBe(UNREACHABLE);
  expect(upToDate(UNREACHABLE, true).en).toContain('is back');
});
