import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Workspace } from '@/lib/engine';
import { scripted } from '../stages/testing/scripted';
import { custom } from '.';
import { judgeBy } from './checker';
import { inputFor, readDefinition, writeDefinition, type Checker } from './definition';

const VERSION_1 = readFileSync(new URL('testing/version-1.json', import.meta.url), 'utf8');

describe('a task file', () => {
  test('of version 1 opens as people save it, and is written back the same', () => {
    const task = readDefinition(
      `\ufeff${VERSION_1.replaceAll('\n', '\r\n').replace('0.5 }', '0.5, },')}`,
    );
    expect(task.checker).toEqual({ kind: 'number', answer: 176, tolerance: 0.5 });
    expect(readDefinition(writeDefinition(task))).toEqual(task);
  });

  test('may give the answer to equal as a number', () => {
    const { checker } = readDefinition(
      '{"problem": "x", "checker": {"kind": "equals", "answer": 6}}',
    );
    expect(checker).toEqual({ kind: 'equals', answer: '6' });
  });

  test.each(['Why is the sky blue?', '{1, 2, 3} has how many subsets?', '// is a comment. Why?'])(
    'is not what %j is: that is a bare problem',
    (problem) => expect(inputFor(readDefinition(problem))).toBe(problem),
  );

  test.each([
    ['  ', /input: problem: describe the problem/],
    ['{"problem": "x"\n "stages": []}', /line 2, column 2.*comma expected/],
    [{ version: 2, problem: 'x' }, /version 2.*Update/],
    [{ problem: 'x', code: 'run()' }, /code: there is no such field/],
    [{ problem: 'x', stages: ['a', ''] }, /stages\.1\.name: give the stage a name/],
    [
      { problem: 'x', prompts: { propose: '{{goal}}' } },
      /prompts\.propose: the variable \{\{goal\}\} is unknown/,
    ],
    [
      { problem: 'x', prompts: { propose: '{{state} go' } },
      /prompts\.propose: \{\{state is not closed/,
    ],
    [
      { problem: 'x', stages: [{ name: 'a', prompts: { evaluate: 'Good?' } }] },
      /stages\.0\.prompts\.evaluate: it must use/,
    ],
    [{ problem: 'x', checker: { kind: 'regex' } }, /checker\.kind: expected one of/],
    [{ problem: 'x', checker: { kind: 'number' } }, /checker\.answer: give the expected answer/],
  ])('like %j is refused with the place and the cause', (input, message) => {
    expect(() => new Workspace().create({ task: 'custom', input, model: 'human' })).toThrow(
      message,
    );
  });
});

test.each<[Checker, string, boolean]>([
  [{ kind: 'equals', answer: '6' }, 'six apples', true],
  [{ kind: 'equals', answer: '6' }, '16', false],
  [{ kind: 'number', answer: 3.14, tolerance: 0.01 }, 'about 3.15', true],
  [{ kind: 'number', answer: 3.14, tolerance: 0.01 }, '3.2', false],
  [{ kind: 'contains-all', phrases: ['Art', '山羊', '6'] }, 'ART: 带山羊过河, 6.', true],
  [{ kind: 'contains-all', phrases: ['art'] }, 'start', false],
  [{ kind: 'contains-all', phrases: ['6'] }, '16, 6.5 or 1.6', false],
])('the checker %j finds %j right: %s', (checker, answer, right) => {
  expect(judgeBy(checker)(answer).right).toBe(right);
});

test('each stage is sent its own prompt, and never the expected answer', async () => {
  const { workspace, sent } = scripted((prompt, _, role) => {
    if (role === 'evaluator') return 'Score: 8';
    return prompt.includes('price the boxes')
      ? '8 boxes.\n**Answer:** 176 euros'
      : '12 m² {{stage}} $&';
  });
  const run = await workspace.run({ task: 'custom', input: VERSION_1 });
  const { problem } = readDefinition(VERSION_1);
  expect(sent).toEqual([
    `${problem}\nSo far:\n(nothing yet)\nDo the stage Area. Work out the area of the floor.`,
    'Is this sound work on Area?\n## Area\n12 m² {{stage}} $&\nEnd with Score: 0 to 100.',
    `${problem}\nSo far:\n## Area\n12 m² {{stage}} $&\nNow price the boxes.`,
    expect.stringMatching(/^Is this sound work on Cost\?/),
  ]);
  expect(run).toMatchObject({ outcome: 'solved', answer: '176 euros' });
});

describe('the practice model', () => {
  const phrases = {
    problem: 'Name the primary colours.',
    stages: ['Recall', 'List'],
    checker: { kind: 'contains-all', phrases: ['red', 'blue'] },
  };
  const inputs = [...custom.examples, { input: phrases, language: 'en' }];

  test.each(custom.strategies)(
    'solves every example with %s when it makes no mistakes',
    async (strategy) => {
      for (const { input, language } of inputs) {
        const run = await new Workspace().run({
          task: 'custom',
          input,
          language,
          strategy,
          practice: { mistakes: 0 },
        });
        expect(run.outcome, run.notice ?? '').toBe('solved');
      }
    },
  );

  test('says that it knows only the expected answer', async () => {
    const workspace = new Workspace();
    const { id } = await workspace.run({ task: 'custom', input: VERSION_1 });
    expect(workspace.tree(id).thoughts[1].text).toMatch(/only know the expected answer/);
  });

  test('is refused for a task without a checker', () => {
    expect(() => new Workspace().create({ task: 'custom', input: 'Name a cat.' })).toThrow(
      /real model/,
    );
  });
});
