import type { LiteElement } from '@mathjax/src/js/adaptors/lite/Element.js';
import type { LiteText } from '@mathjax/src/js/adaptors/lite/Text.js';
import type { FormulaPart } from '../export/drawing/typography';
import { printable } from '../export/wrap';

/** In thousandths of an em: how far ink may stray from its box, and the tallest formula. */
const STRAY = 1000;
const TALLEST = 16_000;
const RULE = 70;

/** Scales and shifts, and the box that cuts off a stretched sign. */
interface Frame {
  sx: number;
  sy: number;
  x: number;
  y: number;
  clip?: { xs: number[]; ys: number[] };
}

/**
 * One of MathJax's SVG elements as a single path. Only coordinates are taken over, so no link, style
 * or markup in a formula can reach a figure. Throws if the formula draws outside its own box.
 */
export function formulaOutline(svg: LiteElement): FormulaPart {
  const [, top, width, height] = numbersIn(svg.attributes.viewBox);
  if (!(width >= 0 && height <= TALLEST)) throw new RangeError('The formula has no usable size.');
  const part: FormulaPart = {
    width,
    space: 0,
    ascent: 0,
    descent: 0,
    outline: '',
    letters: [],
    smallest: 1,
  };

  const point = ({ sx, sy, clip, ...origin }: Frame, ownX: number, ownY: number): number[] => {
    const x = within(origin.x + sx * ownX, clip?.xs);
    const y = within(origin.y + sy * ownY, clip?.ys);
    if (!(x > -STRAY && x < width + STRAY && y > top - STRAY && y < top + height + STRAY)) {
      throw new RangeError('The formula draws outside its box.');
    }
    part.ascent = Math.max(part.ascent, -y);
    part.descent = Math.max(part.descent, y);
    return [Math.round(x), Math.round(y)];
  };
  const trace = (frame: Frame, d: string): void => {
    let [x, y] = [0, 0];
    for (const [, command, list] of d.matchAll(/([A-DF-Za-df-z])([^A-DF-Za-df-z]*)/g)) {
      if (!'MLHVQTCSZ'.includes(command)) throw new RangeError(`No path command ${command}.`);
      const values = numbersIn(list);
      const isLine = command === 'H' || command === 'V';
      const points: number[] = [];
      for (let i = 0; i < values.length; i += isLine ? 1 : 2) {
        if (command !== 'V') x = values[i];
        if (command !== 'H') y = values[isLine ? i : i + 1];
        points.push(...point(frame, x, y));
      }
      part.outline += (isLine ? 'L' : command) + points.join(' ');
    }
  };
  const bar = (frame: Frame, x: number, y: number, across: number, down: number): void =>
    trace(frame, `M${x} ${y}V${y + down}H${x + across}V${y}Z`);

  const visit = ({ kind, attributes, children }: LiteElement, outer: Frame): void => {
    let frame = transformed(outer, attributes.transform);
    const [x, y, across, down, x1, y1, x2, y2] = [
      'x',
      'y',
      'width',
      'height',
      'x1',
      'y1',
      'x2',
      'y2',
    ].map((name) => Number(attributes[name] ?? 0));
    if (kind === 'path') {
      trace(frame, attributes.d);
      if (!frame.clip) part.smallest = Math.min(part.smallest, Math.abs(frame.sy));
    } else if (kind === 'text') {
      const [left, baseline] = point(frame, x, y);
      const size = parseFloat(attributes['font-size']) * Math.abs(frame.sy);
      const text = printable(
        (children as unknown as LiteText[]).map(({ value }) => value).join(''),
      );
      part.letters.push({ x: left, y: baseline, size, text });
      part.smallest = Math.min(part.smallest, size / 1000);
    } else if (kind === 'line' && (x1 === x2 || y1 === y2)) {
      bar(frame, x1 - RULE / 2, y1 - RULE / 2, x2 - x1 + RULE, y2 - y1 + RULE);
    } else if (kind === 'rect' && (attributes.fill === 'none' || 'data-frame' in attributes)) {
      for (const side of [x, x + across]) bar(frame, side - RULE / 3, y, RULE / 1.5, down);
      for (const side of [y, y + down]) bar(frame, x, side - RULE / 3, across, RULE / 1.5);
    } else if (kind === 'rect') {
      bar(frame, x, y, across, down);
    } else if (kind === 'svg') {
      const [left, upper] = numbersIn(attributes.viewBox);
      const xs = [x, x + across].map((it) => frame.x + frame.sx * it);
      const ys = [y, y + down].map((it) => frame.y + frame.sy * it);
      frame = { ...transformed(frame, `translate(${x - left},${y - upper})`), clip: { xs, ys } };
    } else if (kind !== 'g') throw new RangeError(`No shape ${kind}.`);
    if (kind !== 'text') for (const child of children) visit(child as LiteElement, frame);
  };
  for (const child of svg.children) visit(child as LiteElement, { sx: 1, sy: 1, x: 0, y: 0 });
  return part;
}

function transformed(outer: Frame, transform = ''): Frame {
  const frame = { ...outer };
  for (const [, name, list] of transform.matchAll(/(\w+)\(([^)]*)\)/g)) {
    const [first, second] = numbersIn(list);
    if (name === 'translate') {
      frame.x += frame.sx * first;
      frame.y += frame.sy * (second ?? 0);
    } else if (name === 'scale') {
      frame.sx *= first;
      frame.sy *= second ?? first;
    } else throw new RangeError(`No transform ${name}.`);
  }
  return frame;
}

function numbersIn(text = ''): number[] {
  return (text.match(/-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/g) ?? []).map(Number);
}

function within(value: number, ends?: number[]): number {
  return ends ? Math.min(Math.max(...ends), Math.max(Math.min(...ends), value)) : value;
}
