import { pathTo, scoreOf, winningPath, type Action, type Thought, type Tree } from '@/lib/core';
import { isFiltering, passes, type Filter } from './narrowing';

/** The thought that the camera must hold, and those that it should show beside it. */
export interface CameraSubject {
  key: number;
  context: number[];
}

/** Where the search is at work, or what it came to. */
export function subjectOf(tree: Tree): CameraSubject {
  if (tree.end) {
    const won = winningPath(tree);
    const path = won.length > 0 ? won : pathTo(tree, tree.end.node ?? furthest(tree).id);
    return { key: path[path.length - 1].id, context: path.map(({ id }) => id) };
  }
  const backtrack = tree.backtracks.at(-1);
  if (backtrack?.seq === tree.seq) return { key: backtrack.to, context: [backtrack.from] };
  const newest = tree.thoughts[tree.thoughts.length - 1];
  if (newest.bornAt === tree.seq) return familyOf(tree, newest.id);

  const { pending, step } = tree;
  const action = pending ? pending.actions[Math.max(0, pending.done - 1)] : step?.actions.at(-1);
  return familyOf(tree, (action && targetsOf(action)[0]) ?? tree.focus);
}

/** Under a filter that the search's own subject does not pass, the matches, the newest first. */
export function subjectAmong(tree: Tree, filter: Filter): CameraSubject {
  const subject = subjectOf(tree);
  if (!isFiltering(filter) || passes(tree.thoughts[subject.key], filter)) return subject;
  const context = tree.thoughts.filter((it) => passes(it, filter)).map(({ id }) => id);
  return { key: context.at(-1) ?? 0, context };
}

/** A thought with its parents and siblings, or, once it has children, with those. */
export function familyOf({ thoughts }: Tree, id: number): CameraSubject {
  const { parents, children } = thoughts[id];
  const siblings = thoughts[parents[0]]?.children ?? [];
  return { key: id, context: children.length > 0 ? children : parents.concat(siblings) };
}

export function targetsOf(action: Action): number[] {
  if (action.do === 'score') return action.nodes;
  return action.do === 'expand' || action.do === 'visit' ? [action.node] : [];
}

/** The best of the deepest thoughts: how far a search without an answer got. */
function furthest({ thoughts }: Tree): Thought {
  const rank = (thought: Thought): number => thought.depth * 2 + (scoreOf(thought) ?? 0);
  return thoughts.reduce((best, thought) => (rank(thought) > rank(best) ? thought : best));
}
