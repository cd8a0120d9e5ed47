import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { FILE_LIMITS } from '../limits';
import { jsonLines, offered, questions, read } from './testing/read';
import { workbook } from './testing/workbook';

const asked = (content, options) => offered(content, 'question', options);
const answers = async (...given) =>
  (await questions(...given)).map(([, ...all]) => all.join(' or '));
const column = (delimiter, ...cells) =>
  [`question${delimiter}answer`, ...cells.map((cell) => `How much?${delimiter}${cell}`)].join('\n');

test.each([
  ['Is 1,200 even?\nName a colour, then a fruit.\nWhat is f(1,2) if f(x,y) = x?'],
  ['List three primes, in order\nCompute gcd(12,18)'],
  ['If a=1,b=2, what is a+b?'],
  ['Who wrote Emma? Give the surname only\nHow tall is it? (in metres)'],
  ['解释递归，并举例'],
  ['Evaluate the sum when x = 3\nCalculate the following: 5+3'],
  ['What is a prime?\nText\nWhy?'],
  ['Sort 3, 1, 2\nSort 5, 4, 9'],
  ['Solve 2x + 3 = 7\nCompute 5 - 3'],
  ['What is a prime? Answer briefly.\n# of primes below 10?'],
  ['Which is a fruit? A) pear B) leek'],
  ['小明有三个苹果，吃了一个，还剩几个？\n如果下雨，地会湿吗？'],
  ['[1] What is a prime?\n[2] What is a square?'],
])('each line of %j is one question, as it stands', async (text) => {
  expect(await questions(text)).toEqual(text.split('\n').map((line) => [line]));
});

test.each([
  [
    column(';', '0,25', '1.250,5', '12 000', '1.250', '2,5 kg'),
    ['0.25', '1250.5', '12000', '1250', '2.5 kg'],
  ],
  [column('\t', '1,250', '0.5'), ['1250', '0.5']],
  [column(',', '"1,250"', '3.142', '007'), ['1250', '3.142', '007']],
  [column(',', '0.5', '"2,3"'), ['0.5', '2,3']],
  [column(',', '"0,25"', '"1,250"'), ['0.25', '1.250']],
  [column(',', 'Na', 'None', 'null', '', 'N/A'), ['Na', 'None', 'null', '', '']],
  [
    column(',', '"[""Rome"", ""Roma""]"', "['a' 'b']", '"[2, 5]"'),
    ['Rome or Roma', 'a or b', '[2, 5]'],
  ],
  [column(',', '1,250', 'Paris, France'), ['1250', 'Paris, France']],
  [
    jsonLines({ question: 'Roots?', answer: '2,3' }, { question: 'No?', expected: false }),
    ['2,3', 'false'],
  ],
])('the answers in %j are %j', async (text, expected) => {
  expect(await answers(text)).toEqual(expected);
});

const PICK = 'Pick one.\nA) oak\nB) elm\nC) ash';
const TREES = ['oak', 'elm', 'ash'];
const chat = (...turns) => turns.map(([role, content]) => ({ role, content }));

test.each([
  [
    'GSM8K',
    jsonLines({ question: 'How many?', answer: '2+2=<<2+2=4>>4\n#### 4' }),
    ['How many?', '4'],
  ],
  [
    'MATH',
    jsonLines({ problem: 'Find $x$.', solution: 'So $\\boxed{2}$.', answer: '2', level: 1 }),
    ['Find $x$.', '2'],
  ],
  [
    'TriviaQA',
    jsonLines({ question: 'Who?', answer: { value: 'Ann', aliases: ['Annie'] } }),
    ['Who?', 'Ann', 'Annie'],
  ],
  ['single quotes', `'question','answer'\n'Who?','Ann'`, ['Who?', 'Ann']],
  ['MMLU', 'Question,A,B,C,Answer\nPick one.,oak,elm,ash,B', [PICK, 'B']],
  [
    'MMLU, with an index',
    jsonLines({ question: 'Pick one.', choices: TREES, answer: 0 }),
    [PICK, 'A'],
  ],
  [
    'numbered options',
    'question,option 1,option 2,option 3,correct\nPick one.,oak,elm,ash,2',
    [PICK, 'B'],
  ],
  ['options in a cell', 'question,options,answer\nPick one.,oak|elm|ash,Ash', [PICK, 'C']],
  ['lettered options in a cell', '题目,选项,答案\nPick one.,A. oak B. elm C. ash,C', [PICK, 'C']],
  [
    'ARC',
    jsonLines({
      id: 'x',
      question: {
        stem: 'Pick one.',
        choices: TREES.map((text, i) => ({ text, label: `${i + 1}` })),
      },
      answerKey: '2',
    }),
    [PICK, 'B'],
  ],
  [
    'ARC, by column',
    jsonLines({
      question: 'Pick one.',
      choices: { text: TREES, label: [...'ABC'] },
      answerKey: 'C',
    }),
    [PICK, 'C'],
  ],
  [
    'BIG-Bench',
    {
      name: 'trees',
      keywords: ['plants'],
      examples: [{ input: 'Pick one.', target_scores: { oak: 0, elm: 1, ash: 0 } }],
    },
    [PICK, 'B'],
  ],
  [
    'HumanEval',
    jsonLines({
      task_id: 'H/0',
      prompt: 'def f():',
      canonical_solution: 'return 2',
      test: 'assert f() == 2',
      entry_point: 'f',
    }),
    ['def f():'],
  ],
  [
    'OpenAI evals',
    jsonLines({
      input: chat(['system', 'Be brief.'], ['user', 'Capital?']),
      ideal: ['Rome', 'Roma'],
    }),
    ['Be brief.\n\nCapital?', 'Rome', 'Roma'],
  ],
  [
    'Inspect',
    jsonLines({
      id: 1,
      input: 'Pick one.',
      choices: TREES,
      target: 'A',
      metadata: { answer: 'oak' },
    }),
    [PICK, 'A'],
  ],
  [
    'SQuAD',
    jsonLines({
      context: 'Ann ran.',
      question: 'Who?',
      answers: { text: ['Ann'], answer_start: [0] },
    }),
    ['Ann ran.\n\nWho?', 'Ann'],
  ],
  [
    'a cell of JSON',
    'input,answer\n"{""question"":""Who?"",""expected"":""Ann""}",Ann',
    ['Who?', 'Ann'],
  ],
])('a row in the shape of %s is one question', async (_, content, expected) => {
  expect(await questions(content)).toEqual([expected]);
});

