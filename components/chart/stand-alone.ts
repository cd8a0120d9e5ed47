import { labelWidth } from './frame';

const SVG = 'http://www.w3.org/2000/svg';
const MARGIN = 20;
const TITLE_ROW = 30;
const NOTE_ROW = 17;

/** A chart as a file of its own, with its title and note, and the page's colours written out. */
export function standAlone(chart: SVGSVGElement, title: string, note = ''): Blob {
  const { width, height } = chart.viewBox.baseVal;
  const notes = wrapped(note, width);
  const whole = {
    width: Math.max(width, labelWidth(title) * 1.3) + 2 * MARGIN,
    height: height + TITLE_ROW + notes.length * NOTE_ROW + 2 * MARGIN,
  };
  const drawing = element('g', { transform: `translate(0 ${TITLE_ROW})` });
  drawing.append(...Array.from(chart.children, (child) => child.cloneNode(true)));
  const file = element('svg', {
    ...whole,
    viewBox: `${-MARGIN} ${-MARGIN} ${whole.width} ${whole.height}`,
    'font-family': 'Inter, system-ui, sans-serif',
    'font-size': chart.getAttribute('font-size') ?? '',
  });
  file.append(
    element('rect', { x: -MARGIN, y: -MARGIN, ...whole, fill: 'var(--surface)' }),
    element('text', { y: 14, 'font-size': 15, 'font-weight': 600, fill: 'var(--ink)' }, title),
    drawing,
    ...notes.map((line, row) => {
      const y = TITLE_ROW + height + (row + 1) * NOTE_ROW;
      return element('text', { y, 'font-size': 11, fill: 'var(--muted)' }, line);
    }),
  );

  const style = getComputedStyle(chart);
  for (const part of file.querySelectorAll('*')) {
    for (const name of ['class', 'tabindex', 'role']) part.removeAttribute(name);
    for (const name of ['fill', 'stroke']) {
      const paint = part.getAttribute(name);
      if (paint === 'transparent') part.setAttribute(name, 'none');
      else if (paint?.startsWith('var(')) {
        part.setAttribute(name, style.getPropertyValue(paint.slice(4, -1)).trim());
      }
    }
  }
  return new Blob([new XMLSerializer().serializeToString(file)], { type: 'image/svg+xml' });
}

function element(tag: string, attributes: Record<string, string | number>, text = ''): Element {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const { segment } of new Intl.Segmenter('zh', { granularity: 'word' }).segment(text)) {
    const longer = (lines.at(-1) ?? '') + segment;
    if (lines.length > 0 && labelWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(segment);
  }
  return lines;
}
