import { childrenOf, isRuledOut } from '@/lib/core';
import type { CommonOptions, Cut, Phrase, Step, Thought, Tree } from '@/lib/core';
import { byScore } from '../steps';

/** The rival thoughts for one part of the problem. An operation turns lanes into lanes. */
export type Lane = Thought[];

/** Work that the plan has reached and that is not done yet, with the thoughts that it uses. */
export interface Blocked {
  step: Step;
  uses: Thought[];
}

export type Passage = Lane[] | Blocked;

/** One reading of the plan against the tree. Nothing in it outlasts the step. */
export interface Walk {
  tree: Tree;
  options: CommonOptions;
  /** Every thought that the plan has come across, under today's scores and edits. */
  reached: Set<Thought>;
  /** What should become of a thought: the reason to cut it, or null to have it open. */
  verdicts: Map<Thought, Phrase | null>;
  cuts: Cut[];
}

/** The strategy's own marks do not count here, because each walk decides them afresh. */
export function isUsable(thought: Thought): boolean {
  return !isRuledOut(thought) && thought.userMark?.mark !== 'pruned';
}

export function isPinned(thought: Thought): boolean {
  return thought.userMark?.mark === 'kept';
}

/** The problem and its parts are work to be done; every other thought is a draft of it. */
export function isDraft(thought: Thought): boolean {
  return thought.kind !== 'problem' && thought.meta?.part === undefined;
}

export function addedTo(tree: Tree, thought: Thought): Thought[] {
  return childrenOf(tree, thought).filter((child) => child.byUser && isUsable(child));
}

/** Takes results into a lane. A person's own version of a draft stands in for it. */
export function enter(walk: Walk, results: Thought[]): Lane {
  const lane: Lane = [];
  const queue = results.filter(isUsable);
  for (const thought of queue) {
    walk.reached.add(thought);
    if (thought.mark?.cause === 'abandoned') walk.verdicts.set(thought, null);
    const versions = isDraft(thought) ? addedTo(walk.tree, thought) : [];
    if (versions.length === 0) lane.push(thought);
    for (const version of versions) queue.push(version);
  }
  return lane;
}

/** A tie goes to a person's thought, then to the lane's order. */
export function inTieOrder(lane: Lane): Lane {
  return lane.toSorted((a, b) => Number(b.byUser) - Number(a.byUser));
}

/** Best first and unscored last. */
export function ranked(lane: Lane): Lane {
  return inTieOrder(lane).sort(byScore);
}
