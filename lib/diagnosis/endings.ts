import {
  childrenOf,
  isCut,
  isRuledOut,
  markOf,
  type Mark,
  type Thought,
  type Tree,
} from '@/lib/core';
import { isExact, type Evidence } from './finding';
import { isHopeful, isLabelled } from './truth';

/** A point in a search, by both of its measures. */
export interface Place {
  depth: number;
  seq: number;
}

/** Where a line that could still have led to a solution went no further. */
export interface LineEnding extends Place {
  /**
   * `cut`: pruned, by its own mark or an ancestor's, or passed over for good. `barren`: expanded,
   * and no child was any good. `open`: still waiting its turn. `goal`: reached the goal and was kept.
   */
  how: 'cut' | 'barren' | 'open' | 'goal';
  thought: Thought;
  mark?: Mark;
  /** The last thought of its line that is known to be viable, or else the root. */
  lastViable: Thought;
}

/** Follows every hopeful line from the root to its end, in order of birth. */
export function endingsOf(evidence: Evidence): LineEnding[] {
  const { tree, viability, strategy } = evidence;
  const byLevel = strategy?.levelByLevel;
  const wasPassedOver = passedOverIn(evidence);
  const endings: LineEnding[] = [];
  /** For each thought that hope has reached, the earliest mark above it that closed its branch. */
  const reached = new Map<number, { closed?: Mark; lastViable: Thought }>();
  reached.set(0, { lastViable: tree.thoughts[0] });

  for (const thought of tree.thoughts) {
    const above = reached.get(thought.id);
    if (!above) continue;
    const mark = earlier(above.closed, (isCut(thought) && markOf(thought)) || undefined);
    const lastViable = viability[thought.id] === 'viable' ? thought : above.lastViable;
    const { depth } = thought;
    const end = (how: LineEnding['how'], place: Place): number =>
      endings.push({ how, thought, mark, lastViable, ...place });
    const hopeful = childrenOf(tree, thought).filter(
      (child) => isHopeful(viability[child.id]) && !isTakenBack(child) && !isRefused(child),
    );
    const heirs = hopeful.filter((child) => !isRepeat(child));
    const expandedAt = expansionOf(tree, thought);
    const atGoal = isGoal(evidence, thought);

    if (mark && (byLevel || (expandedAt === undefined && !atGoal))) {
      end('cut', { depth, seq: mark.seq });
    } else if (atGoal && mark?.cause !== 'user') {
      end('goal', { depth: depth + 1, seq: expandedAt ?? thought.bornAt });
    } else if (heirs.length > 0) {
      for (const { id } of heirs) reached.set(id, { closed: mark, lastViable });
    } else if (expandedAt === undefined) {
      end(mark || wasPassedOver(thought) ? 'cut' : 'open', { depth, seq: mark?.seq ?? tree.seq });
    } else if (byLevel || !hopeful.some(isTwin)) {
      // Where a child's state was searched elsewhere, the line ends there and not here.
      end('barren', { depth: depth + 1, seq: expandedAt });
    }
  }
  return endings;
}

/**
 * The endings that could be where the last viable line was lost. Level by level that is the
 * deepest, and so too for chains, which are written side by side. In any other search it is the
 * latest. A line of unknown truth is known to have lived only until its last viable thought.
 */
export function lastEndings(evidence: Evidence, endings: LineEnding[]): LineEnding[] {
  const { tree, strategy } = evidence;
  const measure = strategy?.searches && !strategy.levelByLevel ? 'seq' : 'depth';
  const livedUntil = (ending: LineEnding): Place => {
    const { thought, lastViable } = ending;
    if (thought === lastViable) return ending;
    return { depth: lastViable.depth + 1, seq: expansionOf(tree, lastViable) ?? 0 };
  };
  const reach = endings.reduce((most, it) => Math.max(most, livedUntil(it)[measure]), 0);
  return endings.filter((ending) => ending[measure] >= reach);
}

export function isViable({ thought, lastViable }: LineEnding): boolean {
  return thought === lastViable;
}

function isGoal({ task, truths }: Evidence, { id, state, final }: Thought): boolean {
  const { viable } = truths[id];
  if (!viable?.value) return false;
  if (final && (final.right ?? isLabelled(viable))) return true;
  if (final?.right === false) return false;
  return state !== undefined && task?.problem.standing(state).is === 'final';
}

/** A plain list has no marks. It left a scored thought behind if it went on from a rival. */
function passedOverIn(evidence: Evidence): (thought: Thought) => boolean {
  const { tree, viability } = evidence;
  if (!tree.source || tree.end?.outcome !== 'stopped' || isExact(evidence)) return () => false;
  const followed = new Set<number>();
  const bestDead = new Map<number, number>();
  const bestHopeful = new Map<number, number>();
  for (const { id, depth, children, judgement } of tree.thoughts) {
    if (children.length > 0) followed.add(depth);
    const best = isHopeful(viability[id]) ? bestHopeful : bestDead;
    best.set(depth, Math.max(best.get(depth) ?? -1, judgement?.score ?? -1));
  }
  // On its last level it went on from none, but its scores say which one it would have taken.
  const isLedByDead = (depth: number): boolean =>
    (bestDead.get(depth) ?? -1) >= (bestHopeful.get(depth) ?? 1);
  return ({ depth, judgement }) =>
    typeof judgement?.score === 'number' && (followed.has(depth) || isLedByDead(depth));
}

function earlier(a?: Mark, b?: Mark): Mark | undefined {
  return a && b ? (a.seq <= b.seq ? a : b) : (a ?? b);
}

/** The steps of a chain come in one reply, so only the first one's parent has an expansion. */
function expansionOf(tree: Tree, { expansions, children }: Thought): number | undefined {
  const last = children.at(-1);
  return expansions.at(-1)?.seq ?? (last === undefined ? undefined : tree.thoughts[last].bornAt);
}

/** A person's own thought, which they have pruned or undone, was never the search's to lose. */
function isTakenBack({ byUser, userMark }: Thought): boolean {
  return byUser && userMark?.mark === 'pruned';
}

/** The rules turned it away before any evaluator saw it. */
function isRefused(thought: Thought): boolean {
  return isRuledOut(thought) && thought.ruling !== 'duplicate' && thought.children.length === 0;
}

function isTwin(thought: Thought): boolean {
  return markOf(thought)?.mark === 'duplicate';
}

/** A log may keep a repeated path and go on from it, which makes it a line of its own. */
function isRepeat(thought: Thought): boolean {
  return isTwin(thought) || (thought.ruling === 'duplicate' && thought.children.length === 0);
}
