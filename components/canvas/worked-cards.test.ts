import { expect, test } from 'vitest';
import { verdictsOn } from '@/lib/client/verdicts';
import { splitFormulas } from '@/lib/core/markup';
import { open } from '@/lib/formats/testing/files';
import { fullHeight } from './card-size';
import { cardTextOf } from './card-text';
import { findThoughts } from './find';

const r = String.raw;
const chain = (...steps: string[]) => open([{ problem: 'Halve 1.', steps, label: 1 }]).tree;

test('a card says how its samples end where they branch, and each answer where it is given', () => {
  const completions = ['A\n\nB\n\nAnswer: 4', 'A\n\nAnswer: 5', 'C\n\nD\n\nAnswer: 4'];
  const { tree } = open([{ problem: '2 + 2?', expected: '4', completions }]);
  const said = tree.thoughts.map((thought) =>
    [thought.text, ...verdictsOn(tree, thought).map(({ words }) => words.en)].join(' | '),
  );
  expect(said).toEqual([
    '2 + 2? | 2 of 3 samples end right',
    'A | 1 of 2 samples end right',
    'B | Sample 1 ends right',
    'Answer: 4 | Sample 1 · Right answer:',
    'Answer: 5 | Sample 2 · Wrong answer:',
    'C | Sample 3 ends right',
    'D',
    'Answer: 4 | Sample 3 · Right answer:',
  ]);
});

test('a labelled chain shows its labels, and none after its first wrong step', () => {
  const tree = chain('a', 'b', 'c', 'd');
  const marks = [1, 2, 3].map((id) => verdictsOn(tree, tree.thoughts[id]).map(({ good }) => good));
  expect(marks).toEqual([[true], [false], []]);
});

test('a long text is cut between its formulas', () => {
  for (let lead = 0; lead < 20; lead++) {
    const tree = chain('a'.repeat(lead) + r` $\frac{1}{2} + x$`.repeat(100), 'b');
    const { source = '' } = cardTextOf(tree, tree.thoughts[1]);
    expect(source).toMatch(/…$/);
    const between = splitFormulas(source).filter(({ kind }) => kind === 'text');
    expect(between.map((piece) => piece.source).join('')).not.toMatch(/[$\\]/);
  }
});

test('a card has room for each line, and for the rows of a matrix', () => {
  const tree = chain(
    '$x$',
    '$x$',
    '$x$',
    '$x$\n$y$',
    r`$\begin{pmatrix} 1 \\ 2 \\ 3 \end{pmatrix}$`,
    'end',
  );
  const [one, two, matrix] = [3, 4, 5].map((id) => fullHeight(tree, tree.thoughts[id], 360, 0));
  expect(two - one).toBe(18);
  expect(matrix - one).toBeGreaterThanOrEqual(36);
});

test('tool calls, JSON and programs are not rendered', () => {
  const tree = chain('$x$', '{"a": "$x$"}', 'def f(x):\n    return "$x$"');
  const isRendered = (thought = tree.thoughts[1]) => cardTextOf(tree, thought).source !== undefined;
  expect(tree.thoughts.slice(1).map(isRendered)).toEqual([true, false, false]);
  expect(isRendered({ ...tree.thoughts[1], kind: 'observation' })).toBe(false);
});

test('a formula is found by its source and by how it reads', () => {
  const tree = chain(r`So $\frac{\pi}{2}$.`, 'b');
  expect([r`\frac{\pi}`, 'π/2'].map((query) => findThoughts(tree, query))).toEqual([[1], [1]]);
});
