import { scoreOf, statusOf, type Thought, type ThoughtStatus, type Tree } from '@/lib/core';

export interface Filter {
  hiddenStatuses: readonly ThoughtStatus[];
  minScore?: number;
  maxScore?: number;
  maxDepth?: number;
  /** Only this thought and its ancestors. */
  pathTo?: number;
}

export const NO_FILTER: Filter = { hiddenStatuses: [] };

/** What a person has chosen to see of a tree. */
export interface Narrowing {
  filter: Filter;
  /** Thoughts whose descendants are folded away. */
  collapsed: ReadonlySet<number>;
  /** Whether runs of closed leaves fold into a count. Unset, they do in a large tree. */
  foldsClosed?: boolean;
  /** Parents whose count has been opened. */
  opened: ReadonlySet<number>;
  /** Thoughts that are drawn whatever the rest says, because they were selected. */
  revealed: readonly number[];
}

export const EVERYTHING: Narrowing = {
  filter: NO_FILTER,
  collapsed: new Set(),
  opened: new Set(),
  revealed: [],
};

export function isFiltering({ hiddenStatuses, ...limits }: Filter): boolean {
  return hiddenStatuses.length > 0 || Object.values(limits).some((limit) => limit !== undefined);
}

export function passes(thought: Thought, filter: Filter): boolean {
  const { hiddenStatuses, minScore, maxScore, maxDepth = Infinity, pathTo } = filter;
  if (pathTo !== undefined) return thought.id === pathTo;
  if (thought.depth > maxDepth || hiddenStatuses.includes(statusOf(thought))) return false;
  if (minScore === undefined && maxScore === undefined) return true;
  const score = scoreOf(thought);
  return score !== null && score >= (minScore ?? 0) && score <= (maxScore ?? 1);
}

/** Marks the ancestors of every marked thought. Parents are older, so one pass does it. */
export function markAncestors({ thoughts }: Tree, marks: Uint8Array): Uint8Array {
  for (let id = thoughts.length - 1; id > 0; id--) {
    if (marks[id]) for (const parent of thoughts[id].parents) marks[parent] = 1;
  }
  return marks;
}

/** 1 for each thought that is wanted: it passes, or leads to one that does, and is not folded. */
export function wantedThoughts(tree: Tree, narrowing: Narrowing, forced: Uint8Array): Uint8Array {
  const { filter, collapsed } = narrowing;
  if (!isFiltering(filter) && collapsed.size === 0) return new Uint8Array(forced.length).fill(1);
  const passing = Uint8Array.from(tree.thoughts, (thought) => Number(passes(thought, filter)));
  const wanted = markAncestors(tree, passing);
  const isOpen = (id: number): boolean => wanted[id] === 1 && !collapsed.has(id);
  for (const { id, parents } of tree.thoughts) {
    if (id === 0) wanted[id] = 1;
    else if (!parents.some(isOpen)) wanted[id] = 0;
  }
  return wanted.map((one, id) => one | forced[id]);
}
