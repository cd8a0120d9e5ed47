import {
  checkAtEnd,
  childrenOf,
  isCut,
  scoreOf,
  type Expansion,
  type OpenTask,
  type Phrase,
  type Thought,
  type Tree,
} from '@/lib/core';
import type { Cause } from './causes';
import { contestsOf, goesLevelByLevel } from './contests';
import { endingsOf, type Ending } from './endings';
import * as words from './loss-sentences';
import type { Truths } from './truth';

/** Where a run was lost. `seq` is the moment, and `node` the thought to look at. */
export interface Loss {
  cause: Cause;
  depth: number;
  node: number;
  seq: number;
  why: Phrase;
  /** The other thoughts that `why` counts or names. */
  cited?: number[];
}

export type Finding =
  | ({ is: 'lost' } & Loss)
  /** `unchecked` gave an answer that nothing can check; `unknown` failed, and labels would say why. */
  | { is: 'solved' | 'alive' | 'unchecked' | 'unknown'; why: Phrase };

export interface Evidence extends Truths {
  tree: Tree;
  task: OpenTask | undefined;
  /** Whether it is a tree search, and not whole chains or an agent's turns. */
  searches: boolean;
}

/**
 * A run is lost when its last hopeful line ends. Level by level that is the deepest ending, and so
 * too for chains, which are written side by side. In any other search it is the latest.
 */
export function findLoss(evidence: Evidence): Finding {
  const { tree, task, viability, searches } = evidence;
  const { end } = tree;
  if (end?.outcome === 'solved') return { is: 'solved', why: words.SOLVED };
  if (viability[0] === 'dead') return lost('unsolvable', tree.thoughts[0], 0, 1, words.UNSOLVABLE);
  const answer = end?.node === undefined ? undefined : viability[end.node];
  if (end?.outcome === 'answered' && answer === 'viable') return { is: 'solved', why: words.GOOD };
  if (checkAtEnd(tree)?.verdict === 'unknown' && answer === 'unknown') {
    return { is: 'unchecked', why: words.UNDECIDED };
  }
  if (end?.outcome === 'answered' && (answer ?? 'unknown') === 'unknown') {
    return { is: 'unchecked', why: words.UNCHECKED };
  }

  const isGoal = ({ id, state, final }: Thought): boolean =>
    viability[id] === 'viable' &&
    (final?.right === true ||
      (state !== undefined && task?.problem.standing(state).is === 'final'));
  const endings = endingsOf(tree, viability, isGoal);
  const of = (how: Ending['how']): Ending[] => endings.filter((ending) => ending.how === how);
  const waiting = [...of('goal'), ...of('open')];
  if (!end && waiting.length > 0) return { is: 'alive', why: words.alive(waiting.length) };
  if (of('goal').length > 0) return atTheGoal(evidence, of('goal')[0]);
  if (of('open').length > 0) return leftOpen(evidence, of('open'));

  const measure = goesLevelByLevel(tree) || !searches ? 'depth' : 'seq';
  const furthest = endings.reduce((most, ending) => Math.max(most, ending[measure]), 0);
  const last = endings.filter((ending) => ending[measure] === furthest);
  const cuts = last.filter((ending) => ending.how === 'cut');
  if (cuts.length > 0) return pruned(evidence, cuts);
  return last.length > 0 ? notProposed(evidence, last) : UNKNOWN;
}

const UNKNOWN: Finding = { is: 'unknown', why: words.UNKNOWN };

function lost(cause: Cause, thought: Thought, depth: number, seq: number, why: Phrase): Finding {
  return { is: 'lost', cause, depth, node: thought.id, seq, why };
}

function citing(thoughts: Thought[], finding: Finding): Finding {
  return finding.is === 'lost' ? { ...finding, cited: thoughts.map(({ id }) => id) } : finding;
}

function best<E extends Ending>(endings: E[]): E {
  const rank = ({ thought }: E): number => scoreOf(thought) ?? -1;
  return endings.reduce((first, other) => (rank(other) > rank(first) ? other : first));
}

function atTheGoal({ tree, viability }: Evidence, { thought, depth }: Ending): Finding {
  const outcome = tree.end?.outcome;
  const answers = childrenOf(tree, thought).filter(({ final }) => final);
  if (answers.length === 0 && wasStopped(tree)) {
    return lost('user', thought, thought.depth, tree.seq, words.stopped(1));
  }
  if (answers.length === 0 && outcome === 'budget') {
    return lost('budget', thought, thought.depth, tree.seq, words.outOfBudget(thought, 1));
  }
  const right = [...answers, thought].find(
    ({ id, kind }) => kind === 'answer' && viability[id] === 'viable',
  );
  if (right) return lost('answer', right, right.depth, tree.seq, words.passedOver(right, tree));
  const [wrong] = answers;
  const why = words.wrongAnswer(thought, wrong);
  return lost('answer', wrong ?? thought, depth, wrong?.bornAt ?? tree.seq, why);
}

