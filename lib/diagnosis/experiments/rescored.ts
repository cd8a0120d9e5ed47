import { clip, judgedIn, markOf, type Judgement, type Rivals } from '@/lib/core';
import type { Examination } from '../examine';
import { isCheckedAnswer, type Truth, type Viability } from '../truth';
import { cutAgain, placesHeld } from './cut-again';
import type { FrozenRun } from './frozen';

/** A score, and whether it is kept. `kept` is null where it met no cut, or a vote would decide. */
interface Standing {
  score: number | null;
  kept: boolean | null;
}

/** What may be learned after the experiment has run. */
interface Known {
  truth: Viability;
  verdicts?: Truth;
  /** Its run was lost at this depth. */
  atTheLoss: boolean;
}

/** One thought, old beside new. */
export interface Rescored extends Known {
  run: string;
  label: string | null;
  input: string;
  node: number;
  depth: number;
  seq: number;
  text: string;
  before: Standing;
  after: Standing;
  /** It has no recorded children and no rollouts, so what keeping it would lead to is unknown. */
  unknownFromHere: boolean;
  /** Its source pruned it although its old score would have kept it, so no judge gets the credit. */
  freedByRules: boolean;
  /** It is kept now only because it comes before an equal. */
  byOrder?: boolean;
  isAnswer?: boolean;
  /** It repeats another, and a log went on from it. */
  repeat?: boolean;
  /** It is the last step of a sample, and is kept when that sample is picked. */
  endsSample?: boolean;
  /** The new evaluator's replies about it. */
  replies?: { asked: number; unread: number };
  /** On a cut's first thought: the places that went to lines which no evaluator can be shown. */
  placesHeld?: number;
}

export function knownOf(
  { viability, truths, finding }: Pick<Examination, 'viability' | 'truths' | 'finding'>,
  { node, depth }: Pick<Rescored, 'node' | 'depth'>,
): Known {
  return {
    truth: viability[node],
    verdicts: truths[node],
    atTheLoss: finding.is === 'lost' && finding.depth === depth,
  };
}

/** A group of rivals under their old scores and their `fresh` ones. */
export function compare(
  frozen: FrozenRun,
  { cut, thoughts, depth }: Rivals,
  fresh: Map<number, Judgement>,
): Rescored[] {
  const { run, tree } = frozen;
  const judged = new Set(fresh.keys());
  const scores = { before: judgedIn(tree), after: (id: number) => fresh.get(id)?.score ?? null };
  const decisions = cut && cutAgain(cut, judged, scores);
  const listed = thoughts.filter(({ id }) => !decisions || decisions.has(id));
  return listed.map((thought, index) => {
    const { id: node } = thought;
    const decision = decisions?.get(node);
    const readings = fresh.get(node)?.readings ?? [];
    const unread = readings.filter(({ value }) => value === null).length;
    return {
      ...{ run: run.id, label: run.label, input: run.input, node, depth },
      ...knownOf(frozen, { node, depth }),
      seq: markOf(thought)?.seq ?? tree.seq,
      text: clip(thought.text, 240),
      before: { score: scores.before(node), kept: decision?.before ?? null },
      after: { score: scores.after(node), kept: decision?.after ?? null },
      unknownFromHere: thought.children.length === 0 && !thought.final,
      freedByRules: decision?.notByScore === true && !decision.before,
      ...(decision?.byOrder && { byOrder: true }),
      ...(thought.ruling === 'duplicate' && { repeat: true }),
      ...(isCheckedAnswer(thought) && { isAnswer: true }),
      ...(readings.length > 0 && { replies: { asked: readings.length, unread } }),
      ...(cut && index === 0 && { placesHeld: placesHeld(cut, judged) }),
    };
  });
}

function flips({ before, after }: Rescored): boolean {
  return after.kept !== null && before.kept !== after.kept;
}

/** The lists of thoughts behind an experiment's figures. */
export const CHANGES = {
  // A thought with no score is kept by its place in the list, or by default: nobody rescued it.
  rescued: (it) => flips(it) && it.truth === 'viable' && !it.before.kept && it.after.score !== null,
  lost: (it) => flips(it) && it.truth === 'viable' && !it.after.kept,
  unknown: (it) => flips(it) && it.truth === 'unknown',
  flipped: flips,
  unscored: ({ after }) => after.score === null,
  all: () => true,
} satisfies Record<string, (thought: Rescored) => boolean>;
export type Change = keyof typeof CHANGES;
