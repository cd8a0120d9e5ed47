import { gzipSync } from 'node:zlib';
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { asList } from '@/lib/formats/lists/example-list';
import { jsonLines } from '@/lib/formats/lists/testing/read';
import { workbook } from '@/lib/formats/lists/testing/workbook';
import { parseRows } from '@/lib/formats/text/parse-table';
import { startModelServer } from '@/lib/providers/testing/model-server';
import { MemoryStore } from '@/lib/store/memory-store';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { TASKS } from '@/lib/tasks';
import { batchCsv, createBatch, previewBatch } from './batch-files';
import { openHost } from './host';

/** A question, its answer, and what the model says: right in all but the last. */
const QUIZ = [
  ['Which city, on the Tiber, is a capital?', 'Rome', 'Rome'],
  ['What is three eighths as a decimal?', 0.375, '0.375'],
  ['What is the symbol of sodium?', 'Na', 'Na'],
  ['一斤是多少克？', 500, '500'],
  ['How many metres make a "long" mile?', 1852.5, '1609'],
];
const PAIRS = QUIZ.map(([question, answer]) => [question, answer]);

const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`;
const european = (cell) => (typeof cell === 'number' ? cell.toLocaleString('de') : cell);
const saved = (rows, between, write = (cell) => (/[",]/.test(cell) ? quoted(cell) : cell)) =>
  rows.map((row) => row.map(write).join(between)).join('\r\n');
const under = (...header) => [header, ...PAIRS];
const numbered = (...header) => [header, ...PAIRS.map((pair, i) => [i + 1, ...pair])];
const each = (write, between = '\n') => PAIRS.map((pair) => write(...pair)).join(between);
const records = (make) => PAIRS.map((pair) => make(...pair));
const GBK = {
  题: 'cce2',
  目: 'c4bf',
  答: 'b4f0',
  案: 'b0b8',
  一: 'd2bb',
  斤: 'bdef',
  是: 'cac7',
  多: 'b6e0',
  少: 'c9d9',
  克: 'bfcb',
  '？': 'a3bf',
};
const inGbk = (text) =>
  Buffer.concat([...text].map((it) => (GBK[it] ? Buffer.from(GBK[it], 'hex') : Buffer.from(it))));

const CLEAR = {
  CSV: saved(under('question', 'answer'), ','),
  'CSV, all in quotes, answers first': saved(
    under('Problem', 'Answer').map((it) => it.toReversed()),
    ',',
    quoted,
  ),
  'CSV with a mark and a title': `\uFEFFQuiz 3,,\r\n,,\r\n${saved(numbered('No', 'Question text', 'Correct answer'), ',')}`,
  'CSV typed with no quotes': saved(under('question', 'target'), ',', String),
  'CSV from pandas': saved([['', 'prompt', 'gold'], ...PAIRS.map((pair, i) => [i, ...pair])], ','),
  'CSV in GBK': inGbk(saved(under('题目', '答案'), ',')),
  'semicolons and decimal commas': `sep=;\n${saved(under('question', 'answer'), ';', european)}`,
  'UTF-16 with tabs': Buffer.from(`\uFEFF${saved(under('Question', 'Expected'), '\t')}`, 'utf16le'),
  'columns lined up with spaces': saved(under('Question', 'Answer'), '    ', String),
  Markdown: `# Quiz\n\n| Question | Answer |\n|:--|--:|\n${each((q, a) => `| ${q} | ${a} |`)}`,
  'lines with a label': each((q, a) => `${q} Answer: ${a}`),
  'labels in bold': each((q, a) => `**Question:** ${q}\n**Answer:** ${a}`, '\n\n'),
  'Q and A': each((q, a) => `Q: ${q}\nA: ${a}`),
  'blocks with explanations': each(
    (q, a) => `${q}\nAnswer: ${a}\nIt is ${a} by definition.`,
    '\n\n',
  ),
  JSON: JSON.stringify(
    { name: 'quiz', data: records((input, target) => ({ input, target })) },
    null,
    2,
  ),
  'JSON rows': JSON.stringify(under('question', 'answer')),
  'JSON by column': JSON.stringify({
    question: { ...records((q) => q) },
    answer: { ...records((_, a) => a) },
  }),
  'JSON by question': JSON.stringify(Object.fromEntries(PAIRS)),
  'nested JSON Lines': jsonLines(
    ...records((question, answer) => ({ input: { question }, meta: { answer } })),
  ),
  'chats, packed': gzipSync(
    jsonLines(...records((content, ideal) => ({ input: [{ role: 'user', content }], ideal }))),
  ),
  'a workbook with a line of CSV in each cell': workbook({
    Quiz: under('question', 'answer').map((row) => [saved([row], ';')]),
  }),
  'a workbook': workbook({
    About: [['By Ann']],
    Quiz: [['Quiz 3'], [], ...numbered('#', 'Question', 'Answer')],
  }),
};
const UNCLEAR = {
  'CSV with no header': saved(PAIRS, ','),
  'CSV with no header and no quotes': saved(PAIRS, ',', String),
  'numbered semicolons with no header': saved(numbered().slice(1), ';', european),
  'cells pasted from a sheet': saved(PAIRS, '\t', String),
  'CSV with other names': saved(numbered('Nr', 'Item', 'Key'), ','),
  'CSV with another name for the answer': saved(under('Question', 'Key'), ','),
  'lines that end in the answer': each((q, a) => `${q} ${a}`),
  'lines that take turns': each((q, a) => `${q}\n${a}`),
  'lines with a dash': each((q, a) => `${q} - ${a}`),
  'lines with a bar': each((q, a) => `${q} | ${a}`),
  'JSON pairs': jsonLines(...PAIRS),
  'JSON with other names': JSON.stringify(records((front, back) => ({ front, back }))),
  'a workbook with no header': workbook({ Quiz: PAIRS }),
};

