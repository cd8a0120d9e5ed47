import { describe, expect, test } from 'vitest';
import { Workspace } from '@/lib/engine';
import { AWKWARD_TEXTS, eventfulLog, logOf, named } from '../testing/logs';
import { drawnByGraphviz, elementsOf, hasGraphviz, linesOf, withClass } from '../testing/read-back';
import { writeExport } from './export-run';
import { fileNameFor } from './file-name';

const write = async (log, format, options) => (await writeExport(log, format, options)).body;
const AWKWARD = named(logOf(AWKWARD_TEXTS), 'a "name" <&> \\N \\');
const LONG = 'A sentence that goes on, with "quotes" and a \\ in it. '.repeat(400).trim();

const READERS = [
  {
    format: 'svg',
    canRead: true,
    read: elementsOf,
    cards: (elements) => withClass(elements, 'thought'),
  },
  {
    format: 'dot',
    canRead: hasGraphviz,
    read: drawnByGraphviz,
    cards(elements) {
      const number = ({ children }) => Number(children[0].text.slice(1));
      return withClass(elements, 'node').sort((a, b) => number(a) - number(b));
    },
  },
];

for (const { format, canRead, read, cards } of READERS) {
  describe.skipIf(!canRead)(`${format}, read back by Graphviz or an XML parser`, () => {
    const drawn = async (log, options) => read(await write(log, format, options));
    const textsOf = (elements) => cards(elements).map((card) => linesOf(card).join(''));

    test('has a node for each thought, with its text unchanged', async () => {
      expect(textsOf(await drawn(AWKWARD))).toEqual(['root', ...AWKWARD_TEXTS]);
    });

    test('wraps 20,000 characters and loses none', async () => {
      const lines = linesOf(cards(await drawn(named(logOf([LONG]))))[1]);
      expect(lines.join('')).toBe(LONG);
      expect(Math.max(...lines.map(({ length }) => length))).toBeLessThan(120);
    });

    test('shows what XML cannot hold as symbols', async () => {
      const log = named(logOf(['a\u0001b\0 \uD800\uFFFF']), '\u0002');
      expect(textsOf(await drawn(log))[1]).toBe('a␁b␀ \uFFFD\uFFFD');
    });

    test('carries scores, pruning, edits, and backtracks and refs apart from the edges', async () => {
      const elements = await drawn(eventfulLog());
      expect(textsOf(elements)[2]).toMatch(/right.*(re-scored from 0.25.*0.90|0.90.*from 0.25)/);
      expect(withClass(elements, 'pruned').map((card) => linesOf(card)[0])).toEqual(['wrong turn']);
      expect(withClass(elements, 'backtrack')).toHaveLength(1);
      expect(withClass(elements, 'ref')).toHaveLength(1);
      expect(withClass(cards(elements), 'winning')).toHaveLength(4);
    });

    test('can hold the winning path alone', async () => {
      const path = cards(await drawn(eventfulLog(), { winningPath: true }));
      expect(path.map((card) => linesOf(card)[0])).toEqual(['root', 'left', 'right', 'both']);
    });
  });
}

describe.each(['svg', 'dot', 'mermaid'])('%s', (format) => {
  test('has a legend of what occurs and nothing else, in either language', async () => {
    const full = await write(eventfulLog(), format);
    const bare = await write(named(logOf(['a', 'b'])), format);
    for (const name of ['Pruned', 'Backtrack', 'Winning path', 'Edited by a person', 'Draws on']) {
      expect(full).toContain(name);
      expect(bare).not.toContain(name);
    }
    expect(full).not.toContain('Illegal');
    expect(await write(eventfulLog(), format, { language: 'zh' })).toContain('获胜路径');
  });

  test.each([
    ['a chain 10,000 deep', (id) => id - 1],
    ['10,000 children of one thought', () => 0],
  ])('takes %s', async (_, parentOf) => {
    const body = await write(named(logOf(Array(10_000).fill('leaf'), parentOf)), format);
    expect(body.match(/leaf/g)).toHaveLength(10_000);
  });
});

