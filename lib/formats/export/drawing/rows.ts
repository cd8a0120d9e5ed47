import type { Box } from '@/lib/layout';
import { narrowest, setCard, unbroken, type Card } from './card';
import { TEXT_SIZE, type Content, type DrawingContext } from './content';
import { bowRoom, levelLines } from './level-lines';
import { largest, shareOut, sum, type Jump, type Placement } from './placement';

const GAP = { least: 4, most: 16 };
const ROW_GAP = { least: 18, most: 40 };
/** Where no width is given. */
const MEASURE = 14 * TEXT_SIZE;

/** Top down, a level to a row. A count stands at the foot of its parent, and takes no place in a row. */
export function placeInRows(
  sheet: DrawingContext,
  all: Content[],
  jumps: Jump[],
  given?: number,
): Placement {
  const contents = all.filter(({ thought }) => thought);
  for (const { thought, parents, words } of all) {
    if (!thought) contents[parents[0]] = { ...contents[parents[0]], foot: words };
  }
  const { rows, level, anchor } = rowsOf(contents);
  const cards: Card[] = [];
  for (const row of rows) {
    const room = given === undefined ? MEASURE * row.length : given - GAP.least * (row.length - 1);
    const easy = sum(row.map((index) => unbroken(sheet, contents[index]))) <= room;
    const wants = row.map((index) => ({
      least: (easy ? unbroken : narrowest)(sheet, contents[index]),
      most: setCard(sheet, contents[index], Infinity).width,
    }));
    shareOut(room, wants).forEach((allowed, i) => {
      cards[row[i]] = setCard(sheet, contents[row[i]], allowed, true);
    });
  }
  const filled = (row: number[]): number => sum(row.map((index) => cards[index].width));
  const width = largest([
    given ?? 0,
    ...rows.map((row) => filled(row) + GAP.least * (row.length - 1)),
  ]);

  const boxes: Box[] = [];
  const ends: number[] = [];
  const centre = (index: number): number => boxes[index].x + boxes[index].width / 2;
  for (const row of rows) {
    const even = largest(row.map((index) => cards[index].width));
    const isEven = (even + GAP.least) * row.length - GAP.least <= width;
    const widths = row.map((index) => (isEven ? even : cards[index].width));
    const gap = Math.min(GAP.most, (width - sum(widths)) / Math.max(1, row.length - 1));
    const wanted = row.map((index) => {
      const { parents } = contents[index];
      return parents.length === 0 ? width / 2 : sum(parents.map(centre)) / parents.length;
    });
    const lefts = spread(wanted, widths, gap, width);
    const travel = largest(lefts.map((left, i) => Math.abs(left + widths[i] / 2 - wanted[i])));
    const drop = Math.min(ROW_GAP.most, ROW_GAP.least + travel / 10);
    const y = ends.length === 0 ? 0 : ends[ends.length - 1] + drop;
    row.forEach((index, i) => {
      boxes[index] = { x: lefts[i], y, width: widths[i], height: cards[index].height };
    });
    ends.push(y + largest(row.map((index) => cards[index].height)));
  }
  const below = jumps.filter(({ from, to }) => level[from] === level[to]);
  return {
    ...{ cards, boxes, width, height: ends[ends.length - 1] + bowRoom(below), centred: true },
    ...levelLines({ down: true, boxes, level, anchor, ends }),
  };
}

/** The cards of each level, in the order of their parents, so that no two edges of a tree cross. */
function rowsOf(contents: Content[]): { rows: number[][]; level: number[]; anchor: number[] } {
  const [level, anchor, place]: number[][] = [[], [], []];
  const rows: number[][] = [];
  for (const { index, parents } of contents) {
    level[index] = largest(parents.map((parent) => level[parent] + 1));
    anchor[index] = parents.find((parent) => level[parent] === level[index] - 1) ?? -1;
    (rows[level[index]] ??= []).push(index);
  }
  for (const row of rows) {
    row.sort((a, b) => place[anchor[a]] - place[anchor[b]]);
    row.forEach((index, i) => (place[index] = i));
  }
  return { rows, level, anchor };
}

/** Left edges, in order and within the width, as near as can be to the wanted centres. */
function spread(wanted: number[], widths: number[], gap: number, width: number): number[] {
  const offsets = [0];
  for (const own of widths) offsets.push(offsets[offsets.length - 1] + own + gap);
  // Neighbours that would overlap move as one block, to the mean of where each would have it.
  const blocks: { shift: number; size: number }[] = [];
  wanted.forEach((centre, i) => {
    let block = { shift: centre - widths[i] / 2 - offsets[i], size: 1 };
    while (blocks.length > 0 && blocks[blocks.length - 1].shift > block.shift) {
      const { shift, size } = blocks.pop()!;
      const total = size + block.size;
      block = { shift: (shift * size + block.shift * block.size) / total, size: total };
    }
    blocks.push(block);
  });
  const slack = width - offsets[widths.length] + gap;
  return blocks
    .flatMap(({ shift, size }) => Array<number>(size).fill(Math.max(0, Math.min(slack, shift))))
    .map((shift, i) => shift + offsets[i]);
}
