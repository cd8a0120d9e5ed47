import {
  changeLimits,
  counted,
  DEFAULT_BUDGET,
  joinPhrases,
  PlainError,
  say,
  type Amount,
  type Budget,
  type LimitChanges,
  type Measure,
  type Phrase,
  type Tree,
} from '@/lib/core';
import { plus, type Account } from './account';
import type { OpenAccount } from './books';

/** A run has reached a limit of its own that is not on money, which ends it. */
export class BudgetReached extends PlainError {}

/** The next call might pass any other cap, which pauses the work. */
export class CapReached extends PlainError {
  constructor(
    phrase: Phrase,
    readonly account: Account,
  ) {
    super(phrase);
  }
}

const UNITS = {
  calls: ['call', '次调用'],
  tokens: ['token', '个词元'],
  thoughts: ['thought', '个想法'],
  seconds: ['second', '秒'],
} as const;

const WHOSE = {
  run: say('the', ''),
  batch: say("the batch's", '批次的'),
  experiment: say("the experiment's", '实验的'),
  grading: say("the grading's", '评测的'),
  rollouts: say("the rollouts'", '推演的'),
  reading: say("the reading's", '解读的'),
};
const RAISE_IT = say('Raise it to go on.', '调高后可以继续。');

/** Why an account turns away a call that could use `worst`. */
export function refusalBy(
  { account, balance }: OpenAccount,
  measure: Measure,
  worst: Amount,
): PlainError {
  const { known, assumed } = balance;
  const cap = account.terms.limits()[measure] as number;
  const round = (figure: number): number =>
    measure === 'cost' ? Number(figure.toPrecision(3)) : Math.round(figure);
  const [used, more] = [plus(known, assumed)[measure], worst[measure]].map(round);
  const whose = WHOSE[account.holder];
  const limit =
    measure === 'cost'
      ? say(`${whose.en} spending cap of ${cap}`, `${whose.zh}花费上限 ${cap}`)
      : say(
          `${whose.en} budget of ${counted(cap, UNITS[measure][0])}`,
          `${whose.zh}预算（${cap} ${UNITS[measure][1]}）`,
        );
  const parts = [
    measure === 'calls'
      ? say(`The next call would pass ${limit.en}.`, `下一次调用会超过${limit.zh}。`)
      : say(
          `The next call could pass ${limit.en}: ${used} is used, and it could take ${more} more.`,
          `下一次调用可能超过${limit.zh}：已用 ${used}，这次最多还要 ${more}。`,
        ),
  ];
  if (assumed.calls > 0) {
    parts.push(
      say(
        `That counts ${counted(assumed.calls, 'call')} with no known usage (cut off, or not reported) at the worst.`,
        `其中有 ${assumed.calls} 次调用用量未知（被中断或未报告），按最坏情况计算。`,
      ),
    );
  }
  const why = joinPhrases(...parts, RAISE_IT);
  const ends = account.holder === 'run' && measure !== 'cost';
  return ends ? new BudgetReached(why) : new CapReached(why, account);
}

function reached(name: keyof typeof UNITS, budget: Budget, used: number): Phrase | undefined {
  const limit = budget[name];
  if (limit === undefined || used < limit) return undefined;
  const [en, zh] = UNITS[name];
  const what = say(
    `The budget of ${counted(limit, en)} is used up.`,
    `${limit} ${zh}的预算已用完。`,
  );
  return joinPhrases(what, RAISE_IT);
}

/** Why no further slow action may be committed. It reads the log alone, so concurrency cannot move it. */
export function treeLimit(tree: Tree, grows: boolean): Phrase | undefined {
  const { budget } = tree.spec;
  const { inputTokens, outputTokens } = tree.spend.total;
  return (
    reached('tokens', budget, inputTokens + outputTokens) ??
    reached('seconds', budget, tree.workMs / 1000) ??
    (grows ? reached('thoughts', budget, tree.thoughts.length) : undefined)
  );
}

/** A run is never without the default limits, so clearing one of those restores it. */
export function changedBudget(budget: Budget, changes?: LimitChanges<Budget>): Budget {
  const changed = changeLimits(budget, changes);
  for (const name of ['calls', 'thoughts'] as const) {
    if (changes?.[name] === null) changed[name] = DEFAULT_BUDGET[name];
  }
  return changed;
}
