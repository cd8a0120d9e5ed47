import { childrenOf, isCut, markOf, type Mark, type Thought, type Tree } from '@/lib/core';
import { goesLevelByLevel } from './contests';
import { isHopeful, type Viability } from './truth';

/** Where a line that could still have led to a solution went no further. */
export type Ending =
  /** It was pruned, by its own mark or an ancestor's. */
  | { how: 'cut'; thought: Thought; depth: number; seq: number; mark: Mark }
  /** It was expanded, and no child was any good. */
  | { how: 'barren'; thought: Thought; depth: number; seq: number }
  /** It was still waiting its turn. */
  | { how: 'open'; thought: Thought; depth: number; seq: number }
  /** It reached the goal and was kept. */
  | { how: 'goal'; thought: Thought; depth: number; seq: number };

/** Follows every hopeful line from the root to its end, in order of birth. */
export function endingsOf(
  tree: Tree,
  viability: Viability[],
  isGoal: (it: Thought) => boolean,
): Ending[] {
  const byLevel = goesLevelByLevel(tree);
  const endings: Ending[] = [];
  /** For each thought that hope has reached, the earliest mark above it that closed its branch. */
  const reached = new Map<number, Mark | null>([[0, null]]);

  for (const thought of tree.thoughts) {
    const above = reached.get(thought.id);
    if (above === undefined) continue;
    const mark = earlier(above, isCut(thought) ? markOf(thought) : null);
    const { depth } = thought;
    const hopeful = childrenOf(tree, thought).filter(
      (child) => isHopeful(viability[child.id]) && !isTakenBack(child),
    );
    const heirs = hopeful.filter((child) => !isRepeat(child));
    const expandedAt = thought.expansions.at(-1)?.seq ?? lastBirth(tree, thought);
    const wentOn = expandedAt !== undefined || isGoal(thought);

    if (mark && (byLevel || !wentOn)) {
      endings.push({ how: 'cut', thought, depth, seq: mark.seq, mark });
    } else if (isGoal(thought) && !(mark && mark.cause === 'user')) {
      endings.push({ how: 'goal', thought, depth: depth + 1, seq: expandedAt ?? thought.bornAt });
    } else if (heirs.length > 0) {
      for (const { id } of heirs) reached.set(id, mark);
    } else if (expandedAt === undefined) {
      endings.push(
        mark
          ? { how: 'cut', thought, depth, seq: mark.seq, mark }
          : { how: 'open', thought, depth, seq: tree.seq },
      );
    } else if (byLevel || !hopeful.some(isTwin)) {
      // Where a child's state was searched elsewhere, the line ends there and not here.
      endings.push({ how: 'barren', thought, depth: depth + 1, seq: expandedAt });
    }
  }
  return endings;
}

function earlier(a: Mark | null, b: Mark | null): Mark | null {
  return a && b ? (a.seq <= b.seq ? a : b) : (a ?? b);
}

/** The steps of a chain come in one reply, so only the first one's parent has an expansion. */
function lastBirth(tree: Tree, thought: Thought): number | undefined {
  const last = thought.children.at(-1);
  return last === undefined ? undefined : tree.thoughts[last].bornAt;
}

/** A person's own thought, which they have pruned or undone, was never the search's to lose. */
function isTakenBack({ byUser, userMark }: Thought): boolean {
  return byUser && userMark?.mark === 'pruned';
}

function isTwin(thought: Thought): boolean {
  return markOf(thought)?.mark === 'duplicate';
}

/** A log may keep a repeated path and go on from it, which makes it a line of its own. */
function isRepeat(thought: Thought): boolean {
  return isTwin(thought) || (thought.ruling === 'duplicate' && thought.children.length === 0);
}
