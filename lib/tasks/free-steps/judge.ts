import { checkAnswer, type AnswerSetting } from '@/lib/answers';
import { clip, joinPhrases, say, type AnswerCheck, type CheckFinding } from '@/lib/core';

export type AnswerChecker = (answer: string, setting?: AnswerSetting) => CheckFinding;

const NOT_EXPECTED = say('This is not the expected answer.', '这不是预期的答案。');

/** Accepts any of the answers. With none, nothing can be checked. */
export function judgeAgainst(...accepted: (string | undefined)[]): AnswerChecker {
  const known = accepted.filter((it) => it !== undefined);
  return (answer, setting) =>
    known.length === 0 ? { right: null } : findingOf(checkAnswer(answer, known, setting), answer);
}

export function findingOf(
  { verdict, given, expected, how }: AnswerCheck,
  whole: string,
): CheckFinding {
  const shown = clip(given, 80);
  const readAs = say(`Its answer was read as “${shown}”.`, `从中读出的答案是“${shown}”。`);
  const told = { expected, how: whole.length > given.length + 20 ? joinPhrases(readAs, how) : how };
  if (verdict === 'different') return { right: false, why: NOT_EXPECTED, ...told };
  return { right: verdict === 'same' || null, ...told };
}
