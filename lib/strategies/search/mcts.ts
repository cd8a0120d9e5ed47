import { z } from 'zod';
import {
  counted,
  field,
  formatScore,
  isLive,
  merged,
  say,
  uctOf,
  type CommonOptions,
  type Step,
  type Strategy,
  type Thought,
  type Tree,
} from '@/lib/core';
import { answerStep, byHand, byScore, quoted } from '../steps';
import { canEnter, cursorOf, reopenStep, settleChildren, type Bounds } from './descent';
import { iterationsOption, outOfIterations } from './iterations';
import { line } from './lines';
import { backUp, isLeaf, simulation, takeRollout } from './mcts-phases';
import { graft, simulate } from './rollout';
import { liveChildren, exhaustedStep, expandStep } from './rules';

const options = z.strictObject({
  maxIterations: iterationsOption(
    200,
    say(
      'One iteration selects, expands, simulates and backs up.',
      '每次迭代包括选择、展开、模拟和回传。',
    ),
  ),
  exploration: z
    .number()
    .min(0)
    .max(10)
    .default(0.5)
    .meta(
      field(
        say('Exploration', '探索系数'),
        say(
          '0 always follows the best mean; more tries the less visited.',
          '0 表示只看平均回报；越大越愿意尝试访问少的想法。',
        ),
      ),
    ),
  rolloutWeight: z
    .number()
    .min(0)
    .max(1)
    .default(0.5)
    .meta(
      field(
        say('Weight of a rollout', '推演的权重'),
        say(
          'The rest of a reward is the score. 0 makes no rollouts.',
          '回报的其余部分来自评分。0 表示不做推演。',
        ),
      ),
    ),
});
type Options = z.infer<typeof options> & CommonOptions;

/** What the steps of one iteration tell each other through `tree.notes`. */
interface Notes {
  /** The selected thought, and how many iterations had been backed up when it was selected. */
  leaf?: number;
  iteration?: number;
  /** The thought whose rollout solved the problem. */
  found?: number | null;
}

function next(tree: Tree, given: Options): Step {
  const bounds = merged(given, { threshold: 0, merges: true });
  const { leaf = 0, iteration, found = null }: Notes = tree.notes;
  if (tree.touched.length > 0) return reopenStep(tree, bounds) ?? select(tree, given, bounds);
  if (found !== null) return takeRollout(tree, tree.thoughts[found]);
  if (iteration !== tree.simulations) return select(tree, given, bounds);

  const here = tree.thoughts[leaf];
  if (here.final) return answerStep(here);
  if (isLeaf(here) && here.depth < given.maxDepth) {
    const why = say(
      `Ask for next steps from ${quoted(here)}.`,
      `请模型从${quoted(here)}出发提出下一步。`,
    );
    return expandStep(tree, here, why);
  }
  const owed = settleChildren(tree, here, bounds);
  if (owed) return owed;
  if (tree.simulated !== null) return backUp(tree, tree.thoughts[tree.simulated]);
  return simulation(bestByUct(tree, here), here, given.rolloutWeight);
}

function bestByUct(tree: Tree, parent: Thought): Thought | undefined {
  let [best, most]: [Thought | undefined, number] = [undefined, -Infinity];
  for (const child of liveChildren(tree, parent).filter(canEnter)) {
    const { total } = uctOf(tree, child);
    if (!best || (most - total || byHand(child, best)) < 0) [best, most] = [child, total];
  }
  return best;
}

function select(tree: Tree, given: Options, bounds: Bounds): Step {
  const spent = outOfIterations(tree, tree.simulations, given.maxIterations);
  if (spent) {
    const answers = tree.thoughts.filter((it) => it.final && isLive(it));
    return answers.length > 0 ? answerStep(answers.sort(byScore)[0]) : spent;
  }
  const chosen = tree.touched.length > 0 && tree.focusChosen;
  let here = chosen ? cursorOf(tree) : tree.thoughts[0];
  while (!here.final && !isLeaf(here)) {
    const owed = settleChildren(tree, here, bounds);
    if (owed) return { ...owed, notes: { iteration: -1, found: null } };
    const best = bestByUct(tree, here);
    if (!best && here.depth === 0) return exhaustedStep(tree);
    if (!best) break;
    here = best;
  }
  const { mean, exploration, total, visits } = uctOf(tree, here);
  const sum = `${formatScore(mean)} + ${formatScore(exploration)} = ${formatScore(total)}`;
  const number = tree.simulations + 1;
  const why =
    here.depth === 0 || chosen
      ? say(
          `Iteration ${number} starts at ${quoted(here)}.`,
          `第 ${number} 次迭代从${quoted(here)}开始。`,
        )
      : say(
          `Iteration ${number} selects ${quoted(here)}: with ${counted(visits, 'visit')}, mean plus exploration is ${sum}.`,
          `第 ${number} 次迭代选中${quoted(here)}：访问 ${visits} 次，平均回报加探索项为 ${sum}。`,
        );
  const notes = { leaf: here.id, iteration: tree.simulations, found: null };
  return { line: 'select', why, focus: here.id, notes, actions: [] };
}

export const mcts: Strategy<z.infer<typeof options>> = {
  id: 'mcts',
  title: say('Monte Carlo tree search', '蒙特卡洛树搜索'),
  summary: say(
    'Weighs what has paid off against what has hardly been tried.',
    '在已有回报的路和几乎没试过的路之间权衡。',
  ),
  paper: {
    title: 'Reasoning with Language Model is Planning with World Model',
    arxiv: '2305.14992',
  },
  differs: say(
    'The task’s rules are the world model, a rollout is one reply, and a thought’s score is its mean until it is visited. The first solution by the rules ends the search. Where only an answer key could check a rollout, none is made, and the score is the reward.',
    '任务规则充当世界模型，一次推演只用一次回复；想法被访问之前，以其得分作为平均回报。找到第一个符合规则的解即结束。若只有标准答案才能检验推演，则不做推演，以得分作为回报。',
  ),
  options,
  searches: true,
  roles: ['proposer', 'evaluator'],
  backtracking: 'keep',
  pseudocode: [
    line(0, 'loop', say('for each iteration:', '每次迭代：')),
    line(
      1,
      'select',
      say('select: descend by mean + c·√(ln N / n)', '选择：按 平均回报 + c·√(ln N / n) 下行'),
    ),
    line(1, 'expand', say('expand: propose children of that leaf', '展开：为该叶节点提出子想法')),
    line(2, 'end'),
    line(2, 'score'),
    line(2, 'prune'),
    line(1, 'simulate', say('simulate: play the best child out', '模拟：把最好的子想法推演到底')),
    line(1, 'backup', say('back up: add the reward along the path', '回传：沿路径累加回报')),
    line(1, 'graft', say('if the rollout solved it: keep its steps', '若推演得到解：保留它的步骤')),
    line(0, 'fail'),
  ],
  next,
  performers: { simulate, graft },
};
