import {
  byHand,
  childrenOf,
  clip,
  counted,
  formatScore,
  joinPhrases,
  markOf,
  merged,
  say,
  scoreOf,
  type ActionOf,
  type Cut,
  type MarkGroup,
  type Phrase,
  type Step,
  type Thought,
  type Tree,
} from '@/lib/core';
import { EVALUATORS } from '@/lib/reasoning';

export { byHand, byScore } from '@/lib/core';
import { excerpt } from '@/lib/core/markup';

/** A proposer is told about at most this many earlier children. */
const MOST_TRIED = 24;

/** A thought's name in a sentence. */
export function quoted(thought: Thought): string {
  return `“${excerpt(thought.headline ?? thought.text, 48)}”`;
}

/** Asks the proposer for children. A second time, it is told what was tried and why that failed. */
export function expandAction(tree: Tree, thought: Thought, warmer?: number): ActionOf<'expand'> {
  const round = thought.expansions.length;
  if (round === 0) return { do: 'expand', node: thought.id, round };
  const tried = childrenOf(tree, thought)
    .filter(({ ruling }) => ruling !== 'duplicate')
    .slice(-MOST_TRIED)
    .map((child) => ({ node: child.id, why: whyClosed(child) }));
  return { do: 'expand', node: thought.id, round, tried, warmer };
}

function whyClosed(thought: Thought): Phrase | undefined {
  if (thought.ruling) return thought.remark;
  const mark = markOf(thought);
  return mark?.mark === 'pruned' ? mark.why : undefined;
}

/** Whether the evaluator still owes this thought a score. */
export function needsScore(tree: Tree, thought: Thought): boolean {
  return (
    tree.spec.evaluator.kind !== 'none' &&
    thought.judgement === null &&
    thought.userScore === null &&
    thought.ruling === undefined &&
    thought.userMark?.mark !== 'pruned'
  );
}

/** Whether the evaluator compares rivals, so that a score means something only among them. */
export function scoresAreRelative({ spec }: Tree): boolean {
  const evaluator = EVALUATORS.find(({ id }) => id === spec.evaluator.kind);
  return evaluator?.grouping?.(spec.evaluator) === 'all';
}

export function scoreStep(thoughts: Thought[], focus?: number): Step {
  const { length } = thoughts;
  return {
    line: 'score',
    why: say(
      `The evaluator judges ${counted(length, 'new thought')}.`,
      `评估器评判 ${length} 个新想法。`,
    ),
    focus,
    actions: thoughts.map(({ id }) => ({ do: 'score', nodes: [id], round: 0 })),
  };
}

/** Why a thought lost to one of the same score. */
export function lostTie(thought: Thought, kept: Thought): Phrase {
  return byHand(thought, kept) > 0
    ? say('lost to the score that you gave', '你给的分数优先，因此落选')
    : say('lost on order', '因顺序靠后而落选');
}

export type WantedMark = Omit<MarkGroup, 'nodes'>;

/** Groups thoughts by the mark that each should have. Thoughts with one mark share one object. */
export function groupMarks(wanted: Iterable<[Thought, WantedMark]>): MarkGroup[] {
  const groups = new Map<WantedMark, MarkGroup>();
  for (const [thought, mark] of wanted) {
    const group = groups.get(mark) ?? merged(mark, { nodes: [] as number[] });
    group.nodes.push(thought.id);
    groups.set(mark, group);
  }
  return [...groups.values()];
}

/** Whether the strategy's mark is not the wanted one. A thought that a person marked is left alone. */
export function markDiffers([thought, wanted]: [Thought, WantedMark]): boolean {
  if (thought.userMark) return false;
  if (wanted.mark === 'open') return thought.mark !== null && thought.mark.mark !== 'open';
  return thought.mark?.mark !== wanted.mark || thought.mark.cause !== wanted.cause;
}

/** The cuts that the tree does not have yet, or has otherwise. */
export function unrecorded(tree: Tree, cuts: Cut[]): Cut[] {
  return cuts.filter((cut) => {
    const known = tree.cuts.get(cut.id);
    return known ? !isSameJson(known, cut) : cut.entrants.length > 0;
  });
}

/** In any order of fields, since a stored log need not keep that. */
function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return false;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((it, i) => isSameJson(it, b[i]));
  }
  const [one, other] = [a, b] as Record<string, unknown>[];
  for (const name in one) if (!isSameJson(one[name], other[name])) return false;
  for (const name in other) if (one[name] === undefined && other[name] !== undefined) return false;
  return true;
}

/** A cut that drops nothing takes no step, so each step records those made on the way to it. */
export function withCuts(tree: Tree, plan: (made: Cut[]) => Step): Step {
  const made: Cut[] = [];
  const step = plan(made);
  const cuts = unrecorded(tree, made);
  return cuts.length > 0 ? merged(step, { cuts }) : step;
}

export function endStep(fields: Omit<ActionOf<'end'>, 'do'>, line = 'end'): Step {
  return { line, why: fields.why, actions: [{ do: 'end', ...fields }] };
}

/** Ends the run with the answer of a final thought: checked, wrong, or beyond checking. */
export function answerStep(thought: Thought, line = 'end'): Step {
  const { answer = thought.text, right = null } = thought.final ?? {};
  const node = thought.id;
  const shown = clip(answer, 120);
  if (right === false) {
    const wrong = say(`The answer “${shown}” is wrong.`, `答案“${shown}”是错的。`);
    const why = answer === '' && thought.remark ? thought.remark : remarked(wrong, thought);
    return endStep({ outcome: 'exhausted', node, why }, line);
  }
  if (right) {
    const why = say(`Solved, and checked: ${shown}`, `已解出并通过检验：${shown}`);
    return endStep({ outcome: 'solved', node, answer, why }, line);
  }
  return endStep({ outcome: 'answered', node, answer, why: unchecked(thought) }, line);
}

function remarked(phrase: Phrase, { remark }: Thought): Phrase {
  return remark ? joinPhrases(phrase, remark) : phrase;
}

/** An answer is called the best only when a score says so, and nothing is amiss with it. */
function unchecked(thought: Thought): Phrase {
  if (thought.final?.how) {
    const open = say(
      'The checker cannot tell whether this is right.',
      '无法判断这个答案是否正确。',
    );
    return remarked(joinPhrases(open, thought.final.how), thought);
  }
  const score = scoreOf(thought) === null ? null : formatScore(scoreOf(thought));
  let claim = say('The run ended with this answer.', '运行以这个答案结束。');
  if (score && !thought.remark) {
    claim = say(
      `This is the best answer found, scored ${score}.`,
      `这是找到的最佳答案，得分 ${score}。`,
    );
  } else if (!score && thought.judgement) {
    claim = say(
      'No score could be read, so this answer was taken by its order alone.',
      '读不出任何评分，因此只是按顺序取了这个答案。',
    );
  }
  return joinPhrases(remarked(claim, thought), say('Nothing can check it.', '它无法被检验。'));
}