const numbered = (choices, ...picks) =>
  jsonLines(...picks.map((answer) => ({ question: 'Which?', choices, answer })));

test.each([
  [
    'no header',
    'Who?,Ann\nWhen?,May',
    ['--map problem=1 --map expected=2', '--map problem=1 --map expected=', '--delimiter none'],
  ],
  [
    'no header, with choices',
    'Which?,oak,elm,B\nWhich one?,ash,fir,A',
    [
      '--map problem=1 --map expected=4 --map choices=2,3',
      '--map problem=1 --map expected=',
      '--delimiter none',
    ],
  ],
  [
    'unknown names',
    'Item,Key\nWho ran?,1\nWho sat down?,2',
    ['--map problem=Item --map expected=Key', '--map problem=Item --map expected='],
  ],
  [
    'a column left over',
    'Question,Topic,The key\nWho?,People,Ann',
    ['--map "expected=The key"', '--map expected='],
  ],
  [
    'an answer after a colon',
    'Name the capital of Spain. Madrid\nCapital of France: Paris',
    ['--map problem=1 --map expected=2', '--map problem=1 --map expected=', '--delimiter none'],
  ],
  ['a table that lacks its problems', 'topic,answer\ngeo,Rome', ['--map problem=topic']],
  [
    'two problems',
    'question,prompt,answer\nWho?,Say who.,Ann',
    ['--map problem=question', '--map problem=prompt'],
  ],
  ['two answers', 'question,answer,answer\nWho?,Ann,Bo', ['--map expected=2', '--map expected=3']],
  ['a first line that may be a title', 'Week 3 quiz\nWho?\nWhen?', ['--header', '--no-header']],
  ['a decimal mark', column(';', '1,250', '7'), ['--decimal point', '--decimal comma']],
  ['an index', numbered(TREES, 1, 2), ['--answer-is index0', '--answer-is index1']],
  [
    'a number among numbers',
    numbered([3, 1, 2], 1, 2),
    ['--answer-is text', '--answer-is index0', '--answer-is index1'],
  ],
  [
    'a list of numbers',
    jsonLines({ question: 'Roots?', answer: [2, 3] }),
    ['--answer-is list', '--answer-is any'],
  ],
  [
    'a chat that ends in a reply',
    jsonLines({ messages: chat(['user', 'Who?'], ['assistant', 'Ann']) }),
    ['--map expected=messages.assistant', '--map expected='],
  ],
  [
    'two lists',
    { train: [{ question: 'Who?' }], test: [{ question: 'When?' }] },
    ['--sheet train', '--sheet test'],
  ],
])('%s is asked about, with the flags that settle it', async (_, content, flags) => {
  expect(await asked(content)).toEqual(flags);
  const { doubts } = await read(content, 'question');
  for (const { options } of doubts[0].replies) expect(await asked(content, options)).toEqual([]);
});

test('a table in HTML is refused, since each row would go out with its answer', async () => {
  await expect(read('<table>\n<tr><td>Who?</td><td>Ann</td></tr>', 'question')).rejects.toThrow(
    'HTML',
  );
});

test('a row of totals, or a note below the table, is left out', async () => {
  expect(await answers(`${column(',', 1, 2)}\nSource: Ann`)).toEqual(['1', '2']);
  expect(await answers(`${column(',', 1, 2)}\nTotal,3`)).toEqual(['1', '2']);
});

