import type { Thought } from '@/lib/core';
import { boxOf, isPlaced, type Layout } from './layout';

/** A `child` has one parent, a `merge` has several, and a `ref` is drawn on without descent. */
export interface Edge {
  from: number;
  to: number;
  kind: 'child' | 'merge' | 'ref';
}

const CORNER = 10;

/** The edges that end at a thought, from those of its parents and refs that are drawn. */
export function edgesInto(layout: Layout, { id, parents, refs = [] }: Thought): Edge[] {
  if (!isPlaced(layout, id)) return [];
  const kind = parents.length > 1 ? 'merge' : 'child';
  const edges = [
    ...parents.map((from): Edge => ({ from, to: id, kind })),
    ...refs.map((from): Edge => ({ from, to: id, kind: 'ref' })),
  ];
  return edges.filter(({ from }) => isPlaced(layout, from));
}

/** SVG path data. An edge keeps its commands as cards move, so that a browser can animate it. */
export function edgePath(layout: Layout, { from, to, kind }: Edge): string {
  const [source, target] = [boxOf(layout, from), boxOf(layout, to)];
  const [x1, y1] = [source.x + source.width, layout.middle[from]];
  const [x2, y2] = [target.x, layout.middle[to]];
  const turn = x2 - layout.columnGap / 2;
  const lane = kind === 'ref' ? undefined : layout.lanes.get(to);
  if (lane !== undefined && source.x === target.x) {
    return path`M${x2 + source.width / 2} ${source.y + source.height}V${target.y}`;
  }
  if (lane !== undefined) return rowBreak([x1, y1], [x2, y2], lane, layout.columnGap / 2);
  if (source.x >= target.x) return returningPath(layout, from, to);
  // Straight along a chain it would lie hidden beneath the cards between.
  if (kind === 'ref' && Math.abs(y2 - y1) < source.height / 2)
    return arch(layout, from, to, 0.75, 0.2);
  if (kind !== 'child') {
    // It keeps to its own row until the last gap, so that it crosses no card of another chain.
    const bend = x2 - layout.columnGap;
    return path`M${x1} ${y1}L${bend} ${y1}C${turn} ${y1} ${turn} ${y2} ${x2} ${y2}`;
  }
  const radius = Math.min(CORNER, Math.abs(y2 - y1) / 2);
  const down = Math.sign(y2 - y1) * radius;
  return (
    path`M${x1} ${y1}L${turn - radius} ${y1}Q${turn} ${y1} ${turn} ${y1 + down}` +
    path`L${turn} ${y2 - down}Q${turn} ${y2} ${turn + radius} ${y2}L${x2} ${y2}`
  );
}

type Point = [x: number, y: number];

/** From the end of one row, back along the lane beneath it, to the start of the next. */
function rowBreak([x1, y1]: Point, [x2, y2]: Point, lane: number, reach: number): string {
  const [right, left, r] = [x1 + reach, x2 - reach, CORNER];
  return (
    path`M${x1} ${y1}H${right - r}q${r} 0 ${r} ${r}V${lane - r}q0 ${r} ${-r} ${r}` +
    path`H${left + r}q${-r} 0 ${-r} ${r}V${y2 - r}q0 ${r} ${r} ${r}H${x2}`
  );
}

/** A ref to a thought that is no further right arrives at that thought's right side. */
function returningPath(layout: Layout, from: number, to: number): string {
  const [source, target] = [boxOf(layout, from), boxOf(layout, to)];
  const down = layout.middle[to] >= layout.middle[from] ? 1 : -1;
  const [x2, y2] = [target.x + target.width, layout.middle[to] - (down * target.height) / 4];
  const reach = layout.columnGap * 0.7;
  const y1 = layout.middle[from] + (down * source.height) / 4;
  const sameColumn = source.x === target.x;
  const x1 = sameColumn ? x2 : source.x;
  const out = sameColumn ? x1 + reach : x1 - reach;
  return path`M${x1} ${y1}C${out} ${y1} ${x2 + reach} ${y2} ${x2} ${y2}`;
}

/** An arc from the top of the thought that was left to the top of the one returned to. */
export function backtrackPath(layout: Layout, from: number, to: number): string {
  return arch(layout, from, to, 0.2, 0.75);
}

/** From top to top. `leaves` and `lands` are shares of a card's width. */
function arch(layout: Layout, from: number, to: number, leaves: number, lands: number): string {
  const [source, target] = [boxOf(layout, from), boxOf(layout, to)];
  const [x1, x2] = [source.x + source.width * leaves, target.x + target.width * lands];
  const top = Math.min(source.y, target.y) - BACKTRACK_RISE;
  return path`M${x1} ${source.y}C${x1} ${top} ${x2} ${top} ${x2} ${target.y - 2}`;
}

/** How far the arc of a backtrack or a ref may rise above the drawing's bounds. */
export const BACKTRACK_RISE = 44;

function path(commands: TemplateStringsArray, ...numbers: number[]): string {
  return String.raw(commands, ...numbers.map((number) => Math.round(number * 10) / 10));
}
