import type { Box } from '@/lib/layout';
import type { Placement } from './placement';
import { rounded } from './shapes';
import type { LinePath } from './symbols';

const JUMP_OFFSET = 7;
const BOW = 18;
const MOST_HOPS = 30;

/** How far along the levels, and how far across them. */
type Point = [along: number, across: number];

export interface Levels {
  down: boolean;
  boxes: Box[];
  /** For each card, its level and the parent that it hangs from, which is -1 for the first. */
  level: ArrayLike<number>;
  anchor: ArrayLike<number>;
  /** Where each level's cards end, so that a line bends only in the gap after them. */
  ends: number[];
}

/** The lines of a tree that is drawn level by level, down or to the right. */
export function levelLines(levels: Levels): Pick<Placement, 'edge' | 'jump'> {
  const { down, boxes, level, anchor, ends } = levels;
  const side = (card: number, far: boolean, offset = 0): Point => {
    const { x, y, width, height } = boxes[card];
    return down
      ? [far ? y + height : y, x + width / 2 + offset]
      : [far ? x + width : x, y + height / 2 + offset];
  };
  const at = (along: number, across: number): string =>
    (down ? [across, along] : [along, across]).map(rounded).join(' ');
  const route = (d: string, [along, across]: Point, way: number): LinePath => ({
    d,
    tip: down ? { x: across, y: along, dx: 0, dy: way } : { x: along, y: across, dx: way, dy: 0 },
  });
  const between = (upper: number, lower: number, offset = 0, back = false): LinePath => {
    const [start, end] = [side(upper, true, offset), side(lower, false, offset)];
    const bend = Math.max(start[0], ends[level[lower] - 1]);
    const middle = (bend + end[0]) / 2;
    const points = [
      at(...start),
      at(bend, start[1]),
      at(middle, start[1]),
      at(middle, end[1]),
      at(...end),
    ];
    if (!back) return route(`M${points[0]}L${points[1]}C${points.slice(2).join(' ')}`, end, 1);
    return route(`M${points[4]}C${points.slice(1, 4).reverse().join(' ')}L${points[0]}`, start, -1);
  };
  return {
    edge: (from, to) => between(from, to),
    jump(from, to) {
      // To an ancestor it runs back beside its own branch, where it crosses no text.
      let d = '';
      for (let card = from, hops = 0; anchor[card] >= 0 && hops < MOST_HOPS; hops++) {
        const hop = between(anchor[card], card, JUMP_OFFSET, true);
        d += hop.d;
        card = anchor[card];
        if (card === to) return { ...hop, d };
      }
      if (level[from] < level[to]) return between(from, to, -JUMP_OFFSET);
      if (level[from] > level[to]) return between(to, from, -JUMP_OFFSET, true);
      const [start, end] = [side(from, true, -JUMP_OFFSET), side(to, true, -JUMP_OFFSET)];
      const bow = ends[level[from]] + BOW;
      return route(
        `M${at(...start)}C${at(bow, start[1])} ${at(bow, end[1])} ${at(...end)}`,
        end,
        -1,
      );
    },
  };
}

/** The room that the lines between cards of the last level need beyond it. */
export function bowRoom(jumps: unknown[]): number {
  return jumps.length > 0 ? BOW : 0;
}
