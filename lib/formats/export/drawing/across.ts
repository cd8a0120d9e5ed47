import type { Thought } from '@/lib/core';
import { layOut } from '@/lib/layout';
import { narrowest, setCard } from './card';
import { TEXT_SIZE, type Content, type DrawingContext } from './content';
import { bowRoom, levelLines } from './level-lines';
import { largest, shareOut, sum, type Jump, type Placement } from './placement';

const GAPS = { screen: { column: 44, row: 6 }, paper: { column: 18, row: 4 } };
/** Where no width is given, in ems: for texts of a line or two, and for longer ones. */
const MEASURES = { short: 26, long: 36 };

/** Left to right, a level to a column. Each column is as wide as its own cards need. */
export function placeAcross(
  sheet: DrawingContext,
  contents: Content[],
  jumps: Jump[],
  width?: number,
): Placement {
  const gaps = GAPS[sheet.onPaper ? 'paper' : 'screen'];
  const level: number[] = [];
  const wants: { least: number; most: number }[] = [];
  for (const content of contents) {
    const at = largest(content.parents.map((parent) => level[parent] + 1));
    const want = (wants[at] ??= { least: 0, most: 0 });
    level.push(at);
    want.most = Math.max(want.most, setCard(sheet, content, Infinity).width);
    want.least = Math.max(want.least, width === undefined ? 0 : narrowest(sheet, content));
  }
  const between = gaps.column * (wants.length - 1) + bowRoom(jumps);
  const allowed =
    width === undefined
      ? wants.map(({ most }) =>
          Math.min(most, TEXT_SIZE * MEASURES[most > 1000 ? 'long' : 'short']),
        )
      : shareOut(width - between, wants);
  const cards = contents.map((it) => setCard(sheet, it, allowed[level[it.index]], true));
  const widths = wants.map(() => 0);
  cards.forEach((card, i) => (widths[level[i]] = Math.max(widths[level[i]], card.width)));
  const spare = width === undefined ? 0 : Math.max(0, width - between - sum(widths));
  const gap = gaps.column + Math.min(30, spare / Math.max(1, widths.length - 1));
  const ends: number[] = [];
  for (const column of widths) ends.push((ends.at(-1) ?? -gap) + gap + column);

  // The canvas's layout reads no more of a thought than this.
  const nodes = contents.map(({ index, parents }) => ({ id: index, parents }) as Thought);
  const { middle, anchor, bounds } = layOut(nodes, {
    cardWidth: 1,
    columnGap: 0,
    rowGap: gaps.row,
    heightOf: ({ id }) => cards[id].height,
  });
  const boxes = cards.map(({ content, height, width: own }, i) => ({
    x: ends[level[i]] - widths[level[i]],
    y: middle[i] - height / 2,
    width: content.thought ? widths[level[i]] : own,
    height,
  }));
  return {
    ...{ cards, boxes, width: ends[ends.length - 1] + bowRoom(jumps), height: bounds.height },
    ...levelLines({ down: false, boxes, level, anchor, ends }),
  };
}
