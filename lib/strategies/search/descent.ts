import {
  childrenOf,
  counted,
  formatScore,
  groupBy,
  isBelow,
  isCut,
  isLive,
  isRuledOut,
  judgedIn,
  makeCut,
  parentOf,
  pathTo,
  say,
  termsAmong,
  type CommonOptions,
  type Cut,
  type MarkGroup,
  type Phrase,
  type Step,
  type Thought,
  type Tree,
} from '@/lib/core';
import {
  answerStep,
  groupMarks,
  markDiffers,
  needsScore,
  scoreStep,
  type WantedMark,
} from '../steps';
import {
  liveChildren,
  hasSearchedTwin,
  isAtLimit,
  isCandidate,
  isPrunedFor,
  OPEN,
  solutionAmong,
  tooDeep,
  TWIN,
} from './rules';

/** What closes a thought, for the strategies that walk down one path at a time. */
export interface Bounds extends CommonOptions {
  threshold: number;
  /** Whether a state that was searched elsewhere is skipped. */
  merges: boolean;
  /** Collects the cuts that are made. A search whose threshold can prune nothing has none. */
  made?: Cut[];
}

/** The search has been through this branch and left it, even if a person keeps it on screen. */
export function isSpent(thought: Thought): boolean {
  return isPrunedFor(thought, 'exhausted') || isPrunedFor(thought, 'abandoned');
}

export function canEnter(thought: Thought): boolean {
  return isLive(thought) && !isSpent(thought);
}

/** A person sent the search here, or revived the thought after the search had left it. */
export function isAskedAgain({ retry, mark, expansions }: Thought): boolean {
  return retry || (mark?.cause === 'user' && mark.seq > (expansions.at(-1)?.seq ?? 0));
}

function markerFor(tree: Tree, bounds: Bounds): (thought: Thought) => WantedMark {
  const { threshold, maxDepth } = bounds;
  const limit = tooDeep(maxDepth);
  const low: WantedMark = {
    mark: 'pruned',
    cause: 'threshold',
    why: say(`It scored below the threshold of ${threshold}.`, `它的分数低于阈值 ${threshold}。`),
  };
  const judged = judgedIn(tree);
  return (thought) => {
    if (isAtLimit(thought, maxDepth)) return limit;
    if (bounds.merges && hasSearchedTwin(tree, thought, bounds)) return TWIN;
    return isBelow(thought.userScore ?? judged(thought.id), threshold) ? low : OPEN;
  };
}

/** A cut for each reply, so that proposing again does not record the earlier children again. */
function cutsUnder(tree: Tree, here: Thought, bounds: Bounds): Cut[] {
  const { threshold, maxDepth, merges } = bounds;
  return groupBy(childrenOf(tree, here), ({ bornAt }) => bornAt).map((born) => {
    const id = `born ${born[0].bornAt}`;
    // One that passed the threshold stays an entrant when its state is later searched elsewhere.
    const earlier = new Set(tree.cuts.get(id)?.entrants);
    const meets = (it: Thought): boolean =>
      earlier.has(it.id) ||
      !(isAtLimit(it, maxDepth) || (merges && hasSearchedTwin(tree, it, bounds)));
    const terms = termsAmong(born.filter(isCandidate).filter(meets), { threshold });
    return Object.assign({ id }, terms, { kept: makeCut(terms, judgedIn(tree)).kept });
  });
}

/** The step that a thought's children are owed before one is chosen: an end, scores or marks. */
export function settleChildren(tree: Tree, here: Thought, bounds: Bounds): Step | undefined {
  const children = liveChildren(tree, here).filter((child) => !isSpent(child));
  const solution = solutionAmong(tree, children);
  if (solution) return answerStep(solution);

  const wanted = markerFor(tree, bounds);
  const unscored = children.filter((child) => needsScore(tree, child) && wanted(child) === OPEN);
  if (unscored.length > 0) return scoreStep(unscored, here.id);

  bounds.made?.push(...cutsUnder(tree, here, bounds));
  const changes = children.map((it): [Thought, WantedMark] => [it, wanted(it)]).filter(markDiffers);
  if (changes.length === 0) return undefined;
  return pruneStep(groupMarks(changes), bounds, here.id);
}

