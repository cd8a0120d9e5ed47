import {
  draftAnswer,
  draftAt,
  isInputError,
  say,
  type Draft,
  type Json,
  type Problem,
  type CheckVerdict,
} from '@/lib/core';
import { game24 } from '@/lib/tasks/game24';

/** Why an imported thought is illegal, in `meta.flaw`. */
type Flaw = 'not-a-step' | 'breaks-rules' | 'under-illegal';

const OPERATOR = /[-+*/×÷−]|\\(times|div|cdot|frac)/g;

const NOT_A_STEP = say(
  'This line is not a step, but the logged search took it for one.',
  '这一行不是步骤，但日志中的搜索把它当成了步骤。',
);
const UNDER_ILLEGAL = say(
  'It follows an illegal thought, so there is no state to take it from.',
  '它接在不合规则的想法之后，没有可依据的状态。',
);

/** The Game of 24 that this text poses, if it poses one. */
export function openGame24(input: string): Problem | undefined {
  try {
    return game24.open(input, 'en').problem;
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

export function rootOf(problem: Problem): Draft {
  return { ...draftAt(problem, problem.start, false), kind: 'problem', text: problem.title };
}

export function isAnswerLine(line: string): boolean {
  return /^[^\p{L}]{0,12}(?:(?:the )?final )?(?:answer|答案)[\s*_]{0,4}[:：]/iu.test(line);
}

/** Reads a logged line from a state, or from none beneath an illegal thought. Its text is kept. */
export function readLine(problem: Problem, from: Json | undefined, text: string): Draft {
  if (isAnswerLine(text)) return readAnswer(problem, text);
  const step = from === undefined ? undefined : problem.advance(from, text);
  if (!step?.legal && !problem.isStep(text)) return illegal(text, 'not-a-step', NOT_A_STEP);
  if (!step) return illegal(text, 'under-illegal', UNDER_ILLEGAL);
  if (!step.legal) return illegal(text, 'breaks-rules', step.why);
  // The logged search knew neither a goal nor a dead end when it saw one.
  return Object.assign(draftAt(problem, step.state, false), { text, headline: step.headline });
}

/**
 * A line of a search. Only its last level is ever checked, and there a right expression is an
 * answer even without the word.
 */
export function readCandidate(
  problem: Problem,
  from: Json | undefined,
  text: string,
  isLast: boolean,
): Draft {
  const draft = readLine(problem, from, text);
  if (!isLast) return draft.ruling === 'solved' ? { ...draft, ruling: undefined } : draft;
  const mayBeAnswer = draft.ruling === 'illegal' && (text.match(OPERATOR)?.length ?? 0) > 1;
  const answer = mayBeAnswer ? readAnswer(problem, text) : draft;
  return answer.final?.right ? answer : draft;
}

export function readAnswer(problem: Problem, text: string): Draft {
  return draftAnswer(text, problem.check(text) as CheckVerdict, true);
}

function illegal(text: string, flaw: Flaw, remark: Draft['remark']): Draft {
  return { kind: 'step', text, ruling: 'illegal', remark, meta: { flaw } };
}
