import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logOf, named } from '../testing/logs';
import { elementsOf, withClass } from '../testing/read-back';
import { writeExport } from './export-run';

const preview = async (log, options, format = 'svg') =>
  JSON.parse((await writeExport(log, format, { ...options, preview: true })).body);

function bush(size, spec) {
  const texts = Array.from(
    { length: size },
    (_, i) => `step ${i} of a search that goes on a while`,
  );
  const log = logOf(texts, (id) => (id <= 5 ? 0 : 1 + (id % 5)), spec);
  const nodes = texts.map((_, i) => i + 1).slice(8);
  log.add({ type: 'prune', marks: [{ nodes, mark: 'pruned', cause: 'cut' }] });
  return named(log);
}

test('a figure that is too tall says so, and each of its remedies fits', async () => {
  const log = bush(80);
  const { fit, remedies } = await preview(log, { columns: 1, highlight: [40] });
  expect(fit).toMatchObject({ fits: false, width: expect.closeTo(8.5) });
  expect(remedies[0].options).toEqual({ columns: 1, highlight: [40], fold: ['pruned'] });
  for (const { options } of remedies) {
    const mended = await preview(log, options);
    expect(mended.fit.points).toBeGreaterThanOrEqual(7);
    expect(mended.svg).toContain('id="thought-40"');
  }
  const { notes } = await writeExport(log, 'svg', { columns: 1 });
  expect(notes[0].en).toContain('under 7 pt');
  expect(notes[1].en).toMatch(/^Fold pruned siblings.*--columns 1 --fold pruned$/);
});

test('the size that is reported is that of the file, also when a deep tree is squeezed in', async () => {
  const chain = named(logOf(Array(9).fill('another step'), (id) => id - 1));
  const { svg, fit, remedies } = await preview(chain, { columns: 1, direction: 'right' });
  const { width, viewBox, 'font-size': size } = elementsOf(svg)[0].attributes;
  expect(width).toBe('8.5cm');
  const points = (size / viewBox.split(' ')[2]) * (8.5 / 2.54) * 72;
  expect(points).toBeLessThan(7);
  expect(fit.points).toBe(Math.floor(points * 10) / 10);
  expect(remedies[0].options).toEqual({ columns: 1 });
});

test('a brief caption still names the practice model', async () => {
  const { svg } = await preview(bush(9, { model: 'practice' }), { columns: 2, caption: 'brief' });
  expect(svg).toContain('simulator');
  expect(svg).not.toContain('strategy dfs');
});

test('a figure over the limit is refused by its count, and is offered a fold', async () => {
  const log = bush(5000);
  await expect(writeExport(log, 'svg', { columns: 1 })).rejects.toThrow(
    /5001 thoughts.*at most 5,000/,
  );
  const { svg, refusal, remedies } = await preview(log, { columns: 1 }, 'pdf');
  expect([svg, refusal.en]).toEqual([undefined, expect.stringContaining('at most 5,000')]);
  expect(remedies[0].options.fold).toEqual(['pruned']);
});

test('in any layout, no card overlaps another or leaves the page', async () => {
  const text = fc.constantFrom(
    'a',
    '4 + 5 = 9 (left: 6 9 10)',
    '很长的一句话，'.repeat(9),
    'x'.repeat(90),
    '',
  );
  const rows = fc.array(fc.tuple(fc.nat(), text), { minLength: 1, maxLength: 14 });
  const options = fc.record({
    columns: fc.constantFrom(1, 2, undefined),
    direction: fc.constantFrom('down', 'right', undefined),
  });
  const corner = ({ attributes }) => attributes.transform.match(/-?[\d.]+/g).map(Number);
  await fc.assert(
    fc.asyncProperty(rows, options, async (tree, wanted) => {
      const log = logOf(
        tree.map(([, it]) => it),
        (id) => tree[id - 1][0] % id,
      );
      const elements = elementsOf((await writeExport(named(log), 'svg', wanted)).body);
      const cards = withClass(elements, 'thought');
      const [left] = corner(elements.find(({ children }) => children.includes(cards[0])));
      const boxes = cards.map((card) => {
        const [[x, y], { width, height }] = [corner(card), card.children[0].attributes];
        return { x, y, right: x + Number(width), bottom: y + Number(height) };
      });
      const overlaps = (a, b) => a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;
      expect(boxes.filter((a) => boxes.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
      const page = Number(elements[0].attributes.viewBox.split(' ')[2]);
      expect(boxes.filter(({ x, right }) => left + x < 0 || left + right > page)).toEqual([]);
    }),
    { seed: 16, numRuns: 60 },
  );
});
