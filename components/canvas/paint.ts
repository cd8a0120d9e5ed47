import {
  clip,
  formatScore,
  isEdited,
  scoreOf,
  statusOf,
  type Phrase,
  type Thought,
} from '@/lib/core';
import { isPlaced, scoreColour } from '@/lib/layout';
import { isClosed } from './card-size';
import { cardTextOf } from './card-text';
import { isWrong, type FaceContext } from './face';
import { foldLabel } from './fold-card';
import type { Projection } from './projection';
import { sampleSpots, spotOf, type Spot } from './sampling';
import type { Brush, Palette } from './use-painting';

/** A label needs this many pixels of height and of width. */
const LABEL_ROOM = 13;
const LABEL_WIDTH = 56;
/** Of a long path or of many matches, only this many are painted. */
const MOST_STRESSED = 2000;
const SCORE_COLOURS = Array.from({ length: 21 }, (_, step) => scoreColour(step / 20));

/** Paints a tree as short labels where there is room and `words` is given, and else as dots. */
export function paintTree(
  brush: Brush,
  stage: FaceContext,
  view: Projection,
  words?: (phrase: Phrase) => string,
): void {
  const { tree, scene, emphasis } = stage;
  const spots = sampleSpots(scene.layout, view, tree.thoughts.length);
  const width = scene.layout.cardWidth * view.scaleX;
  paintEdges(brush, stage, view, spots);
  paintPath(brush, stage, view, emphasis.current, brush.palette.accent);
  paintPath(brush, stage, view, emphasis.winning, brush.palette.good);
  for (const spot of spots) {
    if (words && spot.room >= LABEL_ROOM && width >= LABEL_WIDTH)
      paintLabel(brush, stage, spot, width, words);
    else paintDot(brush, stage, spot, width);
  }
  paintPins(brush, stage, view, emphasis.marked, brush.palette.warn);
  paintPins(
    brush,
    stage,
    view,
    emphasis.selected === null ? [] : [emphasis.selected],
    brush.palette.accent,
  );
}

function endsRight({ solution, final }: Thought): boolean {
  return solution !== undefined && final?.right === true;
}

function colourOf(thought: Thought, palette: Palette): string {
  const score = scoreOf(thought);
  if (isEdited(thought)) return palette.user;
  if (statusOf(thought) === 'solved' || endsRight(thought)) return palette.good;
  return score === null ? palette['line-strong'] : SCORE_COLOURS[Math.round(score * 20)];
}

/** Rectangles, because a software canvas fills them far faster than it strokes lines. */
function paintEdges(
  { context, palette }: Brush,
  { scene }: FaceContext,
  view: Projection,
  spots: Spot[],
): void {
  const { layout } = scene;
  const half = Math.max(0.5, (layout.columnGap * view.scaleX) / 2);
  const onSurface = (y: number): number => Math.round(Math.max(-1, Math.min(view.height + 1, y)));
  context.fillStyle = palette['line-strong'];
  context.globalAlpha = 0.5;
  for (let index = 0; index < spots.length;) {
    const first = spots[index];
    const anchor = layout.anchor[first.id];
    let last = first;
    for (; index < spots.length && layout.anchor[spots[index].id] === anchor; index++) {
      last = spots[index];
      if (anchor >= 0 && last.room > 3) context.fillRect(last.x - half, onSurface(last.y), half, 1);
    }
    if (anchor < 0) continue;
    const parent = onSurface(spotOf(layout, view, anchor).y);
    const [top, bottom] = [
      Math.min(parent, onSurface(first.y)),
      Math.max(parent, onSurface(last.y)),
    ];
    context.fillRect(first.x - 2 * half, parent, half, 1);
    context.fillRect(Math.round(first.x - half), top, 1, bottom - top + 1);
  }
  context.globalAlpha = 1;
}

