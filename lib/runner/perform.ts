import {
  draftStep,
  joinPhrases,
  merged,
  say,
  type Action,
  type ActionOf,
  type Context,
  type Draft,
  type Phrase,
  type Proposal,
  type Result,
  type Tree,
} from '@/lib/core';
import type { Plan } from './plan';

/** Does one action. It changes nothing: the runner commits the results in order. */
export async function perform(plan: Plan, context: Context, action: Action): Promise<Result> {
  if (context.problem.prepare) await context.problem.prepare();
  if (action.via !== undefined) {
    const performer = plan.strategy.performers?.[action.via];
    if (!performer) throw new Error(`${plan.strategy.id} has no performer "${action.via}".`);
    return performer(context, action);
  }
  switch (action.do) {
    case 'expand':
      return { type: 'expand', ...(await expand(plan, context, action)) };
    case 'score': {
      const thoughts = action.nodes.map((id) => context.tree.thoughts[id]);
      const judgements = await plan.evaluator.judge(
        merged(context, { oracle: plan.task.oracle }),
        { thoughts, round: action.round },
        plan.evaluatorOptions,
      );
      const scores = action.nodes.map((node, i) => ({ node, judgement: judgements[i] }));
      return { type: 'score', scores };
    }
    default:
      return decided(plan, action)!;
  }
}

/** The result of an action that only records what the strategy decided, and so needs no call. */
export function decided(
  plan: Plan,
  action: Action,
): Exclude<Result, { type: 'expand' }> | undefined {
  if (action.via !== undefined) return undefined;
  switch (action.do) {
    case 'prune':
      return { type: 'prune', marks: action.marks };
    case 'backtrack': {
      const { from, to, marks, retry, why } = action;
      return { type: 'backtrack', from, to, marks, retry, why };
    }
    case 'visit':
      return {
        type: 'visit',
        node: action.node,
        reward: action.reward ?? 0,
        rollout: action.rollout,
      };
    case 'end': {
      const { outcome, node, answer } = action;
      const why = outcome === 'exhausted' ? withHindsight(plan, action.why) : action.why;
      return { type: 'end', outcome, node, answer, why };
    }
  }
}

/** Once the search is over, the truth can no longer steer it, and tells whose failure it was. */
function withHindsight({ task }: Plan, why: Phrase): Phrase {
  const truth = task.oracle?.(task.problem.start);
  if (truth !== 'no') return why;
  return joinPhrases(say('This problem has no solution.', '这道题无解。'), why);
}

async function expand(plan: Plan, context: Context, action: ActionOf<'expand'>): Promise<Proposal> {
  const { problem, options } = context;
  const { state = problem.start, depth } = context.tree.thoughts[action.node];
  const byRule = options.finish === 'rule';
  const move = byRule ? problem.lastMove?.(state) : undefined;
  if (move === null) return { drafts: [], why: NO_LAST_MOVE };
  if (move !== undefined) return { drafts: [ruleStep(context, state, move)] };

  const proposal = await plan.proposer.propose(context, action, plan.proposerOptions);
  const limited = limitChildren(proposal, options.maxChildren);
  const settles = byRule && depth + 2 <= options.maxDepth;
  return settles ? { ...limited, drafts: settled(context, limited.drafts) } : limited;
}

const NO_LAST_MOVE = say(
  'By the rules, no last move reaches the goal from here.',
  '按规则，从这里走最后一步无法到达目标。',
);

function ruleStep({ problem }: Context, state: Draft['state'], move: string): Draft {
  const remark = say('The rules found this last move.', '最后一步由规则找出。');
  return { ...draftStep(problem, state ?? problem.start, move, true), remark };
}

/** A state one move from the end becomes a dead end, or gets its winning move as a child. */
function settled(context: Context, drafts: Draft[]): Draft[] {
  const finishes: Draft[] = [];
  const children = drafts.map((draft, index): Draft => {
    if (draft.ruling || draft.final || draft.state === undefined) return draft;
    const move = context.problem.lastMove?.(draft.state);
    if (move === null) return { ...draft, ruling: 'dead-end', remark: NO_LAST_MOVE };
    if (move) finishes.push({ ...ruleStep(context, draft.state, move), after: [index] });
    return draft;
  });
  return [...children, ...finishes];
}

function limitChildren(proposal: Proposal, most: number): Proposal {
  const extra = proposal.drafts.slice(most).map((draft) => draft.text);
  if (extra.length === 0) return proposal;
  const why = say(
    `${extra.length} more were left out: maxChildren is ${most}.`,
    `另有 ${extra.length} 个被略去：maxChildren 为 ${most}。`,
  );
  return {
    drafts: proposal.drafts.slice(0, most),
    ignored: [...(proposal.ignored ?? []), ...extra],
    why: proposal.why ? joinPhrases(proposal.why, why) : why,
  };
}

/**
 * Joins a step's score actions into the groups that the evaluator judges together. Thoughts that
 * are no rivals, such as drafts of different parts, are kept apart by the action's `args.contest`.
 */
export function groupScoring(plan: Plan, tree: Tree, actions: Action[]): Action[] {
  const grouping = plan.evaluator.grouping?.(plan.evaluatorOptions) ?? 'each';
  if (grouping === 'each') return actions;
  const groups = new Map<unknown, ActionOf<'score'>>();
  return actions.flatMap((action): Action[] => {
    if (action.do !== 'score' || action.via !== undefined) return [action];
    const contest = action.args?.contest ?? 0;
    const id = grouping === 'all' ? contest : tree.thoughts[action.nodes[0]].parents[0];
    const known = groups.get(id);
    if (known) {
      known.nodes.push(...action.nodes);
      return [];
    }
    const group = { ...action, nodes: [...action.nodes] };
    groups.set(id, group);
    return [group];
  });
}
