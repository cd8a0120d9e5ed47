import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { writeExport as exportInBrowser } from '..';
import { logOf, named } from '../testing/logs';
import { elementsOf, withClass } from '../testing/read-back';
import { exportRun } from '.';

const translation = ({ attributes }) => attributes.transform.match(/-?[\d.]+/g).map(Number);

/** The picture, and where the SVG of the same run says that its cards and edges are. */
async function picture(log) {
  const png = PNG.sync.read(Buffer.from((await exportRun(log, 'png')).body));
  const elements = elementsOf((await exportRun(log, 'svg')).body);
  const scale = png.width / elements[0].attributes.width;
  const cards = withClass(elements, 'thought');
  const [left, top] = translation(elements.find(({ children }) => children.includes(cards[0])));
  const ink = (x, y, width, height) => {
    const dots = [];
    for (let row = 0; row < height * scale; row++) {
      for (let column = 0; column < width * scale; column++) {
        const at = Math.round((top + y) * scale + row) * png.width;
        dots.push(png.data[4 * (at + Math.round((left + x) * scale + column))] < 200 ? '#' : ' ');
      }
    }
    return dots.join('');
  };
  return { png, ink, corners: cards.map(translation) };
}

test('all 31 thoughts of a tree and their 30 edges are in the pixels', async () => {
  const texts = Array.from({ length: 30 }, (_, i) => `thought ${i + 1}`);
  const { ink, corners } = await picture(named(logOf(texts, (id) => (id - 1) >> 1)));
  const labels = corners.map(([x, y]) => ink(x + 5, y + 5, 75, 16));
  expect(new Set(labels.filter((label) => label.includes('#'))).size).toBe(31);
  const edges = corners.slice(1).filter(([x, y]) => ink(x - 8, y + 11, 4, 4).includes('#'));
  expect(edges).toHaveLength(30);
});

test('Chinese, signs and emoji are each drawn as themselves, not as the box for a missing glyph', async () => {
  const characters = [...'\u{10FFFD}山羊狼×÷−→✓≈🐐', '👍🏽'];
  // The tail needs three fonts, and has pairs that some of them would join into one glyph.
  const texts = characters.map((character) => `${character}    过河 -> fine 🐺`);
  const { ink, corners } = await picture(named(logOf(texts)));
  const glyphs = corners.slice(1).map(([x, y]) => ink(x + 8, y + 5, 13, 16));
  expect(glyphs.every((glyph) => glyph.includes('#'))).toBe(true);
  expect(new Set(glyphs).size).toBe(characters.length);
});

test('a script that the fonts lack comes with advice', async () => {
  expect((await exportRun(named(logOf(['한국어'])), 'png')).notes[0].en).toContain('SVG');
  expect((await exportRun(named(logOf(['中文 éα'])), 'png')).notes).toEqual([]);
});

test('a large tree is scaled to fit, and a larger one is refused with advice', async () => {
  const leaves = (count) => named(logOf(Array(count).fill('leaf')));
  const rasterise = async (svg) => elementsOf(svg)[0].attributes;
  const { body, notes } = await exportRun(leaves(1200), 'png', { rasterise });
  expect(body.height).toBe('32000');
  expect(notes[0].en).toContain('scaled down');
  await expect(exportRun(leaves(5000), 'png')).rejects.toThrow(/5001 thoughts.*Export SVG or DOT/);
});

test('without a renderer a PNG is refused', async () => {
  await expect(exportInBrowser(named(logOf([])), 'png')).rejects.toThrow('Export SVG');
});