/** A dot, which stretches into a bar as long as its score where the column is wide enough. */
function paintDot(
  { context, palette }: Brush,
  { tree, overlay }: FaceContext,
  spot: Spot,
  width: number,
): void {
  const thought = tree.thoughts[spot.id];
  const size = Math.max(2, Math.min(6, Math.floor(spot.room - 1), Math.floor(width)));
  const [x, y] = [Math.round(spot.x), Math.round(spot.y - size / 2)];
  context.fillStyle = colourOf(thought, palette);
  context.globalAlpha = isClosed(thought) ? 0.4 : 1;
  context.fillRect(x, y, Math.max(size, Math.round(width * (scoreOf(thought) ?? 0))), size);
  context.globalAlpha = 1;
  if (!overlay?.notes?.get(spot.id)?.viable) return;
  context.fillStyle = palette.good;
  context.fillRect(x - 6, y - 1, 4, size + 2);
}

function paintLabel(
  { context, palette }: Brush,
  { tree, scene, emphasis, overlay }: FaceContext,
  { id, x, y, room }: Spot,
  width: number,
  words: (phrase: Phrase) => string,
): void {
  const thought = tree.thoughts[id];
  const members = scene.folds.get(id);
  const closed = isClosed(thought);
  const height = Math.min(20, Math.floor(room) - 1);
  const [left, top] = [Math.round(x), Math.round(y - height / 2)];
  const won = emphasis.winning.has(id);
  context.fillStyle = won ? palette.good : palette.line;
  context.fillRect(left, top, Math.round(width), height);
  context.fillStyle = closed ? palette.sunken : palette.surface;
  context.fillRect(left + 1, top + 1, Math.round(width) - 2, height - 2);
  context.fillStyle = colourOf(thought, palette);
  if (!members) context.fillRect(left, top, 3, height);

  const score = members || width < 2 * LABEL_WIDTH ? null : scoreOf(thought);
  const truth = overlay?.notes?.get(id)?.viable ? '◆ ' : '';
  const text = members
    ? words(foldLabel(tree, members))
    : `${truth}${closed || isWrong(thought) ? '× ' : endsRight(thought) ? '✓ ' : ''}${cardTextOf(tree, thought).label}`;
  context.font = `${won ? 700 : 400} 11px ${palette.sans}`;
  context.fillStyle = closed ? palette.muted : palette.ink;
  context.textBaseline = 'middle';
  if (score !== null) context.fillText(formatScore(score), left + width - 28, y + 0.5, 25);
  const space = width - (score === null ? 10 : 38);
  context.fillText(shortened(context, text, space), left + 7, y + 0.5, space);
}

function shortened(context: CanvasRenderingContext2D, text: string, space: number): string {
  const start = clip(text, Math.ceil(space / 4));
  const share = space / context.measureText(start).width;
  return share >= 1 ? start : clip(start, Math.max(2, Math.floor(start.length * share)));
}

function stressedSpots(
  { tree, scene }: FaceContext,
  view: Projection,
  ids: Iterable<number>,
): Spot[] {
  const spots: Spot[] = [];
  for (const id of ids) {
    if (id >= tree.thoughts.length || !isPlaced(scene.layout, id)) continue;
    const spot = spotOf(scene.layout, view, id);
    if (spot.x > -view.width && spot.x < 2 * view.width && spots.push(spot) >= MOST_STRESSED) break;
  }
  return spots;
}

function paintPath(
  { context }: Brush,
  stage: FaceContext,
  view: Projection,
  path: Set<number>,
  colour: string,
): void {
  const { layout } = stage.scene;
  const half = (layout.columnGap * view.scaleX) / 2;
  context.fillStyle = colour;
  for (const { id, x, y } of stressedSpots(stage, view, path)) {
    context.fillRect(x, y - 1, layout.cardWidth * view.scaleX, 2);
    if (id === 0) continue;
    const from = spotOf(layout, view, layout.anchor[id]).y;
    context.fillRect(x - 2 * half, from - 1, half, 2);
    context.fillRect(x - half - 1, Math.min(from, y) - 1, 2, Math.abs(from - y) + 2);
    context.fillRect(x - half, y - 1, half, 2);
  }
}

function paintPins(
  { context }: Brush,
  stage: FaceContext,
  view: Projection,
  ids: Iterable<number>,
  colour: string,
): void {
  context.fillStyle = colour;
  for (const { x, y } of stressedSpots(stage, view, ids)) {
    if (y < 0 || y > view.height) continue;
    context.beginPath();
    context.arc(x - 2, y, 4, 0, 2 * Math.PI);
    context.fill();
  }
}