export function pruneStep(marks: MarkGroup[], bounds: Bounds, focus?: number): Step {
  const parts = marks.map((group) => describe(group, bounds));
  const why = say(parts.map(({ en }) => en).join(' '), parts.map(({ zh }) => zh).join(''));
  return { line: 'prune', why, focus, actions: [{ do: 'prune', marks }] };
}

function describe({ nodes: { length }, cause }: MarkGroup, bounds: Bounds): Phrase {
  const some = counted(length, 'thought');
  const line = formatScore(bounds.threshold);
  switch (cause) {
    case 'threshold':
      return say(
        `Pruned ${some} that scored below ${line}.`,
        `剪掉 ${length} 个低于 ${line} 的想法。`,
      );
    case 'depth':
      return say(
        `Stopped ${some} at the depth limit of ${bounds.maxDepth}.`,
        `${length} 个想法停在深度上限 ${bounds.maxDepth}。`,
      );
    case 'twin':
      return say(
        `Skipped ${some} already searched elsewhere.`,
        `跳过 ${length} 个已在别处搜索过的想法。`,
      );
    default:
      return say(`Took ${some} back into the search.`, `${length} 个想法重新加入搜索。`);
  }
}

const REOPENED: WantedMark = { mark: 'open', cause: 'exhausted' };
const REVIVED: WantedMark = { mark: 'open', cause: 'user' };

/** After a person's edits: opens the way to each thought that they made worth searching. */
export function reopenStep(tree: Tree, bounds: Bounds): Step | undefined {
  if (tree.touched.length === 0) return undefined;
  const wanted = markerFor(tree, bounds);
  const lifts = new Map<Thought, WantedMark>();
  const onTheWay = new Set<Thought>();
  for (const id of [...new Set(tree.touched)].sort((a, b) => b - a)) {
    const thought = tree.thoughts[id];
    const kept = thought.userMark?.mark === 'kept';
    if (onTheWay.has(thought) || isRuledOut(thought)) continue;
    if (!kept && (thought.userMark || wanted(thought) !== OPEN)) continue;
    if (isSpent(thought)) {
      const raised = (thought.userScore ?? -1) > (thought.judgement?.score ?? 0);
      if (!kept && !raised) continue;
      lifts.set(thought, REVIVED);
    } else if (isCut(thought)) lifts.set(thought, OPEN);
    for (let at = parentOf(tree, thought); at && !onTheWay.has(at); at = parentOf(tree, at)) {
      onTheWay.add(at);
      if (isSpent(at)) lifts.set(at, REOPENED);
    }
  }
  if (lifts.size === 0) return undefined;
  const marks = groupMarks(lifts);
  const why = say(
    'Your edit reopens a branch that the search had closed.',
    '你的修改重新打开了搜索已关闭的分支。',
  );
  const focus = tree.focusChosen ? tree.focus : forkPoint(tree).id;
  return { line: 'prune', why, focus, actions: [{ do: 'prune', marks }] };
}

/** The deepest thought on the current path that lies above every edit. */
function forkPoint(tree: Tree): Thought {
  let path = pathTo(tree, tree.focus);
  for (const id of new Set(tree.touched)) {
    const above = pathTo(tree, id).slice(0, -1);
    const shared = path.findIndex((thought, depth) => above[depth] !== thought);
    if (shared >= 0) path = path.slice(0, Math.max(1, shared));
  }
  return path[path.length - 1];
}

/** Where the walk goes on: the focus, or after an edit the place where the choice may differ. */
export function cursorOf(tree: Tree): Thought {
  const focus = tree.thoughts[tree.focus];
  if (tree.touched.length === 0 && canEnter(focus)) return focus;
  const path = pathTo(tree, tree.focusChosen ? focus.id : forkPoint(tree).id);
  const blocked = path.findIndex((thought) => !canEnter(thought));
  return path[(blocked > 0 ? blocked : path.length) - 1];
}