test('a reply decides what the answers are, and so does a column that proves it', async () => {
  expect(await answers(column(';', '1,250'), { decimal: 'point' })).toEqual(['1250']);
  expect(await answers(column(';', '1,250'), { decimal: 'comma' })).toEqual(['1.250']);
  expect(await answers(numbered(TREES, 1, 2), { answerIs: 'index0' })).toEqual(['B', 'C']);
  expect(await answers(numbered(TREES, 1, 3))).toEqual(['A', 'C']);
  expect(await answers(numbered([10, 20], 20))).toEqual(['B']);
});

test('a map names a column by its name, its number or a path, and is refused if it names none', async () => {
  const nested = jsonLines({ turns: ['Who?', 'Why?'], meta: { gold: [{ name: 'Ann' }] } });
  const map = { problem: 'turns.0', expected: 'meta.gold[0].name' };
  expect(await questions(nested, { map })).toEqual([['Who?', 'Ann']]);
  const table = 'Quiz 3\nKey,Item\nAnn,Who';
  expect(await questions(table, { map: { question: 'item', expected: 1 } })).toEqual([
    ['Who', 'Ann'],
  ]);
  const refusal = (map) => expect(read('question,answer\nWho?,Ann', 'question', { map })).rejects;
  await refusal({ expected: 'gold' }).toThrow('no column "gold". There are: 1 question, 2 answer.');
  await refusal({ target: 2 }).toThrow('It has: problem, expected, choices, context, id.');
  await refusal({ problem: '1,2', expected: 2 }).toThrow('"answer" is given twice');
});

test.each([
  ['question,answer\nName one,a,b', 'has 3 cells'],
  ['question,answer\nWho?;Ann', 'seems to be in the problem’s cell'],
  [column(',', '#DIV/0!'), 'the error #DIV/0!'],
  [numbered(TREES, 'fir'), 'none of the 3 choices'],
  [
    jsonLines({ question: [{ text: 'Who?', answer: 'Ann' }], answer: 'Ann' }, { question: 'Why?' }),
    'not text',
  ],
  [
    workbook({
      A: [
        ['question', 'answer'],
        ['Sum?', { formula: '1+2' }],
      ],
    }),
    'no saved value',
  ],
])('a row that could only be misread gets no run (%#)', async (content, cause) => {
  expect((await read(content, 'question')).rows[0].error.en).toContain(cause);
});

test('a workbook’s numbers stay exact, and its dates, times and percents keep their meaning', async () => {
  const cells = [
    [{ value: 45356, format: 'm/d/yy' }, '2024-03-05'],
    [{ value: 45356, format: 'd mmmm' }, '5 March'],
    [{ value: 0.875, format: 'h:mm AM/PM' }, '9:00 PM'],
    [{ value: 0.125, format: '0%' }, '12.5%'],
    [{ value: 1250.125, format: '#,##0' }, '1250.125'],
    [{ value: 0.75, format: '# ?/?' }, '3/4'],
    [{ value: 501, format: '00000' }, '00501'],
    [{ value: 3, formula: '1+2' }, '3'],
  ];
  const Quiz = [
    ['Week 3'],
    [],
    ['No', 'Question', 'Answer'],
    ...cells.map(([it], i) => [i, 'What?', it]),
  ];
  const sheets = { Notes: [['By Ann']], Old: [['Question'], ['Why?']], Quiz };
  expect(await answers(workbook(sheets, { hidden: ['Old'] }))).toEqual(cells.map(([, it]) => it));
  expect(await asked(workbook(sheets))).toEqual(['--sheet Old', '--sheet Quiz']);
  expect((await answers(workbook({ Quiz }, { from1904: true })))[0]).toBe('2028-03-06');
});

test('a packed file that is cut off, or that unpacks to too much, is refused', async () => {
  const refusal = (bytes) => expect(read(bytes, 'question')).rejects;
  const [book, packed] = [workbook({ A: [['Who?']] }), gzipSync('question\nWho?')];
  await refusal(book.subarray(0, 300)).toThrow('no whole .xlsx workbook');
  await refusal(packed.subarray(0, -9)).toThrow('damaged or cut off');
  const megabyte = gzipSync(Buffer.alloc(2 ** 20, 'a'));
  const members = Array(FILE_LIMITS.unpacked / 2 ** 20 + 1).fill(megabyte);
  await refusal(Buffer.concat(members)).toThrow('unpacks to more than 64 MB');
  // The size that the archive's directory declares for its first part.
  const declared = Buffer.from(zipSync({ 'sheet.xml': randomBytes(100_000) }));
  declared.writeUInt32LE(FILE_LIMITS.unpacked + 1, declared.indexOf('PK\x01\x02') + 24);
  await refusal(declared).toThrow('unpacks to more than 64 MB');
});
