import type { Box } from '@/lib/layout';

/** Between columns, where the line wraps and where an approach reaches back. */
export const GUTTER = 28;
export const ROW_GAP = 8;
/** How far a check stands in from the line that it hangs from. */
export const INDENT = 22;
/** The bar of controls lies in the bottom one. */
export const MARGIN = { top: 13, bottom: 48, right: 12 };

const LINE = 16;
/** A card's heading, padding and bar of moves. */
const FRAME = 24;
const WIDTHS = { least: 160, ample: 220, most: 380 };
const LINES = { least: 2, most: 4 };
const ZOOMS = { least: 0.8, readable: 0.92, most: 1.1 };
/** A card's width over its height. */
const SHAPE = 4.2;
const CARDS = { least: 12, most: 24 };

export interface Size {
  width: number;
  height: number;
}

/** A long chain runs down one column after another, so a card's place depends on its number alone. */
export interface CardGrid {
  rows: number;
  width: number;
  height: number;
  lines: number;
  zoom: number;
}

const clamp = (value: number, { least, most }: { least: number; most: number }): number =>
  Math.max(least, Math.min(most, value));

function roomIn({ width, height }: Size): Size {
  return { width: width - MARGIN.right, height: height - MARGIN.top - MARGIN.bottom + ROW_GAP };
}

const SMALLEST = { width: WIDTHS.least + GUTTER, height: FRAME + LINES.least * LINE + ROW_GAP };

/** How many cards an overview may have in a view of this size. */
export function capacityOf(size: Size): number {
  const room = roomIn(size);
  const rows = Math.floor(room.height / ZOOMS.readable / SMALLEST.height);
  const withCards = (width: number): number =>
    rows * Math.floor(room.width / ZOOMS.readable / (width + GUTTER));
  // Fewer cards that are wide say more than many that hold a few words each.
  const ample = withCards(WIDTHS.ample);
  return clamp(ample >= CARDS.least ? ample : withCards(WIDTHS.least), CARDS);
}

/** Of the arrangements in which this many cards can be read, the one that gives them the best shape. */
export function gridFor(count: number, size: Size): CardGrid {
  const room = roomIn(size);
  const cellWith = (columns: number): Size => ({
    width: room.width / columns,
    height: room.height / Math.ceil(count / columns),
  });
  const zoomWith = (columns: number): number => {
    const { width, height } = cellWith(columns);
    return Math.min(width / SMALLEST.width, height / SMALLEST.height);
  };
  const legibility = (columns: number): number => Math.min(ZOOMS.readable, zoomWith(columns));
  const distortion = (columns: number): number => {
    const { width, height } = cellWith(columns);
    return Math.abs(Math.log(width / height / SHAPE));
  };
  const [columns] = [1, 2, 3, 4, 5, 6, 7, 8].sort(
    (a, b) => legibility(b) - legibility(a) || distortion(a) - distortion(b),
  );
  const zoom = clamp(zoomWith(columns), ZOOMS);
  const tall = room.height / zoom;
  const spare = tall / Math.ceil(count / columns) - ROW_GAP - FRAME;
  const lines = clamp(Math.floor(spare / LINE), LINES);
  const height = FRAME + lines * LINE;
  return {
    rows: Math.max(1, Math.floor(tall / (height + ROW_GAP) + 0.01)),
    width: clamp(Math.floor(room.width / zoom / columns) - GUTTER, WIDTHS),
    height,
    lines,
    zoom,
  };
}

export function columnOf({ rows }: CardGrid, place: number): number {
  return Math.floor(place / rows);
}

export function boxAt(grid: CardGrid, place: number, aside = false): Box {
  const indent = aside ? INDENT : 0;
  return {
    x: GUTTER + columnOf(grid, place) * (grid.width + GUTTER) + indent,
    y: (place % grid.rows) * (grid.height + ROW_GAP),
    width: grid.width - indent,
    height: grid.height,
  };
}

export function boundsOf(grid: CardGrid, count: number): Size {
  return {
    width: Math.ceil(count / grid.rows) * (grid.width + GUTTER),
    height: Math.min(count, grid.rows) * (grid.height + ROW_GAP) - ROW_GAP,
  };
}
