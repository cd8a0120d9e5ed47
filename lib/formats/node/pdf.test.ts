import { execFileSync, spawnSync } from 'node:child_process';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { logOf, named } from '../testing/logs';
import { elementsOf, linesOf, withClass } from '../testing/read-back';
import { exportRun } from '.';

const hasPoppler = spawnSync('pdftotext', ['-v']).status === 0;
const read = (program, input, ...flags) => String(execFileSync(program, flags, { input }));
const LOG = named(
  logOf(['先带山羊过河 → fine', 'So $x^{y^2} = \\frac{\\pi}{2}$ holds.'], () => 0, {
    model: 'practice',
  }),
);

test('a PDF is a page of the column’s width, and carries every font that it uses', async () => {
  const pdf = Buffer.from((await exportRun(LOG, 'pdf', { columns: 1 })).body).toString('latin1');
  expect(Number(/MediaBox \[0 0 ([\d.]+)/.exec(pdf)[1])).toBeCloseTo((8.5 / 2.54) * 72);
  expect(pdf).toContain('NotoSansSC');
  expect(pdf.match(/\/FontFile2/g)).toHaveLength(pdf.match(/\/Subtype \/Type[01]/g).length);
});

test.skipIf(!hasPoppler)('Poppler finds its words, its Chinese and its formula', async () => {
  const text = read('pdftotext', (await exportRun(LOG, 'pdf', { columns: 1 })).body, '-', '-');
  expect(text.replace(/\s+/g, '')).toMatch(/先带山羊过河→fine.*simulator/);
  expect(text).toMatch(/π\/2\s+holds/);
});

test('a formula is drawn as outlines, with no index under 7 pt', async () => {
  const { svg, fit } = JSON.parse(
    (await exportRun(LOG, 'svg', { columns: 1, preview: true })).body,
  );
  const [formula] = withClass(elementsOf(svg), 'formula');
  expect(formula.children.map(({ name }) => name)).toEqual(['title', 'path']);
  expect(svg).not.toContain('frac');
  expect(fit.points).toBe(7.2);
});

test('a formula that makes itself small is measured as it is', async () => {
  const log = named(logOf(['$a {\\tiny b}$']));
  const { fit } = JSON.parse((await exportRun(log, 'svg', { columns: 1, preview: true })).body);
  expect(fit.points).toBeLessThan(7);
});

test.each([
  '$\\frac{1}$',
  '$\\href{javascript:alert(1)}{x}$',
  '$\\def\\a{\\a\\a}\\a$',
  '$\\rule{1em}{900em}$',
  '$x\\kern-90em y$',
  '$\\DeclareMathOperator{\\sin}{cos}$',
  '$\\unknown <script>$',
])('%s stays text', async (source) => {
  const elements = elementsOf((await exportRun(named(logOf([source])), 'svg')).body);
  expect(withClass(elements, 'formula')).toEqual([]);
  expect(linesOf(withClass(elements, 'thought')[1]).join('')).toBe(source);
});

test('a PNG for a column has 600 dots to the inch, and says so', async () => {
  const png = Buffer.from((await exportRun(named(logOf(['a'])), 'png', { columns: 1 })).body);
  expect(PNG.sync.read(png).width).toBe(2008);
  expect(png.readUInt32BE(png.indexOf('pHYs') + 4)).toBe(23622);
});
