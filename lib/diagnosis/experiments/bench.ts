import {
  choose,
  completeSpec,
  HUMAN_MODEL,
  inField,
  InputError,
  modelFor,
  say,
  type Budget,
  type Judgement,
  type MethodSpec,
  type RunSpec,
  type Tally,
  type Thought,
  type Tree,
} from '@/lib/core';
import { planFor, type Environment } from '@/lib/engine';
import {
  Account,
  Caller,
  contextFor,
  Halted,
  Journal,
  Ledger,
  Purse,
  Resources,
  type Plan,
  type Shift,
} from '@/lib/runner';
import { MemoryStore } from '@/lib/store/memory-store';
import { groupedBy } from '../statistics';

/** The evaluator on trial, and the limits that all of its calls share. */
export interface Trial {
  evaluator: MethodSpec;
  model: string;
  budget: Budget;
  concurrency: number;
}

type Problem = Pick<RunSpec, 'task' | 'input' | 'language'> &
  Partial<Pick<RunSpec, 'seed' | 'practice'>>;

/** Looks the evaluator up for one problem, and refuses, before any call, what cannot work. */
export function planTrial(problem: Problem, trial: Trial, environment: Environment): Plan {
  const { task, input, language, seed, practice } = problem;
  const [strategy] = choose(environment.catalogue.tasks, task, 'task').strategies;
  const spec = completeSpec({ task, input, language, seed, practice, strategy, ...trial });
  // An experiment is as large as its candidates, so a run's default budget does not apply.
  const plan = planFor({ ...spec, budget: trial.budget }, environment);
  if (plan.evaluator.id === 'human') throw new InputError(BY_HAND);
  plan.evaluator.verify?.(plan, plan.evaluatorOptions);
  if (plan.evaluator.asksModel) {
    const name = modelFor(plan.spec, 'evaluator');
    if (name === HUMAN_MODEL) throw new InputError(BY_HAND);
    inField('evaluator.model', () => plan.model(name));
    plan.checkPrices();
  }
  return plan;
}

const BY_HAND = say(
  'evaluator: an experiment cannot wait for a person. To judge thoughts yourself, label them.',
  'evaluator：实验无法等待人工回答。想亲自评判想法，请直接给它们加标注。',
);

/** Scores thoughts outside any run, through one purse. */
export class Bench {
  private readonly journal: Journal;
  private readonly caller: Caller;
  private readonly resources = new Resources();
  private failure?: { error: unknown };

  constructor(
    purse: Purse,
    private readonly shift?: Shift,
  ) {
    this.journal = purse.journal;
    this.caller = new Caller(purse, { onLive() {}, onWait() {}, onNote() {} });
    shift?.paused.addEventListener('abort', () => purse.wake());
  }

  /** A bench that keeps nothing, under the trial's limits. */
  static inMemory({ budget, concurrency }: Trial): Bench {
    const store = new MemoryStore();
    const terms = { limits: () => ({ ...budget, concurrency }), earlier: () => [] };
    const account = new Account(store, 'run', 'bench', terms);
    return new Bench(new Purse(new Ledger(store), [account], new Journal(store, 'bench')));
  }

  get spent(): Tally {
    return this.journal.spent;
  }

  /**
   * A judgement for each of the rivals, in order. After a failure no call starts, and the first
   * failure is thrown once those in flight have landed. `dropped` halts these rivals alone.
   */
  async judge(
    plan: Plan,
    tree: Tree,
    rivals: Thought[],
    dropped?: AbortSignal,
  ): Promise<Judgement[]> {
    const judged = new Map<Thought, Judgement>();
    const confirm = (): void => {
      this.confirm();
      if (dropped?.aborted) throw new Halted();
    };
    await Promise.all(
      groupsOf(plan, rivals).map(async (thoughts) => {
        try {
          const judgements = await this.judgeGroup(plan, tree, thoughts, confirm);
          thoughts.forEach((thought, index) => judged.set(thought, judgements[index]));
        } catch (error) {
          if (!(error instanceof Halted)) this.fail(error);
        }
      }),
    );
    confirm();
    return rivals.map((thought) => judged.get(thought) as Judgement);
  }

  /** No call starts after this. */
  fail(error: unknown): void {
    this.failure ??= { error };
  }

  /** Throws when no new call may start. */
  confirm(): void {
    if (this.failure) throw this.failure.error;
    this.shift?.paused.throwIfAborted();
  }

  private async judgeGroup(
    plan: Plan,
    tree: Tree,
    thoughts: Thought[],
    confirm: () => void,
  ): Promise<Judgement[]> {
    const { caller, journal, resources } = this;
    const { context, callsUsed } = contextFor(
      { tree, caller, journal, resources },
      {
        plan,
        nodes: thoughts.map(({ id }) => id),
        signal: this.shift?.stopped ?? new AbortController().signal,
        confirm,
      },
    );
    try {
      const lent = { ...context, oracle: plan.task.oracle };
      return await plan.evaluator.judge(lent, { thoughts, round: 0 }, plan.evaluatorOptions);
    } finally {
      await callsUsed().catch(() => undefined);
    }
  }
}

function groupsOf({ evaluator, evaluatorOptions }: Plan, rivals: Thought[]): Thought[][] {
  const grouping = evaluator.grouping?.(evaluatorOptions) ?? 'each';
  const group = (it: Thought): number =>
    ({ each: it.id, siblings: it.parents[0], all: 0 })[grouping];
  return groupedBy(rivals, group).map(([, thoughts]) => thoughts);
}
