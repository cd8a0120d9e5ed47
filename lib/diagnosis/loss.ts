import {
  checkAtEnd,
  childrenOf,
  joinPhrases,
  pathTo,
  type Expansion,
  type OpenTask,
  type Phrase,
  type Thought,
  type Tree,
} from '@/lib/core';
import type { Cause } from './causes';
import { endingsOf, isViable, lastEndings, type LineEnding } from './endings';
import { bestOf, isExact, lost, rankOf, type Evidence, type Finding } from './finding';
import { doubtAbout } from './grounds';
import { lossAmongSamples, lossAtTheGoal, sampleEnds } from './loss-at-answer';
import { lossAtCut, lossUntried } from './loss-at-cut';
import { lossOfAgent } from './loss-of-agent';
import * as words from './loss-sentences';
import { isProof } from './truth';

/** A run is lost where its last viable line ends. Short of evidence for that, it has no cause. */
export function findLoss(evidence: Evidence): Finding {
  const plain = lossOfAgent(evidence) ?? withoutSearching(evidence) ?? lossAmongSamples(evidence);
  if (plain) return plain;

  const { tree } = evidence;
  const endings = endingsOf(evidence);
  const goals = endings.filter(({ how }) => how === 'goal');
  const open = endings.filter(({ how }) => how === 'open');
  const waiting = goals.length + open.length;
  if (!tree.end && waiting > 0) return { is: 'alive', why: words.alive(waiting) };
  if (goals.length > 0) return lossAtTheGoal(evidence, goals);
  const unfinished = open.length > 0 ? leftOpen(evidence, open) : undefined;
  if (unfinished) return unfinished;

  const last = lastEndings(evidence, endings);
  const cuts = last.filter((it) => it.how === 'cut' && isViable(it));
  if (cuts.length > 0) return lossAtCut(evidence, cuts);
  const unsettled = unsettledAmong(evidence, endings);
  if (unsettled.length === 0 && last.length > 0) return notProposed(evidence, last);
  const ids = unsettled.toSorted(byPromise).map(({ thought }) => thought.id);
  return { is: 'unknown', why: whyUnknown(evidence, unsettled), unsettled: ids };
}

/** First what was never followed, then the lines that failed. A shallow thought settles more. */
function byPromise(a: LineEnding, b: LineEnding): number {
  const [first, second] = [a.thought, b.thought];
  const followed = Number(a.how === 'barren') - Number(b.how === 'barren');
  return followed || first.depth - second.depth || rankOf(second) - rankOf(first);
}

/**
 * A wrong answer does not show where its line went wrong. But once a search has followed every
 * line to one, no evaluator could have done better, and that much is enough for a cause.
 */
function unsettledAmong(evidence: Evidence, endings: LineEnding[]): LineEnding[] {
  const last = new Set(lastEndings(evidence, endings));
  const unknown = endings.filter((it) => !isViable(it) && (last.has(it) || it.how === 'open'));
  const allFollowed = unknown.every(({ how }) => how === 'barren');
  return allFollowed && (evidence.strategy?.searches || isExact(evidence)) ? [] : unknown;
}

function withoutSearching(evidence: Evidence): Finding | undefined {
  const { tree, truths, viability } = evidence;
  const { end, thoughts } = tree;
  if (end?.outcome === 'solved') return { is: 'solved', why: words.WAS_SOLVED };
  if (viability[0] === 'dead' && isProof(truths[0].viable)) {
    return lost('unsolvable', { thought: thoughts[0], depth: 0, seq: 1 }, words.UNSOLVABLE);
  }
  const answer = end?.node === undefined ? 'unknown' : viability[end.node];
  if (end?.outcome === 'answered' && answer === 'viable') return { is: 'solved', why: words.GOOD };
  if (answer !== 'unknown') return undefined;
  if (checkAtEnd(tree)?.verdict === 'unknown') return { is: 'unchecked', why: words.UNDECIDED };
  const samples = tree.source ? sampleEnds(evidence) : [];
  if (samples.length > 0 && samples.every(({ id }) => viability[id] === 'unknown')) {
    if (end?.outcome !== 'exhausted') return { is: 'unchecked', why: words.NO_KEY };
  }
  return end?.outcome === 'answered' ? { is: 'unchecked', why: words.UNCHECKED } : undefined;
}

