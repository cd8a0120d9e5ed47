import { z } from 'zod';
import { clip, InputError, parseJson, say, validate } from '@/lib/core';

/** Both are JavaScript expressions. With nothing expected, the call must not throw or be false. */
export interface CodeTest {
  call: string;
  expected?: string;
}

export interface CodeExercise {
  description?: string;
  code: string;
  tests: CodeTest[];
  /** A working version, which only the practice model is told. */
  solution?: string;
}

const MAX_TESTS = 100;
const HEADING = /^(?:\/\/|#{1,3})? ?(?:tests?|测试) ?[:：]?$|^---$/i;
const ASSERTION = /^(?:(?:console\.)?assert|expect)[.(]/;
const SEPARATORS = ['=>', '->', '→', '===', '=='];

const text = z.string().trim().min(1);
const testSchema = z.union([
  text,
  z.object({ call: text, expected: z.json() }),
  z.object({ args: z.array(z.json()), expected: z.json() }),
]);
const jsonForm = z.object({
  description: text.optional(),
  code: text,
  tests: z.preprocess(
    (tests) => (typeof tests === 'string' ? testLines(tests.split(/\r?\n/)) : tests),
    z.array(testSchema).min(1),
  ),
  solution: text.optional(),
});

export function readExercise(input: string): CodeExercise {
  const given = input.trim();
  const exercise = given.startsWith('{') ? fromJson(given) : fromText(given);
  if (exercise.tests.length <= MAX_TESTS) return exercise;
  throw new InputError(
    say(`there can be at most ${MAX_TESTS} tests.`, `测试最多 ${MAX_TESTS} 个。`),
  );
}

export function writeTest({ call, expected }: CodeTest): string {
  return expected === undefined ? call : `${call} => ${expected}`;
}

function fromText(input: string): CodeExercise {
  const lines = input.split(/\r?\n/).filter((line) => !line.startsWith('```'));
  const heading = lines.findLastIndex((line) => HEADING.test(line.trim()));
  // With no heading, the tests begin at the first assertion that is not indented.
  const end = heading >= 0 ? heading : lines.findIndex((line) => ASSERTION.test(line));
  const code = lines.slice(0, Math.max(0, end)).join('\n').trim();
  const tests = testLines(lines.slice(heading >= 0 ? heading + 1 : end));
  if (code !== '' && tests.length > 0) return { code, tests: tests.map(readTest) };
  throw new InputError(
    say(
      'write the function, then a line "Tests:", then one test a line, such as add(1, 2) => 3.',
      '请先写函数，再写一行“测试：”，之后每行一个测试，例如 add(1, 2) => 3。',
    ),
  );
}

function testLines(lines: string[]): string[] {
  return lines.filter((line) => !/^\s*(\/\/|$)/.test(line));
}

function fromJson(input: string): CodeExercise {
  const { tests, ...rest } = validate(jsonForm, parseJson(input));
  const read = (test: (typeof tests)[number]): CodeTest => {
    if (typeof test === 'string') return readTest(test);
    const expected = JSON.stringify(test.expected);
    if ('call' in test) return { call: test.call, expected };
    const args = test.args.map((arg) => JSON.stringify(arg)).join(', ');
    return { call: `${functionName(rest.code)}(${args})`, expected };
  };
  return { ...rest, tests: tests.map(read) };
}

function functionName(code: string): string {
  const name = /^(?:export )?(?:function|const|let|var) ([\w$]+)/m.exec(code)?.[1];
  if (name) return name;
  throw new InputError(
    say(
      'code: no function is declared for the tests’ args.',
      'code：没有声明可供 args 调用的函数。',
    ),
  );
}

/** Splits at the first separator that is outside every bracket and string. */
function readTest(line: string): CodeTest {
  const source = line.trim().replace(/;$/, '');
  let depth = 0;
  for (const { 0: token, index } of source.matchAll(
    /(["'`])(?:\\.|(?!\1)[^\\])*\1?|!==?|===?|[=-]>|\S/g,
  )) {
    if ('([{'.includes(token)) depth += 1;
    if (')]}'.includes(token)) depth -= 1;
    if (depth !== 0 || !SEPARATORS.includes(token)) continue;
    const [call, expected] = [source.slice(0, index), source.slice(index + token.length)];
    if (call.trim() && expected.trim()) return { call: call.trim(), expected: expected.trim() };
    throw badTest(source);
  }
  if (depth !== 0 || !source.includes('(')) throw badTest(source);
  return { call: source };
}

function badTest(source: string): InputError {
  const shown = clip(source, 60);
  return new InputError(
    say(
      `the test "${shown}" is not complete. Write each on one line, as add(1, 2) => 3.`,
      `测试“${shown}”不完整。每个测试写成一行，例如 add(1, 2) => 3。`,
    ),
  );
}
