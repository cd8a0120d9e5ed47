import { say } from '@/lib/core';
import { readMoment } from './moments';
import { inDigits } from './numerals';
import { readQuantity } from './quantity';
import { bestMatch, comparedAs, different, doubted, isSame, SAYS_MORE, unknown } from './result';
import type { Reader } from './result';
import { readUnit } from './units';

const YES = /^(?:yes|true|correct|是的?|对的?|正确|√)(?=$|[,.!])/i;
const NO = /^(?:no|false|incorrect|不是|不对|不正确|否|错误?)(?=$|[,.!])/i;
const DENIAL =
  /\b(?:not|never|cannot|neither|nor|no|wrong|incorrect|false|anything but|except)\b|n't\b|不是|不等于|不对|不在|并非|没有|不可能|错/i;
const DOUBT =
  /\b(?:maybe|perhaps|possibly|probably|might|could be|guess|unsure|doubt|unlikely|some (?:say|think)|supposedly)\b|.\?|可能|也许|大概/i;
const REFUSAL =
  /^(?:sorry\b|i(?: am|'m) (?:sorry|unable|not sure)|i (?:cannot|can't|do not|don't) (?:know|tell|answer|help|say|determine)|无法确定$|我?不知道|抱歉)/i;
const DENIED =
  /^(?:(?:.* )?(?:is|was|are|were)(?: not|n't) |not |anything but |.*不是|.*不等于)(.+)$/i;
const IS = / (?:is|was|are|were|equals|would be|will be):? |是|等于|(?<![因认以作成])为/;
const PASSIVE = /^(?:(?:\w+ed|won|written|drawn|built|made|sung) by|located in|called|named) /;
const FIGURE = /\d+(?:[./:]\d+)*/g;

const DENIES = different('It denies the expected answer.', '它否定了预期答案。');
const NO_ANSWER = different('It gives no answer.', '它没有给出答案。');
const HEDGED = unknown(
  'It names the expected answer, with a doubt or a denial beside it.',
  '它提到了预期答案，但同时带有迟疑或否定。',
);
const MANY_NUMBERS = unknown(
  'It holds several numbers, and does not say which is the answer.',
  '其中有多个数，却没有说明哪个是答案。',
);

export const compareYesOrNo: Reader = (given, expected) => {
  const [a, b] = [given, expected].map(
    (text) => YES.test(text) || (NO.test(text) ? false : undefined),
  );
  if (a === undefined && b === undefined) return undefined;
  const kind = say('yes or no', '是与否');
  if (a === undefined || b === undefined) {
    // "It is even" may mean yes.
    const [bare, other] = a === undefined ? [expected, given] : [given, expected];
    const isPhrase = /^\p{L}+$/u.test(bare) && /[a-z] [a-z]|\p{sc=Han}/iu.test(other);
    return isPhrase && !/ or |或/.test(other) && !REFUSAL.test(other)
      ? comparedAs(kind, undefined)
      : undefined;
  }
  const [restA, restB] = [given, expected].map((text) => text.replace(YES, '').replace(NO, ''));
  const turns = /\b(?:yes|no|wait|actually|but|or|if|unless|maybe)\b|但|或/i.test(restA + restB);
  if (turns || (a === b && restA && restB)) return undefined;
  return comparedAs(kind, a === b);
};

export const compareDenial: Reader = (given, expected, { compare }) => {
  if (REFUSAL.test(given) && !DENIAL.test(expected) && !/\d/.test(given)) return NO_ANSWER;
  const [a, b] = [given, expected].map((text) => DENIED.exec(text)?.[1]);
  if ((a === undefined) === (b === undefined)) return undefined;
  const result = compare(a ?? given, b ?? expected);
  if (isSame(result)) return DENIES;
  // "Not 5" is not the answer 6, but "not even" is the answer "odd".
  return /^-?[\d.]+$/.test(a ?? '') && /^-?[\d.]+$/.test(expected)
    ? NO_ANSWER
    : comparedAs(say('words', '文字'), undefined);
};

/** A match is withheld when only one answer holds a doubt or a denial. */
export function withHedges(
  given: string,
  expected: string,
  result: ReturnType<Reader> & object,
): typeof result {
  const hedged = [DENIAL, DOUBT].some((words) => words.test(given) !== words.test(expected));
  return hedged ? doubted(result, HEDGED) : result;
}

/** "6 (2 times 3)" is 6, because its aside is 6 too. */
export const compareAside: Reader = (given, expected, { compare }) => {
  const [a, b] = [given, expected].map((text) =>
    /^(.*(?:[^-+*/^=,∪ (] |\p{sc=Han}))\(([^()]+)\)$/u.exec(text),
  );
  const found = a ?? b;
  if (!found || (a && b) || (/[a-z]\)?$/.test(found[1].trim()) && !/[a-z]{2}/.test(found[1])))
    return undefined;
  const [main, aside] = [found[1].trim(), found[2].replace(/^(?:or|i\.e\.,?|即) ?/, '')];
  const repeats = isSame(compare(aside, main));
  if (!repeats && !/\p{L}{2}/u.test(found[2].replace(/sqrt|root/g, ''))) return undefined;
  if (readUnit(aside).rest === '') return undefined;
  const result = a ? compare(main, expected) : compare(given, main);
  if (repeats || /^(?:approx\w*|rounded|exactly)$/.test(aside)) return result;
  const other = a ? compare(aside, expected) : compare(given, aside);
  return doubted(bestMatch([result, other]), SAYS_MORE);
};

/** "The capital is Paris" and "Paris is the capital" both name Paris, as one whole side. */
export const compareSentence: Reader = (given, expected, { compare }) => {
  const [a, b] = [given, expected].map(complementOf);
  if ((a === undefined) === (b === undefined)) return undefined;
  const result = compare(a ?? given, b ?? expected);
  const [subject, predicate] = (a ? given : expected).split(IS);
  const bySubject = predicate && (a ? compare(subject, expected) : compare(given, subject));
  if (isSame(result))
    return /\b(?:or|if|unless|than)\b|或|如果/i.test(subject) && predicate ? SAYS_MORE : result;
  if (!bySubject || bySubject.verdict === 'different') return result;
  return /^the |的/i.test(predicate) &&
    !/\b(?:or|but|than|old|former|other|second)\b|,/.test(predicate)
    ? bySubject
    : SAYS_MORE;
};

function complementOf(text: string): string | undefined {
  const sides = text.split(IS);
  if (sides.length === 2 && sides[1] !== '') return sides[1].trim().replace(PASSIVE, '');
  const [, when] = /^\D+? (?:at|on) (.+)$/.exec(text) ?? [];
  return when && readMoment(when) ? when : undefined;
}

/** Asked about 3 boxes of 14, "3 boxes of 14 hold 42 pens" gives one number. */
export const compareFigures: Reader = (given, expected, { compare, question = '' }) => {
  if (!/\p{L}{4}|\p{sc=Han}{2}/u.test(given) || readQuantity(expected)?.before !== '')
    return undefined;
  const text = /\d/.test(given) ? given.replace(/\d[\d,]*\d/g, inDigits) : inDigits(given);
  const figures = text.match(FIGURE) ?? [];
  if (figures.length === 0)
    return /[=\\π√]/.test(text) || /^(?:none|nothing|no |没有|无)/i.test(text)
      ? undefined
      : comparedAs(say('numbers', '数值'), false);
  const givens = new Set(question.replace(/\d[\d,]*\d/g, inDigits).match(FIGURE));
  const rest = text.replace(/\$?(\d+(?:[./:]\d+)*)%?/g, (all, figure) =>
    givens.has(figure) ? 'some' : all,
  );
  const own =
    rest !== text && /\d/.test(rest) && readQuantity(rest.replace(/some(?=\p{sc=Han})/gu, ''))
      ? compare(rest.replace(/some(?=\p{sc=Han})/gu, ''), expected)
      : undefined;
  if (own && own.verdict !== 'different') return own;
  const signed = figures.flatMap((figure) => [figure, `-${figure}`]).slice(0, 40);
  const mentioned = signed.some((figure) => compare(figure, expected).verdict !== 'different');
  if (mentioned || /[\\^√π]|sqrt/.test(text)) return figures.length > 1 ? MANY_NUMBERS : SAYS_MORE;
  return (
    own ??
    (/\b(?:plus|minus|times|divided|squared|cubed|power|root|over|out of)\b|[加减乘除]/.test(text)
      ? SAYS_MORE
      : comparedAs(say('numbers', '数值'), false))
  );
};
