import { apply, seal, type Step, type Tree, type UnsealedEvent } from '@/lib/core';
import { decided, groupScoring } from './perform';
import type { Plan } from './plan';

/** No strategy here takes nearly so many steps without a call. */
const MOST_STEPS = 1000;

/** A run as it will be just before its next call, or at its end if that comes first. */
export interface Future {
  tree: Tree;
  /** What the strategy will write on the way. */
  events: UnsealedEvent[];
  /** The step that needs a call. */
  step?: Step;
}

/** A copy of the tree with these events applied. */
export function supposing(tree: Tree, ...events: UnsealedEvent[]): Tree {
  const copy: Tree = {
    ...tree,
    thoughts: tree.thoughts.map((it) => ({ ...it, children: [...it.children] })),
    pending: tree.pending && { ...tree.pending },
    cuts: new Map(tree.cuts),
    backtracks: [...tree.backtracks],
    edits: [...tree.edits],
    touched: [...tree.touched],
  };
  for (const event of events) applyNext(copy, event);
  return copy;
}

export function applyNext(tree: Tree, event: UnsealedEvent): void {
  apply(tree, seal(event, tree.seq + 1, 0));
}

/** Strategies keep no state, so on a copy of the tree they take the steps that they will take. */
export function lookAhead(plan: Plan, now: Tree): Future {
  const tree = supposing(now);
  const events: UnsealedEvent[] = [];
  for (let count = 0; count < MOST_STEPS && !tree.end && !tree.pending; count++) {
    const planned = plan.strategy.next(tree, plan.options);
    const step = { ...planned, actions: groupScoring(plan, tree, planned.actions) };
    const results = step.actions.flatMap((action) => decided(plan, action) ?? []);
    if (results.length < step.actions.length) return { tree, events, step };
    const written: UnsealedEvent[] = [
      { type: 'step', by: 'strategy', ...step },
      ...results.map((result, slot) => ({ ...result, by: 'strategy' as const, slot })),
    ];
    for (const event of written) applyNext(tree, event);
    events.push(...written);
  }
  return { tree, events };
}
