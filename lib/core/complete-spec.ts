import type { Budget, PracticeDials, RunSpec } from './spec';

export const DEFAULT_BUDGET = { calls: 2000, thoughts: 200_000 } satisfies Budget;

/** The practice model makes each mistake at its usual rate. */
export const USUAL_DIAL = 1;
const USUAL_PRACTICE: PracticeDials = {
  mistakes: USUAL_DIAL,
  slips: USUAL_DIAL,
  misses: USUAL_DIAL,
  misjudgements: USUAL_DIAL,
  unreadable: USUAL_DIAL,
};

/** Fills in what a spec leaves out, without checking it against any task or strategy. */
export function completeSpec(
  given: Pick<RunSpec, 'task' | 'input' | 'strategy' | 'model'> & Partial<RunSpec>,
): RunSpec {
  const { task, input, strategy, model } = given;
  return {
    task,
    input,
    strategy,
    options: given.options ?? {},
    model,
    proposer: given.proposer ?? { kind: 'propose' },
    evaluator: given.evaluator ?? { kind: 'none' },
    backtracker: given.backtracker ?? {},
    critic: given.critic ?? {},
    budget: { ...DEFAULT_BUDGET, ...given.budget },
    practice: given.practice ?? { ...USUAL_PRACTICE },
    language: given.language ?? 'en',
    concurrency: given.concurrency ?? 8,
    seed: given.seed ?? 1,
  };
}