test('a line of thoughts with a revision in it still runs down the page', async () => {
  const log = logOf(Array(12).fill('a step'), (id) => id - 1);
  const revision = { id: 13, parents: [12], refs: [2], kind: 'revision', text: 'no' };
  log.add({ type: 'expand', node: 12, thoughts: [revision] });
  const svg = await write(named(log), 'svg');
  const [, width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg).map(Number);
  expect(height).toBeGreaterThan(width);
  expect(withClass(elementsOf(svg), 'ref')).toHaveLength(1);
});

test.each(['svg', 'dot', 'mermaid', 'csv'])(
  '%s says when the practice model or the oracle was used, even before a fork changed it',
  async (format) => {
    const log = logOf(['a'], () => 0, { model: 'practice', evaluator: { kind: 'oracle' } });
    log.add({ type: 'config', spec: logOf([]).tree.spec }, 'user');
    expect(await write(named(log), format)).toMatch(/a simulator[^]*the oracle/);
    expect(await write(eventfulLog(), format)).not.toMatch(/simulator|oracle/);
  },
);

test('Mermaid gets its own ids, and codes for what it would read as syntax', async () => {
  const lines = (await write(AWKWARD, 'mermaid')).split('\n');
  expect(lines.slice(2, 7).map((line) => line.trim())).toEqual([
    'n1("try #quot;oar#quot; #92;"):::open',
    'n2("try #quot;oar#quot; #92;"):::open',
    'n3("#60;b#62;x#60;/b#62; #38;amp; #92;N"):::open',
    'n4("#61;1+1"):::open',
    'n5("end"):::open',
  ]);
  expect(lines[8]).toContain('#96;a#96; #35;1;');
});

test('Mermaid finds no direction, icon, maths or placeholder of its own in a thought or a name', async () => {
  const texts = ['turn direction LR', 'direction\u00A0TB', 'fa:fa-car', 'ﬂ°amp¶ß', '$$a \\neq b$$'];
  const chart = await write(named(logOf(texts), 'my direction RL'), 'mermaid');
  expect(chart).not.toMatch(/direction\s|(:|#58;)fa-|ﬂ°|¶ß|#36;#36;|#92;n/);
  expect(chart).toContain('turn direction#32;LR');
});

test('a chart beyond the limits of Mermaid comes with advice', async () => {
  const notesFor = async (edges) =>
    (await writeExport(named(logOf(Array(edges).fill('a'))), 'mermaid')).notes;
  expect(await notesFor(500)).toEqual([]);
  expect((await notesFor(501))[0].en).toMatch(/501 edges.*maxEdges/);
});

test('CSV has a row for each thought, and no formula', async () => {
  const rows = (await write(AWKWARD, 'csv')).trim().split('\r\n');
  expect(rows).toHaveLength(AWKWARD_TEXTS.length + 2);
  expect(rows[5]).toMatch(/^4,0,'=1\+1,,open,1,/);
});

test('an earlier moment holds only what existed then, and has no winning path yet', async () => {
  const workspace = new Workspace();
  const { id } = await workspace.run({ task: 'game24', input: '4 5 6 10' });
  const then = workspace.log(id, 3);
  const cards = withClass(elementsOf(await write(then, 'svg')), 'thought');
  expect(cards).toHaveLength(workspace.tree(id, 3).thoughts.length);
  await expect(writeExport(then, 'dot', { winningPath: true })).rejects.toThrow('no winning path');
});

test('an unknown format lists the known ones', async () => {
  await expect(writeExport(AWKWARD, 'gif')).rejects.toThrow(/"gif" is unknown.*png, svg.*dot/);
});

test('file names suit Windows', async () => {
  const { fileName } = await writeExport({ ...eventfulLog(), name: 'Why? <09:05>.' }, 'svg');
  expect(fileName).toBe('Why-09-05_dfs_lab-tiny-3b.svg');
  expect(fileNameFor(['CON'], 'csv')).toBe('_CON.csv');
  expect(fileNameFor(['../..', '*'], 'csv')).toBe('thoughtscope.csv');
  expect(Buffer.byteLength(fileNameFor(Array(5).fill('羊'.repeat(99)), 'csv'))).toBeLessThan(255);
});
