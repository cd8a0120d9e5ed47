import { isAgentRun } from '@/lib/core';
import type { Box } from '@/lib/layout';
import { hasThinking } from '@/lib/thinking';
import { setCard, type Card } from './card';
import { withLoneCountsInline, type Content, type DrawingContext } from './content';
import { largest, type Jump, type Placement } from './placement';
import { rounded } from './shapes';
import type { LinePath } from './symbols';

const GAPS = { screen: { row: 12, indent: 30 }, paper: { row: 7, indent: 18 } };
/** How far from a card's left edge the line to its children runs. */
const STEM = 8;
const GRID_GAP = 5;
const LANE = { first: 13, next: 5, most: 4 };
const NARROWEST_CARD = 170;
/** Where no width is given. */
const USUAL_WIDTH = 560;

/**
 * Down the page, with children standing in from their parent, and an only child straight below it.
 * Short leaves share a row. Lines that do not follow the outline run in a margin at the right.
 */
export function placeAsOutline(
  sheet: DrawingContext,
  all: Content[],
  jumps: Jump[],
  given?: number,
): Placement {
  const contents = withLoneCountsInline(sheet, all);
  const gaps = GAPS[sheet.onPaper ? 'paper' : 'screen'];
  const merges = contents.flatMap(({ index, parents }) =>
    parents.length > 1 ? parents.map((from) => ({ from, to: index })) : [],
  );
  const targets = [...new Set([...jumps, ...merges].map(({ to }) => to))];
  const lanes = new Map(targets.map((to, i) => [to, i % LANE.most]));
  const margin = lanes.size === 0 ? 0 : LANE.first + LANE.next * largest([...lanes.values()]);
  const inMargin = new Set([...jumps, ...merges].flatMap(({ from, to }) => [from, to]));
  const children = contents.map((): number[] => []);
  for (const { index, parents } of contents) for (const it of parents) children[it].push(index);
  const natural = contents.map((content) => setCard(sheet, content, Infinity).width);
  const deepest = deepestIndent(contents, children) * gaps.indent;
  const full = (given ?? Math.min(USUAL_WIDTH, largest(natural) + deepest + margin)) - margin;
  const { tree } = sheet.figure;
  const hasMainLine = hasThinking(tree) || isAgentRun(tree) || deepest > full / 3;

  const cards: Card[] = [];
  const boxes: Box[] = [];
  const combed = new Set<number>();
  const unplaced = contents.map(({ parents }) => parents.length);
  let y = 0;
  const waiting = [{ row: [0], x: 0, cell: 0 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { row, x, cell } = next;
    const width = cell || Math.max(Math.min(NARROWEST_CARD, full), full - x);
    if (row.length > 1) y += 3;
    row.forEach((index, i) => {
      const card = (cards[index] = setCard(sheet, contents[index], width));
      const own = card.content.thought ? width : card.width;
      boxes[index] = { x: x + i * (cell + GRID_GAP), y, width: own, height: card.height };
      if (row.length > 1) combed.add(index);
    });
    const height = largest(row.map((index) => cards[index].height));
    for (const index of row) boxes[index].height = height;
    y += height + gaps.row;

    const ready = children[row[0]].filter((child) => --unplaced[child] === 0);
    const isAlone = ready.length === 1 && children[row[0]].length === 1;
    const room = full - x - gaps.indent;
    const isLeaf = (index: number): boolean =>
      children[index].length === 0 && !inMargin.has(index) && natural[index] <= room * 0.8;
    const short = ready.filter(isLeaf).filter((index) => natural[index] <= (room - GRID_GAP) / 2);
    const inGrid = short.length > 1 && short.length >= ready.filter(isLeaf).length / 2;
    const leaves = inGrid ? ready.filter(isLeaf) : [];
    const others = inGrid ? ready.filter((index) => !isLeaf(index)) : ready;
    const main = isAlone || hasMainLine ? others.findLast((it) => contents[it].thought) : undefined;
    if (main !== undefined) {
      const isLast = waiting.length === 0 && contents[main].parents.length > 1;
      waiting.push({ row: [main], x: isLast ? 0 : x, cell: 0 });
    }
    const widest = largest(leaves.map((index) => natural[index]));
    const across = Math.max(2, Math.floor((room + GRID_GAP) / (widest + GRID_GAP)));
    const rows = [
      ...chunks(leaves, across).map((row) => ({
        row,
        cell: (room + GRID_GAP) / across - GRID_GAP,
      })),
      ...others.filter((index) => index !== main).map((index) => ({ row: [index], cell: 0 })),
    ];
    for (const it of rows.reverse()) waiting.push({ ...it, x: x + gaps.indent });
  }

  const right = largest([full, ...boxes.map(({ x, width }) => x + width)]);
  const jump = (from: number, to: number): LinePath =>
    roundTheMargin(boxes[from], boxes[to], right + LANE.first + LANE.next * lanes.get(to)!);
  return {
    ...{ cards, boxes, jump, width: right + margin, height: y - gaps.row },
    edge: (from, to) =>
      contents[to].parents.length > 1
        ? jump(from, to)
        : stem(boxes[from], boxes[to], combed.has(to)),
  };
}

function deepestIndent(contents: Content[], children: number[][]): number {
  const indents: number[] = [];
  for (const { parents } of contents) {
    indents.push(largest(parents.map((it) => indents[it] + Number(children[it].length > 1))));
  }
  return largest(indents);
}

function chunks(items: number[], size: number): number[][] {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, i) => items.slice(i * size, (i + 1) * size));
}

/** From under a parent to a child's side, or to its top if it is below or shares a row. */
function stem(above: Box, below: Box, combed: boolean): LinePath {
  const [x, y] = [rounded(above.x + STEM), rounded(below.y)];
  const start = `M${x} ${rounded(above.y + above.height)}`;
  const tip = { x: below.x, y, dx: 0, dy: 1 };
  if (below.x === above.x) return { d: `${start}V${y}`, tip };
  const d = combed
    ? `V${rounded(y - 8)}q0 3 3 3H${rounded(below.x + STEM)}q3 0 3 3V${y}`
    : `V${rounded(y + Math.min(below.height / 2, 11) - 5)}q0 5 5 5H${rounded(below.x)}`;
  return { d: start + d, tip };
}

function roundTheMargin(from: Box, to: Box, lane: number): LinePath {
  const way = Math.sign(to.y - from.y);
  const [start, end] = [from.y + from.height / 2 + 3 * way, to.y + to.height / 2 - 3 * way];
  const x = to.x + to.width;
  const out = `M${rounded(from.x + from.width)} ${rounded(start)}H${rounded(lane - 4)}q4 0 4 ${4 * way}`;
  const back = `V${rounded(end - 4 * way)}q0 ${4 * way} -4 ${4 * way}H${rounded(x)}`;
  return { d: out + back, tip: { x, y: end, dx: -1, dy: 0 } };
}
