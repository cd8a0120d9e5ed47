import { MEASURES, type Amount, type Budget, type Tree } from '@/lib/core';
import { setupOf, type ImproveSetup } from './setup';

// Everything here is counted in steps judged once.

/** A rewriter's call, generously. */
const REWRITE = 4;
/** Fewer rewrites on this much are worth more than many on less. */
const USEFUL_TRAINING = 24;
/** A call is admitted at its worst, so the last of a cap on tokens or money cannot be spent. */
const USABLE: Amount = { calls: 1, tokens: 0.85, cost: 0.85 };
const USUAL_STEPS = 400;

export interface Allowance {
  training: number;
  heldOut: number;
}

/** How often the held-out steps are judged: by the original, and by a new prompt. */
function passesOf(rewrites: number): number {
  return rewrites > 0 ? 2 : 1;
}

function worstPrice({ price }: ImproveSetup): Amount {
  return { ...price, calls: price.samples };
}

function stepsPayable(budget: Budget, price: Amount, spent?: Amount): number {
  const steps = MEASURES.map((it) => {
    const left = (budget[it] ?? Infinity) * USABLE[it] - (spent?.[it] ?? 0);
    return price[it] > 0 ? Math.floor(left / price[it] + 1e-9) : Infinity;
  });
  return Math.max(0, Math.min(...steps));
}

/** Half of the budget is kept for the test, unless it needs less, or must have more. */
function heldOutWithin(capacity: number, { heldOut }: ImproveSetup, rewrites: number): number {
  const half = Math.floor(capacity / 2 / passesOf(rewrites));
  return Math.min(heldOut.steps, Math.max(heldOut.least ?? 0, half));
}

/** The calls of the smallest search that can tell anything; null if the problems are too few. */
export function leastCalls(setup: ImproveSetup, rewrites: number): number | null {
  const { training, heldOut, price } = setup;
  if (training.least === null || heldOut.least === null) return null;
  const steps = (training.least + heldOut.least) * passesOf(rewrites);
  return Math.ceil((steps + (rewrites > 0 ? REWRITE : 0)) * price.samples);
}

/** The budget when none is given. */
export function usualCalls(setup: ImproveSetup, rewrites: number): number {
  const usual = Math.ceil(USUAL_STEPS * Math.max(1, setup.price.samples));
  return Math.max(usual, Math.ceil(1.5 * (leastCalls(setup, rewrites) ?? 0)));
}

/** How the budget is divided before any of it is spent; null if it is too small to tell anything. */
export function allowanceFor(
  setup: ImproveSetup,
  budget: Budget,
  rewrites: number,
): Allowance | null {
  const { least, steps } = setup.training;
  if (least === null || setup.heldOut.least === null) return null;
  const capacity = stepsPayable(budget, worstPrice(setup));
  if (capacity === Infinity) return { training: steps, heldOut: setup.heldOut.steps };
  const heldOut = heldOutWithin(capacity, setup, rewrites);
  const left = capacity - heldOut * passesOf(rewrites);
  const each = (count: number): number => Math.floor((left - count * REWRITE) / (count + 1));
  const most = each(Math.min(1, rewrites));
  if (most < least) return null;
  const useful = Math.min(most, Math.max(least, USEFUL_TRAINING));
  return { training: Math.min(steps, Math.max(useful, each(rewrites))), heldOut };
}

/** The dearest grading so far, where one was whole. Until then, the estimate at its worst. */
function priceSoFar(tree: Tree, training: number): Amount {
  const setup = setupOf(tree.spec);
  const seen = tree.thoughts.flatMap(({ judgedBy }): Amount[] => {
    const calls = judgedBy.flatMap((key) => tree.calls.get(key) ?? []);
    if (calls.length === 0 || calls.length < 0.8 * setup.price.calls * training) return [];
    const total = (read: (call: (typeof calls)[number]) => number | null): number | undefined =>
      calls.some((it) => read(it) === null)
        ? undefined
        : calls.reduce((sum, it) => sum + (read(it) ?? 0), 0) / training;
    const tokens = total((it) => it.inputTokens && it.inputTokens + (it.outputTokens ?? 0));
    return [
      {
        calls: Math.max(setup.price.calls, calls.length / training),
        tokens: tokens ?? setup.price.tokens,
        cost: total((it) => it.cost) ?? setup.price.cost,
      },
    ];
  });
  if (seen.length === 0 || setup.price.calls === 0) return worstPrice(setup);
  const dearest = MEASURES.map((it) => [it, Math.max(...seen.map((price) => price[it]))]);
  return Object.fromEntries(dearest) as Amount;
}

function stepsLeft(tree: Tree, price: Amount, training: number): number {
  const { calls, inputTokens, outputTokens, cost } = tree.spend.total;
  // A prompt that was pruned while it was being graded has cost calls that the log does not list.
  const dropped = tree.thoughts.filter(
    (it) => it.kind === 'revision' && !it.ruling && !it.judgement,
  );
  const spent = { calls, cost, tokens: inputTokens + outputTokens };
  return stepsPayable(tree.spec.budget, price, spent) - dropped.length * training;
}

/** Never more than was planned, so that cheap replies do not raise the cost that was shown. */
function capacityAt({ spec }: Tree, price: Amount): number {
  return Math.min(
    stepsPayable(spec.budget, price),
    stepsPayable(spec.budget, worstPrice(setupOf(spec))),
  );
}

/** The size of the test, which depends on what is left and never on a held-out score. */
export function heldOutSteps(tree: Tree, training: number, rewrites: number): number {
  const setup = setupOf(tree.spec);
  const price = priceSoFar(tree, training);
  const planned = heldOutWithin(capacityAt(tree, price), setup, rewrites);
  const payable = Math.floor(stepsLeft(tree, price, training) / passesOf(rewrites));
  return Math.max(setup.heldOut.least ?? 0, Math.min(planned, payable));
}

/** Whether a rewrite can be written and graded with the test still paid for. */
export function canAffordRewrite(tree: Tree, training: number, tested?: number): boolean {
  const { budget } = tree.spec;
  if (tree.workMs / 1000 > (budget.seconds ?? Infinity) / 3) return false;
  const price = priceSoFar(tree, training);
  const reserve = tested ?? 2 * heldOutWithin(capacityAt(tree, price), setupOf(tree.spec), 1);
  return stepsLeft(tree, price, training) >= 1 + training + reserve;
}

/** What a search uses if every rewrite is legal and none is perfect. */
export function stepsPlanned({ training, heldOut }: Allowance, rewrites: number): number {
  return training * (rewrites + 1) + heldOut * passesOf(rewrites);
}
