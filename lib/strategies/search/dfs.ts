import { z } from 'zod';
import {
  field,
  formatScore,
  merged,
  parentOf,
  say,
  scoreOf,
  type Phrase,
  type Step,
  type Strategy,
  type Thought,
  type Tree,
} from '@/lib/core';
import { answerStep, byScore, quoted, withCuts } from '../steps';
import {
  canEnter,
  cursorOf,
  isAskedAgain,
  reopenStep,
  settleChildren,
  type Bounds,
} from './descent';
import { line } from './lines';
import { TREE_OF_THOUGHTS } from './papers';
import { liveChildren, exhaustedStep, expandStep } from './rules';

/** The next step of a depth-first search, or undefined when it has been everywhere. */
export function depthFirst(tree: Tree, bounds: Bounds): Step | undefined {
  const reopening = reopenStep(tree, bounds);
  if (reopening) return reopening;

  for (let here = cursorOf(tree); ;) {
    if (here.final) return answerStep(here);
    const hasRoom = here.depth < bounds.maxDepth;
    if (hasRoom && here.expansions.length === 0) return expandStep(tree, here, goingOn(here));

    const owed = settleChildren(tree, here, bounds);
    if (owed) return owed;

    const best = bestChild(tree, here);
    if (best) here = best;
    else if (hasRoom && isAskedAgain(here)) return expandStep(tree, here, goingOn(here));
    else return goBack(tree, here);
  }
}

export function bestChild(tree: Tree, thought: Thought): Thought | undefined {
  return liveChildren(tree, thought).filter(canEnter).sort(byScore)[0];
}

export function goingOn(thought: Thought): Phrase {
  const name = quoted(thought);
  if (thought.userMark)
    return say(`Go on from ${name}, as you chose.`, `按你的选择，从${name}继续。`);
  if (scoreOf(thought) === null) {
    return say(`Go on from ${name}, the next in order.`, `按顺序从${name}继续。`);
  }
  const score = formatScore(scoreOf(thought));
  return say(
    `Go on from ${name}, the best one still open, at ${score}.`,
    `从${name}继续：它得分 ${score}，是尚未尝试的最佳想法。`,
  );
}

export const SEARCHED_OUT = {
  mark: 'pruned',
  cause: 'exhausted',
  why: say('Everything under it was tried.', '它下面的想法都已试过。'),
} as const;

function goBack(tree: Tree, from: Thought): Step | undefined {
  const to = parentOf(tree, from);
  if (!to) return undefined;
  const why = say(
    `Nothing is left under ${quoted(from)}, so go back to ${quoted(to)}.`,
    `${quoted(from)}下面已无路可走，回到${quoted(to)}。`,
  );
  const marks = [merged(SEARCHED_OUT, { nodes: [from.id] })];
  return {
    line: 'backtrack',
    why,
    focus: from.id,
    actions: [{ do: 'backtrack', from: from.id, to: to.id, marks, why }],
  };
}

export function thresholdOption(usual: number): z.ZodDefault<z.ZodNumber> {
  const help = say('A thought that scores below it is pruned.', '分数低于它的想法会被剪掉。');
  return z
    .number()
    .min(0)
    .max(1)
    .default(usual)
    .meta(field(say('Threshold', '阈值'), help));
}

/** The lines that the depth-first strategies share, from expanding a thought to going back. */
export function visitLines(indent: number, stuck: Phrase): Strategy['pseudocode'] {
  return [
    line(
      indent,
      'expand',
      say('propose children of the best open thought', '为最好的未试想法提出子想法'),
    ),
    line(indent, 'end'),
    line(indent, 'score'),
    line(
      indent,
      'prune',
      say('prune those below the threshold, or too deep', '剪掉低于阈值或过深的子想法'),
    ),
    line(indent, 'backtrack', stuck),
  ];
}

export const GO_BACK = say(
  'if no child is left: go back to the parent',
  '若没有子想法剩下：回到父节点',
);

const options = z.strictObject({ threshold: thresholdOption(0.01) });

export const dfs: Strategy<z.infer<typeof options>> = {
  id: 'dfs',
  title: say('Tree of Thoughts, depth first', '思维树（深度优先）'),
  summary: say(
    'Dives into the best child, and backs up when a branch runs out.',
    '先深入最好的子想法，分支走完就退回。',
  ),
  paper: TREE_OF_THOUGHTS,
  differs: say(
    'It stops at the first checked solution, and skips a state that it has searched before.',
    '找到第一个通过检验的解就停止，并跳过已经搜索过的状态。',
  ),
  options,
  searches: true,
  roles: ['proposer', 'evaluator'],
  backtracking: 'abandon',
  pseudocode: [
    line(0, 'loop', say('while the path is not empty:', '当路径不为空：')),
    ...visitLines(1, GO_BACK),
    line(0, 'fail'),
  ],
  next: (tree, given) =>
    withCuts(
      tree,
      (made) => depthFirst(tree, merged(given, { merges: true, made })) ?? exhaustedStep(tree),
    ),
};