const server = await startModelServer({
  reply: (prompt) => `Answer: ${QUIZ.find(([question]) => prompt.includes(question))?.[2] ?? 1}`,
});
afterAll(() => server.close());
const spec = { task: 'question', strategy: 'direct', model: 'openai/tiny' };
let host;
beforeEach(() => {
  const env = { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: 'none' };
  host = openHost({ store: new MemoryStore(), cwd: temporaryFolder(), env });
  onTestFinished(() => host.close());
});

function call(handler, body) {
  const headers = { 'content-type': 'application/json' };
  const request = new Request('http://localhost/', {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  });
  return handler({ host, request });
}
const asFile = (content) => ({ name: 'quiz', base64: Buffer.from(content).toString('base64') });

/** Runs a batch, and gives its results with all that the model's server was sent. */
async function ran(body) {
  server.requests.length = 0;
  const { id } = await (await call(createBatch, { spec, ...body })).json();
  await host.batches.settled(id);
  return {
    id,
    ...host.batches.results(id),
    sent: server.requests.map((it) => JSON.stringify(it.messages)).sort(),
  };
}

describe('a list of questions with answers', () => {
  let bare;
  async function expectRightReading(body) {
    bare ??= (await ran({ inputs: QUIZ.map(([question]) => question) })).sent;
    const { results, sent } = await ran(body);
    expect(sent).toEqual(bare);
    expect(results.map(({ problem }) => problem)).toEqual(QUIZ.map(([question]) => question));
    expect(results.map(({ check }) => check?.verdict)).toEqual([
      'same',
      'same',
      'same',
      'same',
      'different',
    ]);
  }

  test.each(Object.keys(CLEAR))(
    'saved as %s sends the bare questions, and marks the right replies',
    (way) => expectRightReading({ file: asFile(CLEAR[way]) }),
  );

  test.each(Object.keys(UNCLEAR))(
    'saved as %s costs nothing until the likeliest reading is confirmed',
    async (way) => {
      const file = asFile(UNCLEAR[way]);
      const { doubts } = await call(previewBatch, { spec, file });
      const { options } = doubts[0].replies[0];
      await expect(ran({ file })).rejects.toThrow(JSON.stringify(options).slice(1, -1));
      expect([server.requests, host.batches.list()]).toEqual([[], []]);
      await expectRightReading({ file, ...options });
    },
  );
});

const SHEET = 'ID,Question,Answer,Topic\nq7,What is the symbol of sodium?,K,=salts\nq8,,4,none';

test('a preview shows what is sent beside what is checked, and stores nothing', async () => {
  expect(await call(previewBatch, { spec, text: SHEET })).toMatchObject({
    columns: [
      { role: 'id' },
      { role: 'problem' },
      { role: 'expected' },
      { name: 'Topic', role: null },
    ],
    rows: [
      { sent: 'What is the symbol of sodium?', expected: 'K' },
      { line: 3, error: {} },
    ],
    ...{ runs: 1, unreadable: 1, doubts: [] },
  });
  expect(host.workspace.list()).toEqual([]);
});

test('the results keep the sheet’s own columns, and show a question as its text', async () => {
  const { id, results } = await ran({ text: SHEET });
  expect(results).toMatchObject([
    { id: 'q7', cells: { Topic: '=salts' } },
    { id: 'q8', line: 3 },
  ]);
  expect(host.workspace.get(results[0].run).label).toBe('q7');
  const [header, ...rows] = parseRows(batchCsv(host, id).slice(1).replaceAll('\r', ''), ',').map(
    (it) => it.cells,
  );
  expect(header.slice(0, 11).join()).toBe(
    'input,outcome,answer,calls,input_tokens,output_tokens,cost,model,simulated,run,note',
  );
  expect(
    rows.map((row) => Object.fromEntries(row.map((cell, i) => [header[i], cell]))),
  ).toMatchObject([
    {
      input: 'What is the symbol of sodium?',
      answer: 'Na',
      verdict: 'wrong',
      expected: 'K',
      ID: 'q7',
      sheet_Answer: 'K',
    },
    { note: expect.stringContaining('Line 3'), ID: 'q8', Topic: 'none' },
  ]);
});

test.each(
  TASKS.map((task) => [
    task.id,
    task.examples.filter(({ language }) => language !== 'zh').slice(0, 4),
  ]),
)(
  'the example list of %s gives each example a run that reaches the model',
  async (task, examples) => {
    const text = asList(examples.map(({ input }) => input));
    const { results } = await ran({
      spec: { task, model: 'openai/tiny', budget: { calls: 1 } },
      text,
    });
    expect(results.map(({ run }) => host.workspace.get(run).usage.calls)).toEqual(
      examples.map(() => 1),
    );
  },
);
