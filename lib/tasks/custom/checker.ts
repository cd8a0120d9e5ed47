import { checkAnswer, numberIn } from '@/lib/answers';
import { say } from '@/lib/core';
import { findingOf, judgeAgainst, type AnswerChecker } from '../free-steps';
import type { Checker } from './definition';

/** Absorbs the rounding of binary fractions, so that 0.1 + 0.2 is 0.3. */
const ROUNDING = 1e-12;

export function judgeBy(checker: Checker): AnswerChecker {
  if (checker.kind === 'equals') return judgeAgainst(checker.answer);
  return checker.kind === 'number' ? numberJudge(checker) : phrasesJudge(phrasesOf(checker));
}

/** Whether the checker looks at a short answer, and not at the whole text. */
export function wantsShortAnswer(checker: Checker | undefined): boolean {
  return checker !== undefined && checker.kind !== 'contains-all';
}

/** An answer that the checker accepts. */
export function expectedBy(checker: Checker): string {
  return checker.kind === 'contains-all' ? phrasesOf(checker).join(', ') : String(checker.answer);
}

export function phrasesOf({ phrases }: { phrases: string[] }): string[] {
  return phrases.map((phrase) => phrase.trim()).filter((phrase) => phrase !== '');
}

function numberJudge({
  answer = NaN,
  tolerance = 0,
}: Extract<Checker, { kind: 'number' }>): AnswerChecker {
  const expected = tolerance > 0 ? `${answer} ± ${tolerance}` : String(answer);
  return (text, setting) => {
    const check = { ...checkAnswer(text, String(answer), setting), expected };
    const number = check.verdict === 'same' ? undefined : numberIn(text, setting);
    if (number === undefined) return findingOf(check, text);
    const near = Math.abs(number - answer) <= tolerance + Math.abs(answer) * ROUNDING;
    const how = near
      ? say(`${number} is within the tolerance.`, `${number} 在允许的误差之内。`)
      : say(`${number} is outside the tolerance.`, `${number} 超出了允许的误差。`);
    return findingOf({ ...check, verdict: near ? 'same' : 'different', how }, text);
  };
}

/** The reason counts what is missing without naming it, because a critic reads it. */
function phrasesJudge(phrases: string[]): AnswerChecker {
  const expected = phrases.join(', ');
  return (text) => {
    const missing = phrases.filter((phrase) => !contains(plain(text), plain(phrase)));
    if (missing.length === 0) {
      return { right: true, expected, how: say('It mentions every phrase.', '每一项都提到了。') };
    }
    const why = say(
      `It lacks ${missing.length} of the ${phrases.length} things that it must mention.`,
      `必须提到的 ${phrases.length} 项中，缺少 ${missing.length} 项。`,
    );
    const how = say(
      `It does not mention: ${missing.join(', ')}.`,
      `没有提到：${missing.join('、')}。`,
    );
    return { right: false, why, expected, how };
  };
}

function plain(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/[‘’]/g, "'").replace(/\s+/g, ' ');
}

/** Whole words and whole numbers only: "art" is not in "start", nor 6 in 16 or 6.5. */
function contains(text: string, phrase: string): boolean {
  const runsOn = (before: string, after: string): boolean =>
    [/\p{sc=Latin}\|\p{sc=Latin}/u, /\d\|\d/, /\d\|\.\d/, /\d\.\|\d/].some((joint) =>
      joint.test(`${before.slice(-2)}|${after.slice(0, 2)}`),
    );
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
    if (!runsOn(text.slice(0, at), phrase) && !runsOn(phrase, text.slice(at + phrase.length)))
      return true;
  }
  return false;
}
