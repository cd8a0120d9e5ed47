import {
  childrenOf,
  cutsOf,
  isCut,
  joinPhrases,
  markOf,
  parentOf,
  pathTo,
  scoreOf,
  type Phrase,
  type Thought,
  type Tree,
} from '@/lib/core';
import type { Cause } from './causes';
import type { LineEnding } from './endings';
import { bestOf, lost, rankOf, type Evidence, type Finding } from './finding';
import { groundsFor } from './grounds';
import * as words from './loss-sentences';

/** Whose doing it was that these viable thoughts were cut. */
export function lossAtCut(evidence: Evidence, cuts: LineEnding[]): Finding {
  const { tree, truths, viability } = evidence;
  const edited = cuts.filter((ending) => wasEdited(tree, ending));
  const ending = bestOf(edited.length > 0 ? edited : cuts);
  const { thought, mark } = ending;
  const grounds = groundsFor(truths[thought.id].viable);
  const as = (cause: Cause, why: Phrase, cited?: Thought[]): Finding =>
    lost(cause, ending, joinPhrases(why, ...grounds), cited);
  if (edited.length > 0) return as('user', words.edited(thought));
  if (mark?.cause === 'depth') return as('budget', words.outOfDepth(thought));

  const { level, kept, threshold } = rivalsAt(tree, ending);
  if (threshold !== undefined && (scoreOf(thought) ?? 1) < threshold) {
    return as('evaluator', words.belowThreshold(thought, threshold, grounds.length === 0));
  }
  if (kept.length === 0) return as('evaluator', words.left(thought, grounds.length === 0));
  if (kept.some(({ userMark, userScore }) => userMark || userScore !== null)) {
    return as('user', words.displaced(thought));
  }
  if (kept.some(({ id }) => viability[id] === 'unknown')) grounds.push(words.KEPT_UNKNOWN);
  const lowest = kept.reduce((a, b) => (rankOf(b) < rankOf(a) ? b : a));
  const cut = {
    ...{ thought, lowest, viable: cuts.length, rawScale: tree.source !== null },
    allKnown: level.every(({ id, ruling }) => ruling || viability[id] !== 'unknown'),
  };
  if (rankOf(thought) < rankOf(lowest)) return as('evaluator', words.belowTheCut(cut), [lowest]);
  if (rankOf(thought) > rankOf(lowest)) return as('tie', words.passedByLower(cut), [lowest]);
  const tied = level.filter((rival) => rankOf(rival) === rankOf(thought));
  const places = kept.filter((rival) => rankOf(rival) === rankOf(thought)).length;
  return as('tie', words.lostOnTie(cut, tied.length, places), tied);
}

/** What the thought competed with, and which of those took the places. A threshold has none. */
function rivalsAt(
  tree: Tree,
  { thought, mark }: LineEnding,
): { level: Thought[]; kept: Thought[]; threshold?: number } {
  if (!mark) {
    const level = tree.thoughts.filter(({ depth }) => depth === thought.depth);
    const followed = level.filter(({ children }) => children.length > 0);
    const others = level.filter((it) => it !== thought).map((it) => ({ thought: it }));
    return { level, kept: followed.length > 0 ? followed : [bestOf(others).thought] };
  }
  const cut = cutsOf(tree).findLast(({ entrants }) => entrants.includes(thought.id));
  if (!cut || 'threshold' in cut.rule) return { level: [], kept: [], ...cut?.rule };
  const entrants = cut.entrants.map((id) => tree.thoughts[id]);
  const level = entrants.filter((it) => markOf(it)?.mark !== 'duplicate');
  return { level, kept: isCut(thought) ? level.filter((it) => !isCut(it)) : [] };
}

/** Whether a person pruned the thought or a branch above it, or scored it down. */
function wasEdited(tree: Tree, { thought, mark }: LineEnding): boolean {
  const { userScore, judgement } = thought;
  if (userScore !== null && userScore < (judgement?.score ?? 1)) return true;
  return tree.edits.some((edit) => edit.seq === mark?.seq);
}

/** The search settled on a wrong answer while this viable thought was waiting. */
export function lossUntried({ tree, truths }: Evidence, ending: LineEnding): Finding {
  const { thought } = ending;
  const grounds = groundsFor(truths[thought.id].viable);
  const taken = new Set(pathTo(tree, tree.end?.node ?? 0));
  const parent = parentOf(tree, thought);
  const rival = parent && childrenOf(tree, parent).find((it) => taken.has(it));
  if (rival && rankOf(rival) === rankOf(thought)) {
    return lost('tie', ending, joinPhrases(words.tiedUntried(thought, rival), ...grounds), [rival]);
  }
  return lost('evaluator', ending, joinPhrases(words.neverTried(thought), ...grounds));
}
