import {
  childrenOf,
  InputError,
  isCut,
  isRuledOut,
  lineageOf,
  parentOf,
  pathTo,
  say,
  type EditCommand,
  type EventBody,
  type MarkGroup,
  type Phrase,
  type Thought,
  type Tree,
} from '@/lib/core';
import { readAdded } from './added';
import { birthsFrom } from './births';
import type { Plan } from './plan';

export function thoughtNamed(tree: Tree, id: number): Thought {
  if (id < tree.thoughts.length) return tree.thoughts[id];
  const last = tree.thoughts.length - 1;
  throw new InputError(
    say(
      `node: this run has no thought ${id}; its ids go from 0 to ${last}.`,
      `node：没有编号为 ${id} 的想法；编号范围是 0 到 ${last}。`,
    ),
  );
}

/** What an edit writes into the log. */
export function editBody(plan: Plan | null, tree: Tree, command: EditCommand): EventBody {
  const thought = thoughtNamed(tree, command.node);
  const own = plan?.strategy.readEdit?.(tree, plan.task.problem, command);
  if (own?.type === 'backtrack') return own;
  if (own) {
    const { drafts, ...fields } = own;
    return { ...fields, thoughts: birthsFrom(tree, own.node, drafts) };
  }
  switch (command.type) {
    case 'rescore':
      if (command.score === undefined) return askAgain(plan, tree, thought);
      return { type: 'score', scores: [{ node: thought.id, byHand: command.score }] };
    case 'prune':
      if (thought.id === 0) {
        throw refusal(
          say('is the problem itself, and cannot be pruned', '是题目本身，不能剪枝'),
          0,
        );
      }
      return { type: 'prune', marks: [pruned([thought.id], 'user', PRUNED)] };
    case 'restore':
      // A person can always lift their own prune, even from a thought that the rules have closed.
      if (thought.userMark?.mark !== 'pruned') usable(thought);
      return { type: 'prune', marks: restore(tree, thought) };
    case 'backtrack':
      return backtrack(plan, tree, usable(thought));
    case 'add':
      return add(plan, tree, usable(thought), command.text);
    case 'intervene':
      throw refusal(
        say('is no sentence of a model’s thinking', '不是模型思考中的句子'),
        thought.id,
      );
  }
}

const PRUNED = say('You pruned it.', '你剪掉了它。');
const KEPT = say('You kept it.', '你保留了它。');
const LEFT = say('You backtracked out of this branch.', '你从这个分支回溯了。');

function refusal(reason: Phrase, id: number, remark?: Phrase): InputError {
  return new InputError(
    say(
      `node: thought ${id} ${reason.en}. ${remark?.en ?? ''}`.trim(),
      `node：想法 ${id} ${reason.zh}。${remark?.zh ?? ''}`,
    ),
  );
}

function usable(thought: Thought): Thought {
  if (!isRuledOut(thought)) return thought;
  const reason = say("is closed by the task's rules", '已被任务规则排除');
  throw refusal(reason, thought.id, thought.remark);
}

function pruned(nodes: number[], cause: MarkGroup['cause'], why: Phrase): MarkGroup {
  return { nodes, mark: 'pruned', cause, why };
}

/** Keeping a thought keeps its ancestors too, or the next cut above it would undo the edit. */
function keep(tree: Tree, thought: Thought): MarkGroup {
  const nodes = lineageOf(tree, thought.id).map(({ id }) => id);
  return { nodes: nodes.slice(1), mark: 'kept', cause: 'user', why: KEPT };
}

/** Lifts the person's own prune where that is enough, and otherwise overrules the strategy. */
function restore(tree: Tree, thought: Thought): MarkGroup[] {
  const cut = lineageOf(tree, thought.id).filter(isCut);
  const onlyByUser = cut.every(({ mark }) => mark === null || mark.mark === 'open');
  if (cut.length === 0 || !onlyByUser) return [keep(tree, thought)];
  return [{ nodes: cut.map(({ id }) => id), mark: 'open', cause: 'user' }];
}

function backtrack(plan: Plan | null, tree: Tree, to: Thought): EventBody {
  const marks = [keep(tree, to)];
  const path = pathTo(tree, tree.focus);
  const place = path.indexOf(to);
  const left = place >= 0 ? path[place + 1] : undefined;
  if (left && plan?.strategy.backtracking !== 'keep') {
    marks.push(pruned([left.id], 'abandoned', LEFT));
  }
  const why = say('You sent the search here.', '你让搜索回到这里。');
  return { type: 'backtrack', from: tree.focus, to: to.id, marks, retry: !to.final, why };
}

function add(plan: Plan | null, tree: Tree, parent: Thought, text: string): EventBody {
  const thoughts = birthsFrom(tree, parent.id, readAdded(plan, tree, parent, text));
  const open = thoughts.filter(({ ruling }) => !ruling || ruling === 'solved');
  const kept = keep(tree, parent);
  kept.nodes.push(...open.map(({ id }) => id));
  return { type: 'expand', node: parent.id, thoughts, marks: open.length > 0 ? [kept] : [] };
}

/** A step of the person's own, which the runner does even while the run is paused. */
function askAgain(plan: Plan | null, tree: Tree, thought: Thought): EventBody {
  if (
    !plan?.strategy.roles.includes('evaluator') ||
    ['none', 'human'].includes(plan.evaluator.id)
  ) {
    throw new InputError(
      say(
        'score: this run has no evaluator to ask again. Give a score from 0 to 1.',
        'score：这次运行没有可以再问的评估器。请给出 0 到 1 的分数。',
      ),
    );
  }
  if (thought.ruling === 'illegal') usable(thought);
  // A choice among candidates means nothing for one alone, so its rivals are judged with it.
  const parent = parentOf(tree, thought);
  const compares = plan.evaluator.grouping?.(plan.evaluatorOptions) === 'all';
  const rivals =
    compares && parent
      ? (plan.strategy.rivalsOf?.(tree, thought) ?? childrenOf(tree, parent))
      : [thought];
  const stands = (rival: Thought): boolean => !rival.ruling && rival.dormant === thought.dormant;
  const nodes = rivals.filter((rival) => rival === thought || stands(rival)).map(({ id }) => id);
  const { pending } = tree;
  const earlier = pending?.by === 'user' ? pending.actions.slice(pending.done) : [];
  return {
    type: 'step',
    line: 'rescore',
    why: say('You asked the evaluator again.', '你请评估器重新评分。'),
    // The seq is a round that no earlier question has used, so the samples are fresh.
    actions: [...earlier, { do: 'score', nodes, round: tree.seq, args: { asked: thought.id } }],
  };
}
