import { COLOURS } from '../looks';
import { POINTS_PER_CM } from '../paper';
import { printable } from '../wrap';
import { TEXT_SIZE } from './content';
import type { Drawing } from './drawing';
import { rounded, type Paint, type Shape } from './shapes';

const FONTS =
  "Inter, 'Helvetica Neue', Arial, 'Noto Sans SC', 'PingFang SC', 'Microsoft YaHei', sans-serif";

type Attributes = Record<string, string | number | false | undefined>;

/** With `pixels` to a unit it has a size in pixels, and otherwise a figure for paper has one in cm. */
export function toSvg(drawing: Drawing, how: { pixels?: number; fontFaces?: string } = {}): string {
  const { width, height, shapes, scale, onPaper, title } = drawing;
  const { pixels, fontFaces } = how;
  const length = (units: number): string | number =>
    onPaper && !pixels
      ? `${rounded((units * scale) / POINTS_PER_CM)}cm`
      : Math.round(units * (pixels ?? 1));
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    width: length(width),
    height: length(height),
    viewBox: `0 0 ${rounded(width)} ${height}`,
    'font-family': FONTS,
    'font-size': TEXT_SIZE,
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  };
  const parts = [
    element('title', {}, escapeXml(printable(title))),
    ...(fontFaces ? [element('style', {}, fontFaces)] : []),
    element('rect', { width: '100%', height: '100%', fill: COLOURS.paper }),
    ...shapes.map(markupOf),
  ];
  const svg = element('svg', attributes, `\n${parts.join('\n')}\n`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${svg}\n`;
}

function markupOf(shape: Shape): string {
  if (shape.kind === 'path') return element('path', { d: shape.d, ...paintOf(shape) });
  const { x, y } = shape;
  if (shape.kind === 'rect') {
    const { width, height, radius } = shape;
    return element('rect', { x, y, width, height, rx: radius, ...paintOf(shape) });
  }
  if (shape.kind === 'text') {
    const { size, bold, fill, text } = shape;
    // Each line has its own size, which no style of a page around the figure can then change.
    const font = { 'font-size': size, 'font-weight': bold && 600 };
    // Chromium reads this only on the text itself, and would drop the space after a formula.
    const space = /^\s|\s\s|\t/.test(text) && 'preserve';
    return element('text', { x, y, fill, ...font, 'xml:space': space }, escapeXml(text));
  }
  const { id, scale, reads, shapes } = shape;
  const transform = `translate(${rounded(x)} ${rounded(y)})${scale ? ` scale(${scale})` : ''}`;
  const title = reads?.text ? element('title', {}, escapeXml(reads.text)) : '';
  const inside = title + shapes.map(markupOf).join('');
  return element('g', { id, class: shape.class, transform }, inside) + (id ? '\n' : '');
}

function paintOf({ fill = 'none', stroke, thickness, dashes, class: name }: Paint): Attributes {
  return { class: name, fill, stroke, 'stroke-width': thickness, 'stroke-dasharray': dashes };
}

export function escapeXml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** An element. Its content is markup, and its attributes never hold anyone's text. */
function element(name: string, attributes: Attributes, content?: string): string {
  const parts = [name];
  for (const key in attributes) {
    const value = attributes[key];
    if (value === false || value === undefined) continue;
    parts.push(`${key}="${typeof value === 'number' ? rounded(value) : value}"`);
  }
  const tag = parts.join(' ');
  return content === undefined ? `<${tag}/>` : `<${tag}>${content}</${name}>`;
}
