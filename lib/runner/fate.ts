import {
  isCut,
  isLive,
  isRuledOut,
  joinPhrases,
  lineageOf,
  markOf,
  say,
  winningPath,
  type Action,
  type Fate,
  type MarkGroup,
  type Phrase,
  type Step,
  type Thought,
  type Tree,
} from '@/lib/core';
import { excerpt } from '@/lib/core/markup';
import { treeLimit } from './budget';
import type { Future } from './look-ahead';
import type { Plan } from './plan';

export interface Outlook {
  fate: Fate;
  /** What becomes of the thought, and then the strategy's own words for what it does next. */
  says: Phrase;
}

/** What becomes of a thought in a run's future. */
export function outlookFor(plan: Plan, { tree, step }: Future, id: number): Outlook {
  const { end } = tree;
  const thought = tree.thoughts[id];
  const spent = step ? spentBudget(tree, step) : end?.outcome === 'budget' ? end.why : undefined;
  const why = spent ?? step?.why ?? end?.why;
  if (!why) return { fate: 'unknown', says: NOT_KNOWN };
  const then =
    step && !spent
      ? say(`Next: ${why.en}`, `下一步：${why.zh ?? why.en}`)
      : say(`The run then ends. ${why.en}`, `运行随即结束。${why.zh ?? why.en}`);
  const told = (fate: Fate, lead: Phrase): Outlook => ({ fate, says: joinPhrases(lead, then) });

  if (winningPath(tree).includes(thought)) return told('answer', LEADS_TO_ANSWER);
  if (step && !spent && isLive(thought) && step.actions[0].via === 'tally')
    return told('unknown', RECOUNT);
  if (step && !spent && worksFrom(tree, step, thought)) return told('next', GOES_ON);
  if (step && !spent && awaitsRanking(tree, step, thought)) return told('unknown', NOT_RANKED);
  const closed = whyOut(plan, tree, thought);
  if (closed) return told('out', closed);
  if (spent) return told('limit', NO_MORE_WORK);
  if (step) return told('waits', OTHERS_FIRST);
  if (end?.node === id) return told('left', ENDS_ON_IT);
  if (thought.children.length > 0) return told('left', ALREADY_TRIED);
  return told('left', end?.answer === undefined ? NOT_TAKEN_UP : ANSWER_FIRST);
}

const NOT_KNOWN = say('What comes of it cannot be told yet.', '现在还无法判断结果。');
const LEADS_TO_ANSWER = say('The answer comes from it.', '答案由它得出。');
const GOES_ON = say('The run goes on from it.', '运行将从它继续。');
const NOT_RANKED = say(
  'Whether it comes back depends on work that is not done yet.',
  '它能否重新入选，取决于尚未完成的工作。',
);
const NO_MORE_WORK = say('A limit stops all further work.', '已达到上限，无法继续。');
const OTHERS_FIRST = say(
  'It is open, but other work comes first.',
  '它仍可用，但别的工作排在前面。',
);
const ENDS_ON_IT = say(
  'The run stops at it, with no right answer.',
  '运行停在它这里，没有正确答案。',
);
const ALREADY_TRIED = say(
  'What follows from it has been tried already.',
  '从它出发的想法已经试过。',
);
const ANSWER_FIRST = say(
  'Another answer comes first, so it is not taken up.',
  '另一个答案排在前面，所以不会轮到它。',
);
const NOT_TAKEN_UP = say('No more work is done on it.', '不会再对它做任何处理。');
const RECOUNT = say('The vote decides what comes of it.', '结果由投票决定。');

function spentBudget(tree: Tree, { actions }: Step): Phrase | undefined {
  const { calls = Infinity } = tree.spec.budget;
  if (tree.spend.total.calls < calls) return treeLimit(tree, actions[0].do === 'expand');
  return say('Its budget of calls is used up.', '调用次数的预算已用完。');
}

/** The thoughts that an action grows from, judges, or shows to the model as its working. */
function subjectsOf(action: Action): number[] {
  if (action.do === 'score') return action.nodes;
  if (action.do === 'backtrack') return [action.from];
  if (action.do === 'prune' || action.node === undefined) return [];
  const { inputs, trail, memory } = action.args ?? {};
  return [action.node, inputs, trail, memory].flat().filter((it) => typeof it === 'number');
}

/** Giving up on a branch is not going on from it, and nor is scoring it among its rivals. */
function worksFrom(tree: Tree, { actions }: Step, thought: Thought): boolean {
  const under = new Set([thought.id]);
  for (const id of under) for (const child of tree.thoughts[id].children) under.add(child);
  const subjects = actions.filter((it) => it.do !== 'backtrack').flatMap(subjectsOf);
  const isUnder = (id: number): boolean => under.has(id);
  if (!isLive(thought)) return false;
  return actions[0].do === 'score' ? subjects.every(isUnder) : subjects.some(isUnder);
}

/** The strategy's cut of a level is made again only after the work at that level and above. */
function awaitsRanking(tree: Tree, { actions }: Step, thought: Thought): boolean {
  const { mark, userMark, dormant, depth } = thought;
  const ranked = mark?.cause === 'cut' || mark?.cause === 'tie' || mark?.cause === 'twin';
  if (!ranked || !isCut(thought) || userMark || dormant) return false;
  return actions.some((action) => {
    const level = action.do === 'expand' ? depth - 1 : depth;
    return subjectsOf(action).some((id) => tree.thoughts[id].depth <= level);
  });
}

export function isAtDepthLimit({ strategy, options }: Plan, thought: Thought): boolean {
  return strategy.searches && !thought.final && thought.depth >= options.maxDepth;
}

const CUT_FOR: Partial<Record<MarkGroup['cause'], Phrase>> = {
  cut: say('others score higher', '其他想法的分数更高'),
  tie: say('it loses a tie', '它在平分时落选'),
  threshold: say('its score is too low', '它的分数太低'),
  twin: say('another thought stands for the same state', '另一个想法代表了相同的状态'),
  exhausted: say('everything under it was tried', '它下面的想法都已试过'),
  abandoned: say('the run has left that branch', '运行已离开这个分支'),
  user: say('you pruned it', '你剪掉了它'),
};

function whyOut(plan: Plan, tree: Tree, thought: Thought): Phrase | undefined {
  const out = ({ en, zh }: Phrase): Phrase => say(`It stays out: ${en}.`, `它不参与运行：${zh}。`);
  if (isRuledOut(thought)) {
    const ruled = out(say('the task’s rules have closed it', '任务规则已将它排除'));
    return thought.remark ? joinPhrases(ruled, thought.remark) : ruled;
  }
  const above = thought.dormant && lineageOf(tree, thought.id).find(isCut);
  if (above && thought.userMark?.mark !== 'pruned') {
    const name = excerpt(above.headline ?? above.text, 36);
    return out(say(`it lies under “${name}”, which is pruned`, `它的祖先“${name}”已被剪枝`));
  }
  if (isAtDepthLimit(plan, thought) && thought.userMark?.mark !== 'pruned') {
    const { maxDepth } = plan.options;
    return out(say(`it is at the depth limit of ${maxDepth}`, `它已到达深度上限 ${maxDepth}`));
  }
  if (!isCut(thought)) return undefined;
  return out(CUT_FOR[markOf(thought)!.cause] ?? say('it was set aside', '它已被搁置'));
}
