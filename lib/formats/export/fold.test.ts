import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventfulLog, logOf, named } from '../testing/logs';
import { elementsOf, linesOf, withClass } from '../testing/read-back';
import { writeExport } from './export-run';
import { figureOf, parentsIn } from './figure';
import { FOLDS } from './figure-options';
import { totalOf } from './fold';
import { selectFrom } from './select';

const write = async (log, format, options) => (await writeExport(log, format, options)).body;

function pruning(log, nodes) {
  log.add({ type: 'prune', marks: [{ nodes, mark: 'pruned', cause: 'cut' }] });
  return named(log);
}

/** 1 is kept, with a line of three under it. 2, 3 and 4 are pruned, and 4 has a child. 5 repeats 6. */
const PARENTS = [0, 0, 0, 0, 0, 0, 4, 1, 8, 9];
const SEARCH = pruning(
  logOf(['kept', 'b', 'c', 'd', 'same', 'same', 'under', 'x', 'y', 'z'], (id) => PARENTS[id - 1]),
  [2, 3, 4],
);

test('folding leaves counts that say what they stand for, in every drawn format', async () => {
  for (const format of ['svg', 'dot', 'mermaid']) {
    const body = await write(SEARCH, format, { fold: ['repeats', 'pruned', 'steps'] });
    expect(body).toMatch(/3 pruned,.*1 beneath/);
    expect(body).toContain('2 alike');
    expect(body).toContain('after 3 steps');
    expect(body).toContain('3 of 11 drawn, 8 folded');
  }
});

test('in any tree the counts add up, and a highlight stays, joined to the top', () => {
  const row = fc.record({
    parent: fc.nat(),
    text: fc.constantFrom('a', 'b', 'c'),
    pruned: fc.boolean(),
    marked: fc.nat(6),
  });
  const rows = fc.array(row, { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(rows, fc.subarray([...FOLDS]), (tree, fold) => {
      const ids = (has) => tree.flatMap((it, i) => (has(it) ? i + 1 : []));
      const grown = logOf(
        tree.map(({ text }) => text),
        (id) => tree[id - 1].parent % id,
      );
      const log = pruning(
        grown,
        ids(({ pruned }) => pruned),
      );
      const highlight = ids(({ marked }) => marked === 0);
      const figure = selectFrom(figureOf(log, false, 'en'), { fold, highlight });
      const drawn = figure.thoughts.map(({ id }) => id);
      const counted = drawn.flatMap((id) => figure.folded.get(id) ?? []).map(totalOf);
      expect(counted.reduce((sum, it) => sum + it, drawn.length)).toBe(tree.length + 1);
      expect(drawn).toEqual(expect.arrayContaining(highlight));
      expect([...parentsIn(figure).keys()].sort()).toEqual(drawn.slice(1).sort());
    }),
    { seed: 16, numRuns: 150 },
  );
});

test('a subtree holds a thought and what is beneath it, in the direction asked for', async () => {
  const svg = elementsOf(await write(SEARCH, 'svg', { subtree: 8, highlight: [9] }));
  expect(withClass(svg, 'thought').map((card) => linesOf(card)[0])).toEqual(['x', 'y', 'z']);
  expect(withClass(svg, 'highlight').map(({ attributes }) => attributes.id)).toEqual(['thought-9']);
  expect(await write(SEARCH, 'dot', { direction: 'down' })).toContain('rankdir="TB"');
  expect(await write(SEARCH, 'mermaid', { subtree: 8, direction: 'right' })).toMatch(
    /^flowchart LR/,
  );
});

test('folding a graph keeps the way to its answer', async () => {
  const svg = elementsOf(await write(eventfulLog(), 'svg', { fold: FOLDS }));
  expect(withClass(svg, 'thought').map((card) => linesOf(card)[0])).toEqual([
    'root',
    'left',
    'both',
  ]);
});

test.each([
  [{ subtree: 11 }, /^subtree: there is no thought #11.*0 to 10/],
  [{ subtree: 8, highlight: '2' }, /^highlight: thought #2 is outside/],
  [{ columns: 3 }, /^columns: /],
  [{ fold: 'pruned,all' }, /^fold.*repeats/],
])('%j is refused, naming the option', async (options, message) => {
  await expect(writeExport(SEARCH, 'svg', options)).rejects.toThrow(message);
});

test('a format that is no figure says which options it left unused', async () => {
  const { notes } = await writeExport(SEARCH, 'csv', { fold: ['pruned'] });
  expect(notes[0].en).toMatch(/not applied: fold/);
});
