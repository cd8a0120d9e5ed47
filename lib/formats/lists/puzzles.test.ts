import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isInputError } from '@/lib/core';
import { TASKS } from '@/lib/tasks';
import { readDefinition } from '@/lib/tasks/custom/definition';
import { asList } from './example-list';
import { inputs, jsonLines, offered, read } from './testing/read';
import { workbook } from './testing/workbook';

test.each([
  ['plain lines', '4 5 6 10\n\n1 1 4 6'],
  ['commas and no header', '4,5,6,10\r\n1,1,4,6\r\n'],
  ['semicolons under a title', 'Puzzles for week 3\n4;5;6;10\n;;;\n1;1;4;6\n'],
  ['a column of its own', '\uFEFFPuzzles\n"4 5 6 10"\n# easy\n1,1,4,6\n'],
  ['CSV', 'Rank,Puzzles,Solved rate\n1,4 5 6 10,99%\n2,1 1 4 6,98%\n'],
  ['CSV with its solutions', 'Puzzle,Answer\n4 5 6 10,(10-6)*5+4\n1 1 4 6,4*6\n'],
  ['TSV under a title', 'My list\n\nRank\tInput\n1\t4 5 6 10\n2\t1 1 4 6\n'],
  ['a column that has no telling name', 'no.,task\n1,4 5 6 10\n2,1 1 4 6\n'],
  ['a numbered column with no header', '901,4 5 6 10\n902,1 1 4 6\n'],
  ['a column for each number', 'id,n1,n2,n3,n4\n1,4,5,6,10\n2,1,1,4,6\n'],
  ['columns with other names', 'first,second,third,fourth\n4,5,6,10\n1,1,4,6\n'],
  ['a workbook', workbook({ A: [['Numbers'], [4, 5, 6, 10], [1, 1, 4, 6]] })],
  ['JSON', ['4 5 6 10', [1, 1, 4, 6]]],
  ['JSON objects', { name: 'mine', puzzles: [{ numbers: [4, 5, 6, 10] }, { Puzzle: '1 1 4 6' }] }],
  ['JSON Lines', '[4, 5, 6, 10]\n{"input": "1 1 4 6"}\n'],
  ['UTF-16', Buffer.from('\uFEFFRank;Puzzles\r\n1;4 5 6 10\r\n2;1 1 4 6', 'utf16le')],
  ['GB18030', Buffer.from('\xD0\xF2\xBA\xC5,\xCC\xE2\xC4\xBF\n1,4 5 6 10\n2,1 1 4 6', 'latin1')],
  ['Windows-1252', Buffer.from('\xC9nigmes\nN\xB0;Puzzle\n1;4 5 6 10\n2;1 1 4 6', 'latin1')],
])('a list as %s gives the same puzzles, with no question', async (_, content) => {
  expect(await inputs(content, 'game24')).toEqual(['4 5 6 10', '1 1 4 6']);
});

test.each([
  ['4 5 six 10\n4 5 6 10\n', 1, '"six" is not a number'],
  ['Rank,Puzzles\n\n1,\n2,4 5 6 10\n', 3, 'no problem'],
  ['{"input": "4 5 6 10"}\n{"input": oops}\n', 2, 'not valid JSON'],
  ['[\n "4 5 6 10",\n null\n]', 3, 'empty'],
])('a bad row of %j is named by its line, and the rest are read', async (text, line, cause) => {
  const { rows } = await read(text, 'game24');
  expect(rows.filter(({ error }) => error)).toMatchObject([
    { line, error: { en: expect.stringContaining(cause) } },
  ]);
  expect(rows.filter(({ input }) => input === '4 5 6 10')).toHaveLength(1);
});

test.each([
  ['game24', '[A, J, Q, K]\n4 5 6 10', ['[A, J, Q, K]', '4 5 6 10']],
  ['game24', 'A,A,Q,K\n4,5,6,10', ['A A Q K', '4 5 6 10']],
  ['game24', 'numbers,target\n2 3 5,10\n', ['2 3 5 = 10']],
  ['game24', 'id,n1,n2,n3,n4,target\n2,2,3,6,1,36', ['2 3 6 1 = 36']],
  ['sorting', 'n10,n2,n1\n7,8,9', ['9 8 7']],
  ['game24', 'a;b;c;Target\n1,5;2;3;4,5', ['1.5 2 3 = 4.5']],
  ['game24', 'Rank,Puzzles,Level\n1,4,5,6,10,easy', ['4,5,6,10']],
  ['game24', '[4, 5, 6, 10]', ['4 5 6 10']],
  ['game24', '{"numbers": ["4", "5", "6", "10"], "target": 30}', ['4 5 6 10 = 30']],
  ['jumps', 'goal,start,jumps\n1795,2025,-100 -30', ['2025 1795 -100 -30']],
  ['jumps', '{"start": 2025, "goal": 1795, "jumps": [-100, -30]}', ['2025 1795 -100 -30']],
  [
    'jumps',
    '2025,1795,-100 -30 +7\n2000,2068,25 17 10',
    ['2025,1795,-100 -30 +7', '2000,2068,25 17 10'],
  ],
  ['sorting', 'id,unsorted,sorted\n7,"[3, 1, 2]","[1, 2, 3]"', ['[3, 1, 2]']],
  ['sorting', '1,200, 30\n9, 2', ['1,200, 30', '9, 2']],
  ['sudoku', 'quizzes,solutions\n0142000004002014,3142423114232314', ['0142000004002014']],
  [
    'river',
    'fox, hen; fox eats hen\nwolf, goat, cabbage',
    ['fox, hen; fox eats hen', 'wolf, goat, cabbage'],
  ],
  [
    'river',
    'items,conflicts,boat\n"cat, mouse",cat eats mouse,2',
    ['cat, mouse\nconflicts: cat eats mouse\nboat 2'],
  ],
  [
    'planning',
    'Goal,Owner\nMove house,Ann\nA trip, by train,Bo',
    ['Move house', 'A trip, by train'],
  ],
  ['planning', 'Goal,Stages\nMove house,"pack, drive"', ['Move house\nStages:\npack, drive']],
  [
    'planning',
    'Learn Spanish\nA trip to Rome, 3 days',
    ['Learn Spanish', 'A trip to Rome, 3 days'],
  ],
  [
    'writing',
    '"Wait," she said, "not yet."\nRain, then sun; then rain.',
    ['"Wait," she said, "not yet."', 'Rain, then sun; then rain.'],
  ],
])('%s reads %j as %j', async (task, content, expected) => {
  expect(await inputs(content, task)).toEqual(expected);
});

