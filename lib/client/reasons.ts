import { isCut, lineageOf, markOf, say, type Phrase, type Thought, type Tree } from '@/lib/core';
import { asFormula, excerpt, excerptOf } from '@/lib/core/markup';

/** Why a thought has its status: what the rules, the strategy and the person said of it. */
export function reasonsFor(tree: Tree, thought: Thought): Phrase[] {
  const { remark, final, byUser } = thought;
  const expected = final?.expected && excerpt(asFormula(final.expected), 200);
  const reasons = [
    byUser && say('You added it.', '这是你添加的。'),
    remark,
    !remark && final && !final.how && verdictOn(final.right),
    expected !== undefined && say(`Expected: ${expected}`, `预期答案：${expected}`),
    final?.how,
    markOf(thought)?.why,
    isRescoredSinceCut(tree, thought) && RESCORED_SINCE,
    thought.dormant && dormancyOf(tree, thought),
  ].filter((reason) => typeof reason === 'object');
  return reasons.filter(({ en }, index) => reasons.findIndex((it) => it.en === en) === index);
}

const RESCORED_SINCE = say('You have changed its score since.', '之后你改了它的分数。');

function isRescoredSinceCut(tree: Tree, thought: Thought): boolean {
  const { id, userScore, userMark, mark } = thought;
  if (userScore === null || userMark || !mark || !isCut(thought)) return false;
  return tree.edits.some((edit) => edit.node === id && edit.seq > mark.seq);
}

function verdictOn(right: boolean | null): Phrase {
  if (right === null) return say('Nothing can check this answer.', '这个答案无法检验。');
  return right
    ? say('The answer passes the task’s check.', '答案通过了任务的检验。')
    : say('The answer fails the task’s check.', '答案没有通过任务的检验。');
}

function dormancyOf(tree: Tree, thought: Thought): Phrase | undefined {
  const cut = lineageOf(tree, thought.id).find(isCut);
  if (!cut) return undefined;
  const name = excerptOf(tree, cut, 40);
  return say(`It lies under “${name}”, which is pruned.`, `它的祖先“${name}”已被剪枝。`);
}
