import { z } from 'zod';
import {
  counted,
  field,
  say,
  type Cut,
  type Step,
  type Strategy,
  type Thought,
  type Tree,
} from '@/lib/core';
import { derived } from '../derived';
import {
  answerStep,
  byScore,
  expandAction,
  groupMarks,
  markDiffers,
  needsScore,
  scoreStep,
  unrecorded,
  withCuts,
} from '../steps';
import { cutLevel, type CutOptions } from './cut';
import { line } from './lines';
import {
  liveChildren,
  exhaustedStep,
  expandStep,
  isAtLimit,
  needsExpansion,
  solutionAmong,
} from './rules';
import { TREE_OF_THOUGHTS } from './papers';
import { tieVoteStep, voteOnTie } from './tie-vote';

/** The deepest level whose cut agrees with today's scores, and what the levels so far have kept. */
const settled = derived((tree) => ({
  depth: 0,
  members: [tree.thoughts[0]],
  seen: new Set<string>(),
  answers: [] as Thought[],
  /** Their cuts, until the log has them. */
  cuts: [] as Cut[],
}));

function next(tree: Tree, options: CutOptions): Step {
  return withCuts(tree, (made) => {
    const step = descend(tree, options, made);
    const level = settled(tree);
    level.cuts = unrecorded(tree, level.cuts);
    made.unshift(...level.cuts);
    return step;
  });
}

/** Walks down from the root, so a changed score cuts its level again, and then the levels below. */
function descend(tree: Tree, options: CutOptions, made: Cut[]): Step {
  const level = settled(tree);
  while (level.members.length > 0 && !level.members[0].final) {
    const waiting = level.members.filter((it) => needsExpansion(it, options.maxDepth));
    if (waiting.length > 0) return expandLevel(tree, waiting);

    const candidates = level.members.flatMap((member) => liveChildren(tree, member));
    const solution = solutionAmong(tree, candidates);
    if (solution) return answerStep(solution);

    const unscored = candidates.filter(
      (it) => needsScore(tree, it) && !isAtLimit(it, options.maxDepth),
    );
    if (unscored.length > 0) return scoreStep(unscored);

    const cut = cutLevel(tree, candidates, level, options);
    if (cut.toVoteOn) return tieVoteStep(cut.toVoteOn);
    if (cut.marks.some(markDiffers)) {
      const marks = groupMarks(cut.marks.filter((it) => markDiffers(it) || it[0].mark === null));
      made.push(cut.record);
      const focus = cut.members[0]?.id;
      return { line: 'cut', why: cut.why, focus, actions: [{ do: 'prune', marks }] };
    }

    level.cuts.push(cut.record);
    level.depth += 1;
    level.members = cut.members;
    for (const member of cut.members) {
      if (member.final) level.answers.push(member);
      else if (member.key !== undefined) level.seen.add(member.key);
    }
  }
  const [best] = level.answers.toSorted(byScore);
  return best ? answerStep(best) : exhaustedStep(tree);
}

function expandLevel(tree: Tree, members: Thought[]): Step {
  const [{ depth, id }] = members;
  const { length } = members;
  const why = say(
    `Ask for next steps from ${counted(length, 'kept thought')} at depth ${depth}.`,
    `请模型从第 ${depth} 层保留的 ${length} 个想法出发，提出下一步。`,
  );
  if (length === 1) return expandStep(tree, members[0], why);
  const actions = members.map((member) => expandAction(tree, member));
  return { line: 'expand', why, focus: id, actions };
}

const options = z.strictObject({
  width: z
    .int()
    .min(1)
    .max(100_000)
    .default(5)
    .meta(
      field(
        say('Width', '宽度'),
        say('How many thoughts each level keeps.', '每一层保留多少个想法。'),
      ),
    ),
  ties: z
    .enum(['order', 'keep-all', 'vote'])
    .default('order')
    .meta(
      field(
        say('Ties at the cut', '分数线上的平分'),
        say(
          'Go by order, keep them all, or have the model vote.',
          '按顺序取舍、全部保留，或请模型投票。',
        ),
      ),
    ),
});

export const beam: Strategy<z.infer<typeof options>> = {
  id: 'beam',
  title: say('Tree of Thoughts, breadth first', '思维树（广度优先）'),
  summary: say(
    'Expands a whole level, scores it, and keeps the best few.',
    '整层展开、逐个评分，只保留最好的几个。',
  ),
  paper: TREE_OF_THOUGHTS,
  differs: say(
    'Unless checks are off, the rules drop illegal steps, merge equal states and write the answer. The paper leaves all of that to the model.',
    '除非关闭检查，规则会去掉不合法的步骤、合并相同状态并写出答案；论文把这些都交给模型。',
  ),
  options,
  searches: true,
  levelByLevel: true,
  roles: ['proposer', 'evaluator'],
  backtracking: 'keep',
  pseudocode: [
    line(0, 'start', say('beam ← the problem', '束 ← 题目')),
    line(0, 'loop', say('while the beam is not empty:', '当束不为空：')),
    line(1, 'expand', say('propose children of each thought in it', '为束中每个想法提出子想法')),
    line(1, 'end'),
    line(1, 'score'),
    line(1, 'cut', say('beam ← the best `width` children', '束 ← 最好的 width 个子想法')),
    line(0, 'fail'),
  ],
  next,
  performers: { vote: voteOnTie },
};

export const greedy: Strategy<object> = {
  ...beam,
  id: 'greedy',
  title: say('Greedy', '贪心'),
  summary: say(
    'Follows the best child, and never goes back.',
    '总是沿最好的子想法前进，从不回头。',
  ),
  options: z.strictObject({}),
  backtracking: 'abandon',
  pseudocode: [
    line(0, 'start', say('here ← the problem', '当前 ← 题目')),
    line(0, 'loop', say('while there is a thought to go on from:', '当还有想法可以继续：')),
    line(1, 'expand', say('propose its children', '提出它的子想法')),
    line(1, 'end'),
    line(1, 'score'),
    line(1, 'cut', say('here ← the best child', '当前 ← 最好的子想法')),
    line(0, 'fail'),
  ],
  next: (tree, common) => next(tree, { ...common, width: 1, ties: 'order' }),
};
