import {
  scoreOf,
  type OpenTask,
  type Phrase,
  type Strategy,
  type Thought,
  type Tree,
} from '@/lib/core';
import type { Cause } from './causes';
import type { Truths } from './truth';

export interface Evidence extends Truths {
  tree: Tree;
  task: OpenTask | undefined;
  /** Undefined for an imported tree that names no strategy of ours. */
  strategy: Strategy | undefined;
}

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
  /** It has no cause on this evidence. The truth of the `unsettled` thoughts would give it one. */
  | { is: 'unknown'; why: Phrase; unsettled?: number[] }
  /** `unchecked` gave an answer that nothing can check. */
  | { is: 'solved' | 'alive' | 'unchecked'; why: Phrase };

export function lost(
  cause: Cause,
  { thought, depth, seq }: { thought: Thought; depth: number; seq: number },
  why: Phrase,
  cited?: Thought[],
): Finding {
  const loss = { cause, depth, node: thought.id, seq, why };
  return { is: 'lost', ...loss, ...(cited && { cited: cited.map(({ id }) => id) }) };
}

/** Unscored ranks last. */
export function rankOf(thought: Thought): number {
  return scoreOf(thought) ?? -1;
}

/** The first of those whose thought scored highest. */
export function bestOf<T extends { thought: Thought }>(items: T[]): T {
  return items.reduce((best, it) => (rankOf(it.thought) > rankOf(best.thought) ? it : best));
}

/** Whether a solver can judge every step, as in a puzzle. */
export function isExact({ task }: Evidence): boolean {
  return task?.oracle !== undefined && !task.problem.freeText;
}
