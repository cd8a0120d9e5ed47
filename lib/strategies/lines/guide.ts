import { isRuledOut, say, type Step, type Thought, type Tree } from '@/lib/core';
import { groupMarks, markDiffers, type WantedMark } from '../steps';

/** A person's score below this rejects a thought. */
export const PASS_MARK = 0.5;

export const IN_USE: WantedMark = { mark: 'open', cause: 'chosen' };
const REJECTED: WantedMark = {
  mark: 'pruned',
  cause: 'threshold',
  why: say(`You scored it below ${PASS_MARK}.`, `你给它的分数低于 ${PASS_MARK}。`),
};
const PASSED_OVER: WantedMark = {
  mark: 'pruned',
  cause: 'chosen',
  why: say('The model chose another step.', '模型选择了另一步。'),
};

/**
 * Reads a person's edits for the strategies that follow one line of thought and do not search.
 * Where a thought has several successors, the line takes the one that was last edited, else the
 * oldest. So a restore or an undo returns to the line that was there before.
 */
export interface LineGuide {
  tree: Tree;
  isRejected(thought: Thought): boolean;
  isUsable(thought: Thought): boolean;
  wantedMark(thought: Thought): WantedMark;
  successorsOf(thought: Thought): Thought[];
  /** When a person last backtracked to the thought, or 0. */
  returnedTo(thought: Thought): number;
  /** What comes after these thoughts, which end a line together. */
  after(tips: Thought[]): Thought | undefined;
}

export function guideFor(tree: Tree, mayReject = (it: Thought): boolean => it.id > 0): LineGuide {
  const successors = tree.thoughts.map((): Thought[] => []);
  for (const thought of tree.thoughts) {
    for (const id of predecessorsOf(thought)) successors[id].push(thought);
  }
  const lastEdit = (type: string): Map<number, number> =>
    new Map(tree.edits.filter((it) => it.inverse.type === type).map((it) => [it.node, it.seq]));
  const [scored, returned] = [lastEdit('score'), lastEdit('backtrack')];
  const attention = attentionIn(tree);

  const isRejected = (thought: Thought): boolean => {
    const { id, userScore, userMark } = thought;
    const keptSince = userMark?.mark === 'kept' && userMark.seq > (scored.get(id) ?? 0);
    return userScore !== null && userScore < PASS_MARK && !keptSince && mayReject(thought);
  };
  const wantedMark = (thought: Thought): WantedMark => {
    if (isRejected(thought)) return REJECTED;
    const overruled = thought.userMark !== null || thought.userScore !== null;
    return thought.meta?.passedOver && !overruled ? PASSED_OVER : IN_USE;
  };
  const isUsable = (thought: Thought): boolean =>
    !thought.dormant && thought.userMark?.mark !== 'pruned' && wantedMark(thought) === IN_USE;
  // A model that broke a rule went on regardless, but no line is taken up again from there.
  const leadsOn = (thought: Thought): boolean =>
    isUsable(thought) && (!isRuledOut(thought) || successors[thought.id].some(isUsable));

  const after = (tips: Thought[]): Thought | undefined => {
    const since = Math.max(...tips.map(({ id }) => returned.get(id) ?? 0));
    const ids = tips.map(({ id }) => id).join();
    const rank = ({ id, bornAt }: Thought): number =>
      Math.max(attention.get(id) ?? 0, bornAt > since ? since : 0);
    return tips
      .flatMap(({ id }) => successors[id])
      .filter((it) => it.kind !== 'tally' && leadsOn(it) && rank(it) >= since)
      .filter((it) => it.byUser || predecessorsOf(it).join() === ids)
      .sort((a, b) => rank(b) - rank(a) || a.id - b.id)[0];
  };

  return {
    ...{ tree, isRejected, isUsable, wantedMark, after },
    successorsOf: ({ id }) => successors[id],
    returnedTo: ({ id }) => returned.get(id) ?? 0,
  };
}

/** Its parents, except for a branch, which is drawn from one thought and written after another. */
function predecessorsOf({ id, parents, meta }: Thought): number[] {
  if (meta?.follows === 'previous') return [id - 1];
  return (meta?.follows as number[] | undefined) ?? parents;
}

/** For each thought, the latest edit to it or to anything after it. */
function attentionIn(tree: Tree): Map<number, number> {
  const attention = new Map<number, number>();
  for (const { node, seq } of tree.edits.toReversed()) {
    const stack = [node];
    for (let id = stack.pop(); id !== undefined; id = stack.pop()) {
      if (attention.has(id)) continue;
      attention.set(id, seq);
      if (tree.thoughts[id].kind !== 'tally') stack.push(...predecessorsOf(tree.thoughts[id]));
    }
  }
  return attention;
}

/** The thoughts from `start` to the end of its line. */
export function lineFrom(guide: LineGuide, start: Thought): Thought[] {
  const line = [start];
  for (let next = guide.after([start]); next; next = guide.after([next])) line.push(next);
  return line;
}

/** The ids of what a person rejected along a line, which the model is told about. */
export function rejectedAlong(guide: LineGuide, line: Thought[]): number[] {
  const rejected = line.flatMap(guide.successorsOf).filter(guide.isRejected);
  return [...new Set(rejected.map(({ id }) => id))];
}

export const SET_ASIDE_LINE = {
  id: 'set-aside',
  indent: 1,
  text: say('set aside what a person rejected', '搁置被人否决的想法'),
};

/** The step that makes the marks agree with today's scores, unless they already do. */
export function markStep(
  thoughts: Thought[],
  wantedMark: LineGuide['wantedMark'],
  line = SET_ASIDE_LINE.id,
): Step | undefined {
  const changes = thoughts.map((it): [Thought, WantedMark] => [it, wantedMark(it)]);
  const differing = changes.filter(markDiffers);
  if (differing.length === 0) return undefined;
  const back = differing.filter(([, mark]) => mark === IN_USE).length;
  const aside = differing.length - back;
  const reason = differing.find(([, mark]) => mark.why)?.[1].why;
  const why = reason
    ? say(`Set aside: ${aside}. ${reason.en}`, `搁置 ${aside} 个想法。${reason.zh}`)
    : say(`Back in use after your edit: ${back}.`, `根据你的修改，恢复使用 ${back} 个想法。`);
  return { line, why, actions: [{ do: 'prune', marks: groupMarks(differing) }] };
}
