import type { TraceCard } from './cards';
import { boxAt, columnOf, GUTTER, type CardGrid } from './grid';

type Point = [x: number, y: number];

/** How far from a card's left side the line passes through it. */
const TRUNK = 11;
const CORNER = 7;
/** How far before a column an edge runs: the line on its way there, and one that reaches back. */
const LANES = { line: 20, reach: 11 };
/** How far above the columns an edge passes. */
const ABOVE = 7;

/** From the card that this one builds on. It follows the line if it can, and else goes round. */
export function cardEdgePath(grid: CardGrid, cards: TraceCard[], place: number): string {
  const { parent, reachesBack, aside } = cards[place];
  const [from, to] = [parent, place].map((at) => boxAt(grid, at, cards[at].aside));
  const [start, end] = [from.y + from.height / 2, to.y + to.height / 2];
  const apart = columnOf(grid, place) - columnOf(grid, parent);
  if (apart === 0 && !reachesBack) {
    const trunk = from.x + TRUNK;
    const down: Point = [trunk, from.y + from.height];
    return rounded(to.x < trunk ? [down, [trunk, to.y]] : [down, [trunk, end], [to.x, end]]);
  }
  const lane = LANES[reachesBack || aside ? 'reach' : 'line'];
  const gutter = boxAt(grid, place).x - lane;
  const arrival: Point[] = [
    [gutter, end],
    [to.x, end],
  ];
  const side = apart === 0 ? from.x : from.x + from.width;
  if (apart <= 1) return rounded([[side, start], [gutter, start], ...arrival]);
  const up = side + GUTTER - lane;
  return rounded([[side, start], [up, start], [up, -ABOVE], [gutter, -ABOVE], ...arrival]);
}

function rounded(points: Point[]): string {
  const towards = ([x, y]: Point, [toX, toY]: Point): Point => {
    const length = Math.hypot(toX - x, toY - y);
    const share = length && Math.min(0.5, CORNER / length);
    return [x + (toX - x) * share, y + (toY - y) * share];
  };
  const corners = points
    .slice(1, -1)
    .map((at, index) => `L${towards(at, points[index])}Q${at} ${towards(at, points[index + 2])}`);
  return `M${points[0]}${corners.join('')}L${points.at(-1)}`;
}
