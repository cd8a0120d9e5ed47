import { z } from 'zod';
import { groupBy, type Passes } from '@/lib/core';
import { describeAction, type Trial, type TrialAction } from './trial';

export const mergingSchema = z.object({
  /** What must be equal for two actions to be the same: the whole call, or the tool alone. */
  by: z.enum(['call', 'tool']).default('call'),
  /** Tools to leave out, between commas, such as one that only takes notes. */
  skip: z.string().max(10_000).default(''),
});
export type Merging = z.infer<typeof mergingSchema>;

/** A stretch of actions that some trials took alike, up to where they part or end. */
export interface TrialBranch extends Passes {
  /** Null for the first branch, which holds what all the trials share, if anything. */
  parent: number | null;
  /** How many actions come before it. */
  depth: number;
  /** In words. It is empty for trials that ended where others went on. */
  actions: string[];
  /** The first action's tool, and the arguments in which it differs from a sibling's call of it. */
  tool: string | null;
  differs: string[];
  /** Each trial's own thought for each action, or its last thought if there is no action. */
  trials: { run: string; id: string | null; passed: boolean | null; nodes: number[] }[];
}

export function countPasses(trials: readonly Pick<Trial, 'passed'>[]): Passes {
  const count = (verdict: boolean | null): number =>
    trials.filter(({ passed }) => passed === verdict).length;
  return { passed: count(true), failed: count(false), unknown: count(null) };
}

/**
 * The trials of one task as a tree, parents first. Only tool calls are compared: no two trials
 * word their messages alike, so comparing those would part them all at once.
 */
export function mergeTrials(trials: readonly Trial[], { by, skip }: Merging): TrialBranch[] {
  const keyOf = (action: TrialAction): string => (by === 'tool' ? action.tool : action.key);
  const skipped = new Set(skip.split(',').filter(Boolean));
  const all = trials.map((trial) => {
    const actions = trial.actions.filter(({ tool }) => !skipped.has(tool));
    return { ...trial, actions: inFixedOrder(actions, keyOf) };
  });

  const branches: TrialBranch[] = [];
  const waiting = [{ group: all, parent: null as number | null, depth: 0, rivals: [all] }];
  for (const { group, parent, depth, rivals } of waiting) {
    let end = depth;
    const partAt = (at: number): Trial[][] =>
      groupBy(group, ({ actions }) => actions[at] && keyOf(actions[at]));
    while (group[0].actions[end] && partAt(end).length === 1) end += 1;

    const shared = group[0].actions.slice(depth, end);
    const others = rivals.flatMap(([{ actions }]) => actions[depth] ?? []);
    const differs = by === 'call' && shared[0] ? differences(shared[0], others) : [];
    branches.push({
      ...{ parent, depth, differs, tool: shared[0]?.tool ?? null, ...countPasses(group) },
      actions: shared.map((it, i) =>
        by === 'tool' ? it.tool : describeAction(it, i ? [] : differs),
      ),
      trials: group.map(({ run, id, passed, actions, last }) => {
        const nodes = actions.slice(depth, end).map(({ node }) => node);
        return { run, id, passed, nodes: nodes.length > 0 ? nodes : [parent === null ? 0 : last] };
      }),
    });
    const parts = partAt(end);
    if (parts.length === 1) continue;
    for (const part of parts) {
      waiting.push({ group: part, parent: branches.length - 1, depth: end, rivals: parts });
    }
  }
  return branches;
}

/** Calls that were made at once have no order of their own. */
function inFixedOrder(actions: TrialAction[], keyOf: (it: TrialAction) => string): TrialAction[] {
  return groupBy(actions, ({ turn }) => turn).flatMap((turn) =>
    turn.sort((a, b) => keyOf(a).localeCompare(keyOf(b))),
  );
}

function differences(action: TrialAction, others: TrialAction[]): string[] {
  const calls = others.filter(({ tool }) => tool === action.tool);
  const names = new Set(calls.flatMap((call) => Object.keys(call.arguments)));
  return [...names].filter((name) =>
    calls.some((call) => call.arguments[name]?.hash !== action.arguments[name]?.hash),
  );
}