test.each([
  ['4 5 6 10,36\n1 1 4 6,12', '--map target=2'],
  ['numbers,answer\n2 3 6 1,36', '--map target=answer'],
  ['1,4,5,6,10\n2,1,1,4,6', '--map problem=2,3,4,5 --map id=1'],
  ['2,3,6,1,36', '--map problem=1,2,3,4 --map target=5'],
])('a number in %j that may be no card is asked about', async (content, flags) => {
  expect((await offered(content, 'game24'))[0]).toBe(flags);
});

test('custom tasks are kept whole, and an answer column becomes their checker', async () => {
  const whole = {
    version: 1,
    title: 'Outage',
    problem: 'Plan the upgrade.',
    stages: ['Backup', { name: 'Rollback', instruction: 'Say how.' }],
    prompts: { propose: 'Next: {{state}}' },
    checker: { kind: 'contains-all', phrases: ['dump'] },
  };
  const definitions = async (content) => (await inputs(content, 'custom')).map(readDefinition);
  const definition = readDefinition(JSON.stringify(whole));
  expect(await definitions(jsonLines(whole))).toEqual([definition]);
  expect(await definitions(whole)).toEqual([definition]);
  expect(await definitions(jsonLines({ id: 1, ...whole }, { problem: 'Why?' }))).toEqual([
    definition,
    { version: 1, problem: 'Why?' },
  ]);
  expect(await definitions('Problem;Answer\nHalf of one?;0,5')).toEqual([
    { version: 1, problem: 'Half of one?', checker: { kind: 'equals', answer: '0.5' } },
  ]);
});

test('a function is read with its tests, and Python is refused by name', async () => {
  const row = { task_id: 'a', code: 'function f() { return 1; }', tests: ['f() => 2'] };
  const { task_id, ...exercise } = row;
  expect((await inputs(jsonLines(row), 'code')).map(JSON.parse)).toEqual([exercise]);
  const python = { task_id, prompt: 'def f():\n', canonical_solution: 'return 2', test: 'f()' };
  expect(await inputs(jsonLines(python), 'code')).toEqual([expect.stringContaining('Python')]);
});

test.each(TASKS.map((task) => [task.id, task]))(
  'the examples of %s are read back as they are, in each language',
  async (id, { examples, open }) => {
    for (const language of ['en', 'zh']) {
      const own = examples
        .filter((it) => (it.language ?? language) === language)
        .map((it) => it.input);
      const statement = (input) => open(input, language).problem.statement;
      for (const some of [own.slice(0, 4), ...own.map((input) => [input])]) {
        expect((await inputs(asList(some), id)).map(statement)).toEqual(some.map(statement));
      }
    }
  },
);

test('a list with nothing in it, or one that is cut off, is refused', async () => {
  await expect(read('Rank,Puzzles\n', 'game24')).rejects.toThrow('"list" holds no problems.');
  await expect(read('[\n"4 5 6 10",\n"1 1', 'game24')).rejects.toThrow('cut off');
  await expect(read('question,answer\n"Why?,4', 'question')).rejects.toThrow('never closed');
});

test('any text gives rows, or a refusal in plain words', async () => {
  const words = [
    '4 5 6',
    'puzzle',
    'answer',
    'choices',
    'null',
    'a,b',
    '"x":',
    'Why?',
    '---',
    'A: ',
  ];
  const text = fc.array(fc.constantFrom(...'[]{}",;|\t\n\n :#1', ...words), { maxLength: 14 });
  await fc.assert(
    fc.asyncProperty(text, fc.constantFrom(...TASKS), (pieces, { id }) =>
      read(pieces.join(''), id).then(
        ({ rows }) => rows.every((row) => row.line > 0 && Boolean(row.input || row.error)),
        isInputError,
      ),
    ),
    { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
  );
});
