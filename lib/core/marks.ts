import { isMarkedByHand } from './edited';
import type { Author } from './events';
import { merged } from './merged';
import { say } from './phrase';
import { isCut } from './status';
import type { Mark, MarkGroup, Thought } from './thought';
import { parentOf, type Tree } from './tree';

export function applyMarks(tree: Tree, groups: MarkGroup[], by: Author, seq: number): void {
  for (const { nodes, ...fields } of groups) {
    const mark: Mark = merged(fields, { seq });
    // A person keeps the last of these thoughts. The rest are only the way to it.
    const way: Mark = by === 'user' && mark.mark === 'kept' ? { ...mark, ...ON_THE_WAY } : mark;
    for (const id of nodes) {
      const thought = tree.thoughts[id];
      const chosen =
        id === nodes.at(-1) || (thought.userMark?.mark === 'kept' && isMarkedByHand(thought));
      setMark(tree, thought, chosen || thought.byUser ? mark : way, by);
    }
  }
}

const ON_THE_WAY = {
  cause: 'chosen',
  why: say(
    'It stays open because it leads to a thought that you chose.',
    '它通向你选择的想法，因此保持可用。',
  ),
} as const;

function setMark(tree: Tree, thought: Thought, mark: Mark, by: Author): void {
  const wasCut = isCut(thought);
  if (by === 'user') {
    const wasCounted = countsVisits(thought);
    thought.userMark = mark.mark === 'open' ? null : mark;
    const sign = Number(countsVisits(thought)) - Number(wasCounted);
    const parent = parentOf(tree, thought);
    if (sign !== 0 && parent) addVisits(tree, parent, sign * thought.visits, sign * thought.reward);
  } else {
    const stale = thought.mark !== null && thought.mark.seq < (thought.userMark?.seq ?? 0);
    const differs = (thought.mark?.mark ?? 'open') !== mark.mark;
    if (stale || differs || thought.mark?.cause !== mark.cause) tree.changes += 1;
    thought.mark = mark;
  }
  if (isCut(thought) !== wasCut) spreadDormancy(tree, thought);
}

export function hasCutAncestor(tree: Tree, parents: number[]): boolean {
  return parents.some((id) => tree.thoughts[id].dormant || isCut(tree.thoughts[id]));
}

function spreadDormancy(tree: Tree, from: Thought): void {
  const stack = [...from.children];
  for (let id = stack.pop(); id !== undefined; id = stack.pop()) {
    const thought = tree.thoughts[id];
    const dormant = hasCutAncestor(tree, thought.parents);
    if (dormant === thought.dormant) continue;
    thought.dormant = dormant;
    if (!isCut(thought)) for (const child of thought.children) stack.push(child);
  }
}

function countsVisits(thought: Thought): boolean {
  return thought.userMark?.mark !== 'pruned';
}

/** Backs visits up to the root, or to the first thought that a person pruned. */
export function addVisits(tree: Tree, from: Thought, visits: number, reward: number): void {
  if (visits === 0) return;
  for (let at: Thought | undefined = from; at; at = parentOf(tree, at)) {
    at.visits += visits;
    at.reward += reward;
    if (!countsVisits(at)) return;
  }
}
