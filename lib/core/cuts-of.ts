import type { Cut } from './cut';
import { cutsFromVersion1Marks } from './cuts-from-marks';
import { groupBy } from './group-by';
import { isRuledOut, markOf } from './status';
import type { Thought } from './thought';
import type { Tree } from './tree';

/** The cuts that stand in a tree, in the order of their first entrants' birth. */
export function cutsOf(tree: Tree): Cut[] {
  const stands = ({ level, entrants }: Cut): boolean =>
    entrants.some((id) => !(level && tree.thoughts[id].dormant));
  const recorded = [...tree.cuts.values()].filter(stands);
  const entered = new Set(recorded.flatMap(({ entrants }) => entrants));
  const derived = cutsFromVersion1Marks(tree).filter(({ entrants }) =>
    entrants.every((id) => !entered.has(id)),
  );
  return [...recorded, ...derived].sort((a, b) => a.entrants[0] - b.entrants[0]);
}

/** Thoughts that an evaluator sees together, and the cut that decided among them, if one did. */
export interface Rivals {
  depth: number;
  thoughts: Thought[];
  cut: Cut | null;
}

/**
 * The entrants of each cut, and then, family by family, the thoughts that met no cut. Only in a
 * graph can a thought be in two: a draft that won one cut enters the next.
 */
export function rivalsOf(tree: Tree): Rivals[] {
  const cuts = cutsOf(tree);
  const entered = new Set(cuts.flatMap(({ entrants }) => entrants));
  const others = tree.thoughts.filter((it) => !entered.has(it.id) && isContender(it));
  const families = groupBy(others, ({ parents }) => parents[0]);
  return [
    ...cuts.map((cut) => ({ cut, thoughts: cut.entrants.map((id) => tree.thoughts[id]) })),
    ...families.map((thoughts) => ({ cut: null, thoughts })),
  ]
    .map((rivals) => ({ ...rivals, depth: rivals.thoughts[0].depth }))
    .sort((a, b) => a.depth - b.depth);
}

/** Our own searches set aside what the rules close. Other people's score it and may keep it. */
function isContender(thought: Thought): boolean {
  if (thought.id === 0) return false;
  return thought.judgement !== null || !(isRuledOut(thought) || isTwin(thought));
}

function isTwin(thought: Thought): boolean {
  return markOf(thought)?.mark === 'duplicate';
}
