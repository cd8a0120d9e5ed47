import { hasSolutions } from '@/lib/client/sample-ends';
import { isAgentRun, pathTo, type Thought, type Tree } from '@/lib/core';
import { canFlow, isPlaced, layOut, type Layout, type LayoutOptions } from '@/lib/layout';
import { cardWidthFor, fullHeight, isMinor, showsVisits, SLIM_HEIGHT } from './card-size';
import { EVERYTHING, markAncestors, wantedThoughts, type Narrowing } from './narrowing';
import type { CanvasOverlay } from './props';

/** Up to this many thoughts are all drawn as cards, and none is folded unless a person asks. */
export const SMALL_TREE = 150;
const FEWEST_FOLDED = 3;
const COLUMN_GAP = 44;
const ROW_GAP = 6;
/** A line with more thoughts than this in some level is drawn as a tree. */
const THIN = 2;

/** What is drawn, and where. It is worked out from the latest tree, and serves every moment. */
export interface Scene {
  /** The moment that it was worked out from. */
  seq: number;
  layout: Layout;
  /** 1 for the thoughts that pass the filter and are under no collapsed thought. */
  wanted: Uint8Array;
  /** Closed siblings drawn as one count, in the place of the first of them, which is the key. */
  folds: Map<number, number[]>;
  foldsClosed: boolean;
}

export function arrange(
  tree: Tree,
  narrowing: Narrowing,
  overlay?: CanvasOverlay,
  pin?: LayoutOptions['pin'],
): Scene {
  const highlighted = new Set(overlay?.highlighted);
  const forced = new Uint8Array(tree.thoughts.length);
  for (const id of [...highlighted, ...(overlay?.cited ?? []), ...narrowing.revealed])
    forced[id] = 1;
  const wanted = wantedThoughts(tree, narrowing, markAncestors(tree, forced));

  const labelled = (id: number): boolean => overlay?.notes?.get(id)?.label !== undefined;
  const isSlim = (thought: Thought): boolean =>
    isMinor(tree, thought) && !highlighted.has(thought.id) && !labelled(thought.id);
  const foldsClosed = narrowing.foldsClosed ?? tree.thoughts.length > SMALL_TREE;
  const mayFold = (thought: Thought): boolean =>
    wanted[thought.id] > forced[thought.id] &&
    !narrowing.opened.has(thought.parents[0]) &&
    isSlim(thought);
  const folds = foldsClosed ? foldsOf(tree, mayFold) : new Map<number, number[]>();
  const drawn = wanted.slice();
  for (const members of folds.values()) for (const id of members.slice(1)) drawn[id] = 0;

  const cardWidth = cardWidthFor(tree);
  const heightOf = (thought: Thought): number => {
    if (!drawn[thought.id]) return 0;
    if (isSlim(thought)) return SLIM_HEIGHT;
    return fullHeight(
      tree,
      thought,
      cardWidth,
      Number(showsVisits(tree)) + Number(labelled(thought.id)),
    );
  };
  // A pinned thought that is no longer drawn hands its place to the nearest ancestor that is.
  const heir = pin && pathTo(tree, pin.id).findLast(({ id }) => drawn[id]);
  const sizes = {
    cardWidth,
    columnGap: COLUMN_GAP,
    rowGap: ROW_GAP,
    heightOf,
    perRow: perRow(tree),
    flows: isAgentRun(tree) && canFlow(tree.thoughts),
  };
  const layout = layOut(tree.thoughts, { ...sizes, pin: heir && { id: heir.id, y: pin.y } });
  return { seq: tree.seq, layout, wanted, folds, foldsClosed };
}

const plain = new WeakMap<Tree, Scene>();

/** The scene that a run opens with. The first paint works it out, and the canvas finds it here. */
export function plainScene(tree: Tree): Scene {
  if (plain.get(tree)?.seq !== tree.seq) plain.set(tree, arrange(tree, EVERYTHING));
  return plain.get(tree)!;
}

/**
 * A run that follows one line is drawn in rows of three: thought, action, observation. One worked
 * solution is drawn down the page, beside its problem.
 */
function perRow(tree: Tree): number | undefined {
  const { thoughts, spec } = tree;
  if (thoughts.length > SMALL_TREE) return undefined;
  if (tree.source && hasSolutions(tree) && thoughts.every(({ children }) => children.length <= 1))
    return 1;
  const acts = thoughts.some(({ kind }) => kind === 'action');
  const isLine = acts || ['cot', 'sequential', 'external'].includes(spec.strategy);
  const widths: number[] = [];
  for (const { depth } of thoughts) widths[depth] = (widths[depth] ?? 0) + 1;
  return isLine && (acts || widths.every((width) => width <= THIN)) ? 3 : undefined;
}

function foldsOf(tree: Tree, mayFold: (thought: Thought) => boolean): Map<number, number[]> {
  const folds = new Map<number, number[]>();
  for (const { id: parent, children } of tree.thoughts) {
    if (children.length < FEWEST_FOLDED) continue;
    const members = children.filter(
      (id) => tree.thoughts[id].parents[0] === parent && mayFold(tree.thoughts[id]),
    );
    if (members.length >= FEWEST_FOLDED) folds.set(members[0], members);
  }
  return folds;
}

/** Whether the thought has a card of its own. */
export function hasCard({ layout, folds }: Scene, id: number): boolean {
  return isPlaced(layout, id) && !folds.has(id);
}

/** A thought's children at this moment, as the outline and the arrow keys meet them. */
export function childrenIn({ layout, wanted }: Scene, tree: Tree, id: number): number[] {
  return tree.thoughts[id].children.filter((child) => {
    const parent = isPlaced(layout, child) ? layout.anchor[child] : tree.thoughts[child].parents[0];
    return wanted[child] && parent === id;
  });
}

/** How many thoughts descend from this one. */
export function countBelow({ thoughts }: Tree, id: number): number {
  const below = new Set([id]);
  for (const at of below) for (const child of thoughts[at].children) below.add(child);
  return below.size - 1;
}