/** The run ended while hopeful thoughts were still waiting. Undefined if that explains nothing. */
function leftOpen(evidence: Evidence, open: LineEnding[]): Finding | undefined {
  const { tree } = evidence;
  const viable = open.filter(({ thought }) => evidence.viability[thought.id] === 'viable');
  const ending = bestOf(viable.length > 0 ? viable : open);
  const { thought } = ending;
  const { outcome, node, why = words.VIABILITY_UNKNOWN } = tree.end ?? {};
  if (wasStopped(tree)) return lost('user', ending, words.stopped(viable.length));
  if (outcome === 'budget')
    return lost('budget', ending, words.outOfBudget(thought, viable.length));
  const settled = outcome === 'answered' || node !== undefined;
  if (viable.length === 0) return settled || tree.source ? undefined : lost('budget', ending, why);
  if (settled) return lossUntried(evidence, ending);
  if (outcome === 'stopped') return { is: 'unknown', why: words.logBreaksOff(viable.length) };
  return lost('budget', ending, words.outOfDepth(thought));
}

/** An imported tree that does not say how it ended is `stopped` too, but by nobody. */
function wasStopped({ end }: Tree): boolean {
  return end?.outcome === 'stopped' && end.by !== 'strategy';
}

function whyUnknown({ tree, truths }: Evidence, unsettled: LineEnding[]): Phrase {
  const untried = unsettled.filter(({ how }) => how !== 'barren').length;
  if (unsettled.length === 0 || tree.end?.outcome === 'stopped') return words.VIABILITY_UNKNOWN;
  if (untried > 0) return words.neverFollowed(untried);
  const line = pathTo(tree, unsettled[0].thought.id);
  return words.wentWrongSomewhere(line.find(({ id }) => truths[id].correct?.value === false));
}

function notProposed(evidence: Evidence, last: LineEnding[]): Finding {
  const { tree, task, truths, viability, strategy } = evidence;
  const barren = last.filter(({ how }) => how === 'barren');
  const parents = barren.map(({ thought }) => thought);
  const children = parents.flatMap((parent) => childrenOf(tree, parent));
  // A chain may talk around its steps, so its other lines count only where it has no step at all.
  const replies = parents.flatMap(({ expansions }) => expansions);
  const ignored = ignoredLines(
    replies.filter(({ born }) => strategy?.searches || born.length === 0),
    task,
  );
  const junk = children.filter(({ id }) => viability[id] === 'junk').length + ignored.length;
  const isIllegal = ({ id, ruling }: Thought): boolean =>
    viability[id] === 'illegal' || (ruling === 'illegal' && viability[id] !== 'junk');
  const ending = bestOf(barren);
  const { thought, depth } = ending;
  const seq = barren.reduce((latest, it) => Math.max(latest, it.seq), 0);
  const tally = {
    ...{ thought, depth, junk, parents: parents.length, lines: children.length + ignored.length },
    illegal: children.filter(isIllegal).length,
  };
  const doubt = doubtAbout(children.map(({ id }) => truths[id].viable));
  const as = (cause: Cause, why: Phrase): Finding =>
    lost(cause, { thought, depth, seq }, joinPhrases(why, ...doubt), [...parents, ...children]);
  if (junk * 2 > tally.lines) return as('format', words.unreadable(tally));
  if (!barren.every(isViable) && !isExact(evidence)) {
    return as('generator', words.allFollowed(ending.lastViable));
  }
  if (children.length !== 1) return as('generator', words.noneViable(tally));
  const [only] = children;
  const why = words.wrongTurn(only, tally.illegal > 0);
  return lost('generator', { thought: only, depth, seq }, joinPhrases(why, ...doubt));
}

/** The lines of replies that were not steps. Steps beyond `maxChildren` are left out. */
export function ignoredLines(replies: Expansion[], task: OpenTask | undefined): string[] {
  const lines = replies.flatMap(({ ignored }) => ignored);
  return lines.filter((line) => !task?.problem.isStep(line));
}