/** The run ended while hopeful thoughts were still waiting. */
function leftOpen({ tree, viability }: Evidence, open: Ending[]): Finding {
  const viable = open.filter(({ thought }) => viability[thought.id] === 'viable');
  const { thought, depth, seq } = best(viable.length > 0 ? viable : open);
  const { outcome, node, why = words.UNKNOWN } = tree.end ?? {};
  const as = (cause: Cause, sentence: Phrase): Finding =>
    lost(cause, thought, depth, seq, sentence);
  if (wasStopped(tree)) return as('user', words.stopped(viable.length));
  if (outcome === 'budget') return as('budget', words.outOfBudget(thought, viable.length));
  const settled = outcome === 'answered' || node !== undefined;
  if (viable.length === 0) return settled || tree.source ? UNKNOWN : as('budget', why);
  if (settled) return as('evaluator', words.neverTried(thought));
  if (outcome === 'stopped') return { is: 'unknown', why: words.breaksOff(viable.length) };
  return as('budget', words.outOfDepth(thought));
}

/** An imported tree that does not say how it ended is `stopped` too, but by nobody. */
function wasStopped({ end }: Tree): boolean {
  return end?.outcome === 'stopped' && end.by !== 'strategy';
}

function pruned({ tree, viability }: Evidence, cuts: Extract<Ending, { how: 'cut' }>[]): Finding {
  const viable = cuts.filter(({ thought }) => viability[thought.id] === 'viable');
  if (viable.length === 0) return UNKNOWN;
  const edited = viable.filter(({ thought, mark }) => wasEdited(tree, thought, mark.seq));
  const { thought, depth, seq, mark } = best(edited.length > 0 ? edited : viable);
  const as = (cause: Cause, why: Phrase): Finding => lost(cause, thought, depth, seq, why);
  if (edited.length > 0) return as('user', words.edited(thought));
  if (mark.cause === 'depth') return as('budget', words.outOfDepth(thought));
  if (!goesLevelByLevel(tree)) {
    const { threshold } = tree.spec.options;
    const below = typeof threshold === 'number' && (scoreOf(thought) ?? 1) < threshold;
    return as('evaluator', below ? words.belowThreshold(thought, threshold) : words.left(thought));
  }

  const level = contestsOf(tree).find((contest) => contest.depth === depth)?.entrants ?? [];
  const kept = level.filter((rival) => !isCut(rival));
  const rank = (it: Thought): number => scoreOf(it) ?? -1;
  const lowest = kept.reduce((a, b) => (rank(b) < rank(a) ? b : a), kept[0]);
  if (!lowest) return as('evaluator', words.left(thought));
  if (kept.some(({ userMark, userScore }) => userMark || userScore !== null)) {
    return as('user', words.displaced(thought));
  }
  const cut = { thought, lowest, viable: viable.length, rawScale: tree.source !== null };
  if (rank(thought) < rank(lowest))
    return citing([lowest], as('evaluator', words.belowTheCut(cut)));
  if (rank(thought) > rank(lowest)) return citing([lowest], as('tie', words.passedByLower(cut)));
  const tied = level.filter((rival) => rank(rival) === rank(thought));
  const places = tied.filter((rival) => !isCut(rival)).length;
  return citing(tied, as('tie', words.lostTie(cut, tied.length, places)));
}

/** Whether a person pruned the thought or a branch above it, or scored it down. */
function wasEdited(tree: Tree, thought: Thought, seq: number): boolean {
  const { userScore, judgement } = thought;
  if (userScore !== null && userScore < (judgement?.score ?? 1)) return true;
  return tree.edits.some((edit) => edit.seq === seq);
}

function notProposed({ tree, task, viability, searches }: Evidence, barren: Ending[]): Finding {
  const parents = barren.map(({ thought }) => thought);
  const children = parents.flatMap((parent) => childrenOf(tree, parent));
  // A chain may talk around its steps, so its other lines count only where it has no step at all.
  const replies = parents.flatMap(({ expansions }) => expansions);
  const ignored = ignoredLines(
    replies.filter(({ born }) => searches || born.length === 0),
    task,
  );
  const junk = children.filter(({ id }) => viability[id] === 'junk').length + ignored.length;
  const { thought, depth } = best(barren);
  const seq = barren.reduce((latest, ending) => Math.max(latest, ending.seq), 0);
  const tally = {
    thought,
    depth,
    parents: parents.length,
    lines: children.length + ignored.length,
    junk,
    illegal: children.filter(({ id }) => viability[id] === 'illegal').length,
  };
  const as = (cause: Cause, why: Phrase): Finding =>
    citing([...parents, ...children], lost(cause, thought, depth, seq, why));
  if (junk * 2 > tally.lines) return as('format', words.unreadable(tally));
  const [only] = children;
  return children.length === 1
    ? lost('generator', only, depth, seq, words.wrongTurn(only, viability[only.id]))
    : as('generator', words.noneViable(tally));
}

/** The lines of replies that were not steps. Steps beyond `maxChildren` are left out. */
export function ignoredLines(replies: Expansion[], task: OpenTask | undefined): string[] {
  const lines = replies.flatMap(({ ignored }) => ignored);
  return lines.filter((line) => !task?.problem.isStep(line));
}
