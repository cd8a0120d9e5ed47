import { joinPhrases, say } from './phrase';
import { isCut, scoreOf } from './status';
import type { AnswerCheck, Thought } from './thought';
import type { Tree } from './tree';

const BY_RULES = say('Checked by the task’s rules.', '已按任务规则检验。');
const BY_HAND = say('A person wrote this answer.', '这个答案是人工写入的。');

/** The check of a thought's answer; none when it has no answer, or nothing can check one. */
export function checkOf({ final, remark, byUser }: Thought): AnswerCheck | undefined {
  if (!final || final.answer === '' || (final.right === null && !final.how)) return undefined;
  const { answer: given, right, expected } = final;
  const verdict = right === null ? 'unknown' : right ? 'same' : 'different';
  const how = final.how ?? (right ? BY_RULES : (remark ?? BY_RULES));
  const credited = byUser && right !== null;
  return { verdict, given, expected, how: credited ? joinPhrases(BY_HAND, how) : how };
}

/** Of a search whose answers were all wrong, the one that scored highest, or else came first. */
export function bestWrongAnswer(tree: Tree): Thought | undefined {
  let best: Thought | undefined;
  for (const thought of tree.thoughts) {
    if (!thought.final?.how || thought.final.right !== false || isCut(thought)) continue;
    if (!best || (scoreOf(thought) ?? -1) > (scoreOf(best) ?? -1)) best = thought;
  }
  return best;
}

/** The check of the answer that a run ended with. */
export function checkAtEnd(tree: Tree): AnswerCheck | undefined {
  const { end } = tree;
  if (!end) return undefined;
  const failed = end.outcome === 'exhausted';
  const named = end.node === undefined ? undefined : tree.thoughts[end.node];
  const thought = named ?? (failed ? bestWrongAnswer(tree) : undefined);
  const check = thought && checkOf(thought);
  // A judge may turn a right answer down, and the run then has none.
  return failed && check?.verdict === 'same' ? undefined : check;
}

/**
 * Whether an answer key told the run which answers to keep. That is Reflexion's design, and stored
 * searches from before they chose blind have it too.
 */
export function wasToldByKey({ thoughts, source }: Tree): boolean {
  const wasTold = ({ final, ruling, judgement }: Thought): boolean =>
    final?.expected !== undefined && (ruling !== undefined || judgement?.evaluator === 'checker');
  return source === null && thoughts.some(wasTold);
}

/** How many runs ended on a wrong answer, and how many on one that could not be compared. */
export function countChecks(runs: { check?: AnswerCheck }[]): { wrong: number; undecided: number } {
  const count = (verdict: AnswerCheck['verdict']): number =>
    runs.filter(({ check }) => check?.verdict === verdict).length;
  return { wrong: count('different'), undecided: count('unknown') };
}
