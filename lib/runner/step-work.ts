import type { Action, CallRef, EventBody, Result, Tree, UnsealedEvent } from '@/lib/core';
import { birthsFrom, ruleOutRepeats } from './births';
import { BudgetReached, treeLimit } from './budget';
import type { Caller } from './caller';
import { answersIn, contextFor, refTo, type RunServices } from './context';
import { Halted } from './job';
import { yieldToEventLoop } from './pacing';
import { perform } from './perform';
import type { Plan } from './plan';

export interface StepContext extends RunServices {
  plan: Plan;
  signal: AbortSignal;
  /** Whether new calls may still start. */
  mayDispatch(): boolean;
  commit(event: UnsealedEvent): void;
  /** Waits between two commits of a step that has this many actions. */
  rest(actions: number): Promise<void> | undefined;
}

type Landing = { result: Result; calls: CallRef[] } | { error: unknown };

/**
 * Does what is left of the pending step. Actions run in parallel and are committed in slot order,
 * so the log is the same at any concurrency. It throws the first failure, once nothing is in flight.
 */
export async function finishStep(place: StepContext): Promise<void> {
  const { tree, plan } = place;
  const { pending } = tree;
  if (!pending) return;
  const { actions, by, done: first } = pending;
  let failed = false;
  const confirm = (): void => {
    if (failed || tree.pending !== pending || !place.mayDispatch()) throw new Halted();
  };
  const checkBudget = (action: Action): void => {
    const limit = isSlow(action) ? treeLimit(tree, action.do === 'expand') : undefined;
    if (limit) throw new BudgetReached(limit);
  };

  const land = async (action: Action): Promise<Landing> => {
    const callOrigin = { plan, nodes: nodesOf(action), signal: place.signal, confirm };
    const { context, callsUsed } = contextFor(place, callOrigin);
    try {
      checkBudget(action);
      // A decision that the step has announced lands even if a pause came in between.
      if (isSlow(action)) confirm();
      return { result: await perform(plan, context, action), calls: await callsUsed() };
    } catch (error) {
      await callsUsed().catch(() => undefined);
      // A spent budget turns later calls away by itself, and must not halt the earlier slots.
      if (!(error instanceof BudgetReached)) failed = true;
      return { error };
    }
  };

  const landings = inParallel(actions.slice(first), plan.spec.concurrency, land);
  try {
    for (let slot = first; slot < actions.length; slot++) {
      const landing = await landings[slot - first];
      if (tree.pending !== pending) return;
      checkBudget(actions[slot]);
      if ('error' in landing) throw await rootCause(landing.error, landings);
      const calls = landing.calls.length > 0 ? landing.calls : undefined;
      const body = bodyOf(plan, tree, actions[slot], landing.result);
      place.commit(Object.assign({}, body, { by, slot, calls }));
      if (slot + 1 < actions.length) await place.rest(actions.length);
    }
  } finally {
    failed = true;
    await Promise.all(landings);
  }
}

/** The event for what has arrived of the pending action's reply, where the strategy can use that. */
export function partEvent(plan: Plan, tree: Tree, caller: Caller): UnsealedEvent | undefined {
  const { pending } = tree;
  const action = pending?.actions[pending.done];
  const call = action?.do === 'expand' && plan.strategy.keepPart && caller.keepPart();
  if (!call) return undefined;
  const part = plan.strategy.keepPart!(tree, plan.task.problem, action, answersIn(call)[0]);
  const { by, done: slot } = pending!;
  return {
    ...bodyOf(plan, tree, action, { type: 'expand', ...part }),
    by,
    slot,
    calls: [refTo(call)],
  };
}

/** A slot that was halted by another's failure reports that failure. */
async function rootCause(error: unknown, landings: Promise<Landing>[]): Promise<unknown> {
  if (!(error instanceof Halted)) return error;
  const errors = (await Promise.all(landings)).flatMap((it) => ('error' in it ? [it.error] : []));
  return errors.find((it) => !(it instanceof Halted || it instanceof BudgetReached)) ?? error;
}

/**
 * Starts the work in order, `width` at a time. It must not reject. Unlike p-limit, this gives each
 * result before it lets the event loop turn, so instant replies cannot starve a Pause.
 */
function inParallel<T, R>(items: T[], width: number, work: (item: T) => Promise<R>): Promise<R>[] {
  const settle: ((result: R) => void)[] = [];
  const results = items.map(() => new Promise<R>((resolve) => settle.push(resolve)));
  let next = 0;
  const worker = async (): Promise<void> => {
    while (next < items.length) {
      const index = next++;
      settle[index](await work(items[index]));
      if (next < items.length) await yieldToEventLoop();
    }
  };
  for (let i = 0; i < Math.min(width, items.length); i++) void worker();
  return results;
}

function isSlow(action: Action): boolean {
  return action.do === 'expand' || action.do === 'score' || action.do === 'visit';
}

function nodesOf(action: Action): number[] {
  if (action.do === 'score') return action.nodes;
  if (action.do === 'backtrack') return [action.from];
  return action.do === 'prune' || action.node === undefined ? [] : [action.node];
}

function bodyOf({ task }: Plan, tree: Tree, action: Action, result: Result): EventBody {
  if (result.type === 'score' && action.args?.asked !== undefined) {
    // The person asked for this judgement, so it replaces their own score.
    const scores = result.scores.map((entry) =>
      entry.node === action.args?.asked ? { ...entry, byHand: null } : entry,
    );
    return { type: 'score', scores };
  }
  if (result.type !== 'expand') return result;
  if (action.do !== 'expand') throw new Error(`A ${action.do} action gave thoughts.`);
  const { node, via } = action;
  const drafts =
    via === undefined ? ruleOutRepeats(tree, task.problem, node, result.drafts) : result.drafts;
  const ignored = result.ignored?.length ? result.ignored : undefined;
  const thoughts = birthsFrom(tree, node, drafts);
  return { type: 'expand', node, via, thoughts, ignored, why: result.why };
}
