import {
  childrenOf,
  counted,
  isLive,
  isRuledOut,
  say,
  statusOf,
  type CommonOptions,
  type Phrase,
  type Step,
  type Thought,
  type Tree,
} from '@/lib/core';
import { endStep, expandAction, quoted, type WantedMark } from '../steps';

export const OPEN: WantedMark = { mark: 'open', cause: 'chosen' };

export const TWIN: WantedMark = {
  mark: 'duplicate',
  cause: 'twin',
  why: say(
    'Another thought reaches the same state, and stands for both.',
    '另一个想法到达了相同的状态，由它代表两者。',
  ),
};

export function tooDeep(limit: number): WantedMark {
  const why = say(`It is at the depth limit of ${limit}.`, `它已到达深度上限 ${limit}。`);
  return { mark: 'pruned', cause: 'depth', why };
}

/** An unfinished thought at the depth limit can have no children, so it is not worth a score. */
export function isAtLimit(thought: Thought, limit: number): boolean {
  return thought.depth >= limit && !thought.final;
}

export function needsExpansion(thought: Thought, limit: number): boolean {
  const asked = thought.expansions.length === 0 || thought.retry;
  return asked && !thought.final && thought.depth < limit;
}

/** The children that the rules and the person have left for the strategy to choose from. */
export function liveChildren(tree: Tree, thought: Thought): Thought[] {
  return childrenOf(tree, thought).filter(isCandidate);
}

export function isCandidate(thought: Thought): boolean {
  return !isRuledOut(thought) && thought.userMark?.mark !== 'pruned';
}

/** A solved thought among these, or one that the rules finished from one of them. */
export function solutionAmong(tree: Tree, thoughts: Thought[]): Thought | undefined {
  for (const thought of thoughts) {
    if (isSolution(thought)) return thought;
    const finish = thought.expansions.length === 0 && childrenOf(tree, thought).find(isSolution);
    if (finish) return finish;
  }
  return undefined;
}

export function isSolution(thought: Thought): boolean {
  return thought.ruling === 'solved' && isLive(thought);
}

/** Whether an equal state was already searched from, with at least as much depth to spare. */
export function hasSearchedTwin(tree: Tree, thought: Thought, { checks }: CommonOptions): boolean {
  const wanted =
    thought.expansions.length > 0 || (thought.userScore ?? 0) >= 0.5 || thought.userMark;
  if (!checks || wanted || thought.key === undefined) return false;
  const twin = tree.expandedByKey.get(thought.key);
  return twin !== undefined && tree.thoughts[twin].depth <= thought.depth;
}

/** Expands one thought. `reason` says why this one. */
export function expandStep(tree: Tree, thought: Thought, reason: Phrase, warmer?: number): Step {
  const name = quoted(thought);
  const again = say(
    `Ask for other steps from ${name}, telling the model what was tried.`,
    `再次请模型从${name}出发提出别的步骤，并告知已试过哪些。`,
  );
  const first = say(`Ask for first steps from ${name}.`, `请模型从${name}出发提出第一步。`);
  const why = thought.expansions.length > 0 ? again : thought.depth === 0 ? first : reason;
  return { line: 'expand', why, focus: thought.id, actions: [expandAction(tree, thought, warmer)] };
}

/** A thought is counted under the first that fits it, and the last fits any. */
const FATES: [is: (thought: Thought) => boolean, en: string, zh: string][] = [
  [(it) => it.id === 0, 'is the problem', '是问题本身'],
  [(it) => it.ruling === 'illegal', 'broke the rules', '不合规则'],
  [(it) => it.ruling === 'dead-end', 'led nowhere', '走入死路'],
  [(it) => it.userMark?.mark === 'pruned', 'went by your hand', '被你剪掉'],
  [(it) => isPrunedFor(it, 'threshold'), 'scored below the threshold', '低于阈值'],
  [(it) => isPrunedFor(it, 'cut') || isPrunedFor(it, 'tie'), 'missed the cut', '未能入选'],
  [(it) => isPrunedFor(it, 'depth'), 'hit the depth limit', '到达深度上限'],
  [(it) => statusOf(it) === 'duplicate', 'repeated another', '与别的想法重复'],
  [(it) => it.final?.right === false, 'gave a wrong answer', '给出了错误答案'],
  [(it) => it.expansions.length > 0, 'were expanded in vain', '展开后没有通向答案'],
  [(it) => it.dormant, 'lay under a pruned one', '位于被剪掉的想法之下'],
  [() => true, 'went no further', '没有再继续'],
];

export function isPrunedFor(thought: Thought, cause: WantedMark['cause']): boolean {
  return thought.mark?.mark === 'pruned' && thought.mark.cause === cause;
}

/** Ends the search, with an account of where its thoughts went. */
export function exhaustedStep(tree: Tree): Step {
  const total = tree.thoughts.length;
  const fates = tree.thoughts.map((thought) => FATES.findIndex(([is]) => is(thought)));
  const parts = FATES.flatMap(([, en, zh], index) => {
    const count = fates.filter((fate) => fate === index).length;
    return count > 0 ? [say(`${count} ${en}`, `${count} 个${zh}`)] : [];
  });
  const en = parts.map((part) => part.en).join(', ');
  const zh = parts.map((part) => part.zh).join('，');
  const why =
    total === 1
      ? say(
          'Nothing is left to try: the reply held no step that could be read.',
          '没有可尝试的想法了：回复中没有可以识别的步骤。',
        )
      : say(
          `Nothing is left to try. Of ${counted(total, 'thought')}, ${en}.`,
          `没有可尝试的想法了。${total} 个想法中，${zh}。`,
        );
  return endStep({ outcome: 'exhausted', why }, 'fail');
}
