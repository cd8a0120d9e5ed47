import {
  isEdited,
  lineageOf,
  markOf,
  scoreOf,
  statusOf,
  winningPath,
  type Thought,
  type Tree,
} from '@/lib/core';
import { examine } from '@/lib/diagnosis/examine';
import type { Viability } from '@/lib/diagnosis/truth';
import { CATALOGUE } from '@/lib/engine';
import { wordsInLanguage, type ThoughtGroup } from './lesson';

export type Groups = Map<string, Thought[]>;

/** Whether each thought can still lead to a solution, by id. */
export function truthsIn(tree: Tree): Viability[] {
  return examine(tree, CATALOGUE).viability;
}

/** The thoughts of each group at this moment. A group may refer to those declared before it. */
export function findGroups(tree: Tree, declared: Record<string, ThoughtGroup> = {}): Groups {
  const groups: Groups = new Map();
  const truths = Object.values(declared).some(({ truth }) => truth) ? truthsIn(tree) : [];
  const winners = new Set(winningPath(tree));

  const passes = (thought: Thought, group: ThoughtGroup): boolean => {
    const { id, parents, children, sentence } = thought;
    const is = <T>(wanted: T | undefined, actual: T): boolean =>
      wanted === undefined || wanted === actual;
    const among = (name: string | undefined, ids: () => number[]): boolean =>
      name === undefined || (groups.get(name) ?? []).some((other) => ids().includes(other.id));
    return (
      is(group.kind, thought.kind) &&
      is(group.depth, thought.depth) &&
      is(group.status, statusOf(thought)) &&
      is(group.cause, markOf(thought)?.cause) &&
      is(group.right, thought.final?.right) &&
      is(group.score, scoreOf(thought)) &&
      is(group.winning, winners.has(thought)) &&
      is(group.edited, isEdited(thought)) &&
      is(group.flawed, thought.remark !== undefined) &&
      is(group.visited, thought.visits > 0) &&
      is(group.focus, id === tree.focus) &&
      is(group.branches, children.length > 1) &&
      (group.truth?.includes(truths[id]) ?? true) &&
      is(group.move, sentence?.move) &&
      is(group.candidate && group.candidate === 'right', sentence?.candidate?.right) &&
      thought.text.includes(wordsInLanguage(group.contains ?? '', tree.spec.language)) &&
      among(group.childOf, () => parents) &&
      among(group.parentOf, () => children) &&
      among(group.under, () => lineageOf(tree, parents).map((ancestor) => ancestor.id))
    );
  };

  for (const [name, group] of Object.entries(declared)) {
    const rank = RANKS[group.order ?? 'oldest'];
    const found = tree.thoughts.filter((thought) => passes(thought, group));
    groups.set(name, found.sort((a, b) => rank(b) - rank(a)).slice(0, group.take));
  }
  return groups;
}

/** The highest comes first. */
const RANKS: Record<NonNullable<ThoughtGroup['order']>, (thought: Thought) => number> = {
  oldest: ({ id }) => -id,
  newest: ({ id }) => id,
  highest: (thought) => scoreOf(thought) ?? -1,
  lowest: (thought) => -(scoreOf(thought) ?? 2),
  visits: ({ visits }) => visits,
};
