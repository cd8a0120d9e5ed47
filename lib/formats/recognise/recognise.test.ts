import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SOLVED_SEARCH } from '../testing/samples';
import { recognise } from '.';
import { CONTENT_KINDS, RECOGNISED_BY_BYTES } from './recognised';

async function told(content: unknown) {
  const isText = typeof content === 'string' || content instanceof Uint8Array;
  const bytes = Buffer.from(isText ? (content as string) : JSON.stringify(content));
  const head = bytes.subarray(0, RECOGNISED_BY_BYTES);
  const { kind, task, spec } = await recognise(head, head.length === bytes.length);
  return kind === 'list' || kind === 'problem' ? `${kind} ${spec?.task ?? task}` : kind;
}

test.each([
  ['thinking-trace.json', 'trace'],
  ['thinking-trace.zh.json', 'trace'],
  ['samples.jsonl', 'log'],
  ['labelled-steps.jsonl', 'log'],
  ['agent-trials.jsonl', 'log'],
  ['problems.csv', 'list question'],
  ['hands.csv', 'list game24'],
])('the example %s is a %s, packed or not', async (name, kind) => {
  const bytes = readFileSync(`examples/${name}`);
  expect([await told(bytes), await told(gzipSync(bytes))]).toEqual([kind, kind]);
});

test.each([
  ['<think>Is it 4?</think>4', 'trace'],
  ['Add 2 and 3, and double it. The answer is 10.', 'trace'],
  ['id,parent,text\n0,,root\n1,0,child', 'log'],
  [[SOLVED_SEARCH], 'log'],
  ['4 5 6 10', 'problem game24'],
  ['2025 1795 -100 -30', 'problem jumps'],
  ['7 2 9 4 1 8 3 7', 'problem sorting'],
  ['wolf, goat, cabbage', 'problem river'],
  ['1 0 3 4\n3 4 0 2\n2 1 4 3\n0 3 2 1', 'problem sudoku'],
  ['A jar holds 3 coins.\nTwo more go in.\nHow many are there?', 'problem question'],
  ['What is 17 × 3?\nAnswer: 51', 'problem question'],
  ['一个班有 30 人，走了 4 人，还剩几人？', 'problem question'],
  [{ question: 'What is 1 + 1?', answer: 2 }, 'problem question'],
  [{ version: 1, problem: 'Plan a fair.', stages: ['place'] }, 'problem custom'],
  [{ task: 'sudoku', input: '.142 .... .4.. 2.14', strategy: 'dfs' }, 'problem sudoku'],
  ['4 5 6 10\n1 2 4 7\n3 3 8 8\n1 1 4 6', 'list game24'],
  ['What is 2 + 2?\nWhat is 3 + 3?', 'list question'],
  ['problem\tsolution\nHalve 8.\tIt is 4.\nHalve 6.\tIt is 3.', 'list question'],
  [[1, 2].map((n) => ({ question: `Is ${n} odd?`, mine: ['Yes.', 'No.'] })), 'rows'],
  ['date,heat,rain\n2020,3,4\n2021,5,6', 'rows'],
  [{ format: 'thoughtscope-pins', pins: [] }, 'pins'],
  [{ id: 'mine', title: 'Mine', scenes: [] }, 'lesson'],
  ['asdf qwer', 'text'],
  ['It rained. The road shone. Nobody came. We went home.', 'text'],
  [{}, 'text'],
  [' \n', 'unreadable'],
  ['\0\0\u0001\u0002\u0003', 'unreadable'],
  ['{"id": 0, "te', 'unreadable'],
  ['digraph tree { a -> b }', 'unreadable'],
])('case %# is told from its content', async (content, kind) => {
  expect(await told(content)).toBe(kind);
});

test('a file whose start says nothing is left to the importer', async () => {
  expect(await told({ preface: 'x'.repeat(RECOGNISED_BY_BYTES), messages: [] })).toBe('unknown');
});

test('any mix of pieces gets an answer in both languages', async () => {
  const pieces = ['{', '[', '"a"', ':', ',', '\n', '4 ', '?', 'question', '|', '\t', ']', '}', '"'];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 14 }), async (parts) => {
      const { kind, found } = await recognise(Buffer.from(parts.join('')), true);
      expect(CONTENT_KINDS).toContain(kind);
      expect(found.zh).toMatch(/\p{Script=Han}/u);
    }),
    { seed: 1, numRuns: 60 },
  );
});
