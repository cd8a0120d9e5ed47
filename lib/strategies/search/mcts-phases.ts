import {
  counted,
  formatScore,
  parentOf,
  say,
  scoreOf,
  type Action,
  type Step,
  type Thought,
  type Tree,
} from '@/lib/core';
import { answerStep, quoted } from '../steps';
import { canEnter, isAskedAgain } from './descent';
import { SEARCHED_OUT } from './dfs';
import { liveChildren } from './rules';

/** A thought that a rollout passed through has not been asked for children yet. */
export function isLeaf(thought: Thought): boolean {
  return thought.expansions.every(({ via }) => via === 'graft') || isAskedAgain(thought);
}

export function simulation(child: Thought | undefined, leaf: Thought, rolloutWeight: number): Step {
  const { id: node, visits: round } = child ?? leaf;
  const name = quoted(child ?? leaf);
  if (child && !child.final && rolloutWeight > 0) {
    const args = { score: scoreOf(child), weight: rolloutWeight, round };
    const why = say(
      `Play ${name} out to the end, in one attempt.`,
      `从${name}出发，一次推演到底。`,
    );
    return {
      line: 'simulate',
      why,
      focus: node,
      actions: [{ do: 'visit', via: 'simulate', node, args }],
    };
  }
  const reward = child ? (scoreOf(child) ?? 0.5) : 0;
  const shown = formatScore(reward);
  const why = child
    ? say(`The score of ${name}, ${shown}, is the reward.`, `以${name}的得分 ${shown} 作为回报。`)
    : say(
        `No child of ${name} is open, so the reward is 0.`,
        `${name}没有可以继续的子想法，回报为 0。`,
      );
  return {
    line: 'simulate',
    why,
    focus: node,
    actions: [{ do: 'visit', node, reward, rollout: [] }],
  };
}

/** Backs the reward up, and closes each thought on the way that has nothing left under it. */
export function backUp(tree: Tree, from: Thought): Step {
  const { reward = 0, rollout = [] } = from.simulation ?? {};
  const closed: number[] = [];
  const isDone = (it: Thought): boolean =>
    !it.final &&
    (!isLeaf(it) || it.id === tree.notes.leaf) &&
    liveChildren(tree, it).every((child) => !canEnter(child) || child.id === closed.at(-1));
  for (let at: Thought | undefined = from; at?.depth && isDone(at); at = parentOf(tree, at)) {
    closed.push(at.id);
  }
  const actions: Action[] = [{ do: 'visit', node: from.id, reward }];
  if (closed.length > 0) actions.push({ do: 'prune', marks: [{ ...SEARCHED_OUT, nodes: closed }] });
  const [shown, count] = [formatScore(reward), from.depth + 1];
  return {
    line: 'backup',
    why: say(
      `Add one visit and a reward of ${shown} to the ${counted(count, 'thought')} on the path.`,
      `给路径上的 ${count} 个想法各加一次访问和 ${shown} 的回报。`,
    ),
    notes: { found: rollout.length > 0 && reward === 1 ? from.id : null },
    actions,
  };
}

export function takeRollout(tree: Tree, from: Thought): Step {
  const last = from.expansions.at(-1);
  if (last?.via === 'graft' && last.born.at(-1) === tree.thoughts.length - 1) {
    return answerStep(tree.thoughts[tree.thoughts.length - 1]);
  }
  const args = { steps: from.simulation?.rollout ?? [] };
  return {
    line: 'graft',
    why: say(
      'That rollout is a solution, so its steps join the tree.',
      '这次推演就是一个解，把它的步骤加入树中。',
    ),
    actions: [{ do: 'expand', via: 'graft', node: from.id, round: 0, args }],
  };
}
