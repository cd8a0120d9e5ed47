import { pictureHeight } from '@/components/picture';
import { clip, isEdited, statusOf, type Thought, type Tree } from '@/lib/core';

/** Cards are sized from their content, never measured, so that any number can be laid out. */
export const SLIM_HEIGHT = 24;
const LINE_HEIGHT = 18;
const MOST_LINES = 5;
const PADDING = 14;
const PICTURE_GAP = 4;
const NARROW = 184;
const WIDE = 256;
/** What the margins take of a card's width, and the score and icon beside the text. */
const MARGINS = 22;
const BADGES = 52;

export function labelOf({ headline, text }: Thought): string {
  return clip(headline ?? text, 240);
}

/** A generous guess at the width of a card's text. */
function textWidth(text: string): number {
  let width = 0;
  for (let index = 0; index < text.length; index++) {
    width += text.charCodeAt(index) < 0x2e80 ? 7.2 : 13.5;
  }
  return width;
}

/** Narrow cards for moves in a puzzle, so that more levels fit; wide ones for prose. */
export function cardWidthFor({ thoughts }: Tree): number {
  const sample = thoughts.slice(0, 40);
  const long = sample.filter((thought) => textWidth(labelOf(thought)) > 2 * NARROW);
  return long.length > sample.length * 0.15 ? WIDE : NARROW;
}

export function isClosed(thought: Thought): boolean {
  const status = statusOf(thought);
  return status !== 'open' && status !== 'solved';
}

/** A closed leaf among siblings: the bulk of a search, and the least of its story. */
export function isMinor(tree: Tree, thought: Thought): boolean {
  if (thought.id === 0 || thought.children.length > 0 || !isClosed(thought)) return false;
  if (isEdited(thought) || tree.end?.node === thought.id) return false;
  const siblings = tree.thoughts[thought.parents[0]].children.length;
  return siblings > (['step', 'merge', 'refine'].includes(thought.kind) ? 1 : 3);
}

/** Steps are the usual thing, so only the other kinds are named on the card. */
export function hasHeading({ kind }: Thought): boolean {
  return kind !== 'step';
}

export function linesOf(thought: Thought, cardWidth: number): number {
  const badges = hasHeading(thought) ? 0 : BADGES;
  const most = thought.picture && thought.kind !== 'problem' ? 3 : MOST_LINES;
  const exact = (textWidth(labelOf(thought)) + badges) / (cardWidth - MARGINS);
  // Wrapping between words wastes a little of each line.
  return Math.min(most, exact <= 1 ? 1 : Math.ceil(exact * 1.08));
}

export function fullHeight(thought: Thought, cardWidth: number, extraRows: number): number {
  const rows = Number(hasHeading(thought)) + linesOf(thought, cardWidth) + extraRows;
  const picture = thought.picture ? PICTURE_GAP + pictureHeight(thought.picture) : 0;
  return PADDING + rows * LINE_HEIGHT + picture;
}

export function showsVisits(tree: Tree): boolean {
  return tree.spec.strategy === 'mcts';
}
