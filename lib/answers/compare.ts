import { clip, joinPhrases, say, type AnswerCheck } from '@/lib/core';
import { checkOrSetAside } from './aside';
import { choicesIn, compareChoices } from './choices';
import { compareCollections } from './collections';
import { compareQuantities } from './compare-quantities';
import { compareExpressions } from './expressions';
import { spend, startLimit, unlessBeyond } from './maths/limit';
import { compareMoments } from './moments';
import { comparePlaces } from './places';
import { readQuantity } from './quantity';
import { compareRelations } from './relations';
import { bestMatch, different, isSame, same, unknown } from './result';
import type { CompareAnswers, Reader, MatchResult, AnswerSetting } from './result';
import {
  compareAside,
  compareDenial,
  compareFigures,
  compareSentence,
  compareYesOrNo,
  withHedges,
} from './sentences';
import { statedAnswer, type Stated } from './stated';
import { insideBrackets, tidy } from './tidy';
import { valueOf } from './values';
import { compareWords } from './words';

/** The first that can read a pair decides it. */
const READERS: Reader[] = [
  compareDenial,
  comparePlaces,
  compareMoments,
  compareAside,
  compareQuantities,
  compareSentence,
  compareCollections,
  compareRelations,
  compareExpressions,
  compareFigures,
];
const LONGEST = 2000;
const DEEPEST = 12;

const IDENTICAL = same('They are written the same.', '两者写法相同。');
const EMPTY = different('It gives no answer.', '它没有给出答案。');
const TOO_LONG = unknown(
  'It is too long to compare within the time limit.',
  '内容太长，无法在时限内比较。',
);
const BROKEN = different('It breaks off before any final answer.', '它还没给出最终答案就中断了。');
const PASSAGES = unknown(
  'The expected answer is a passage, which only a reader can compare.',
  '预期答案是一段文字，需要人来比较。',
);
const DOUBTS = {
  wavers: unknown(
    'It gives an answer, and then takes it back or offers another.',
    '它给出答案后又改口，或给出了别的答案。',
  ),
  unmarked: unknown(
    'No final answer is marked in it. It may be cut off.',
    '其中没有标明最终答案，回复可能被截断了。',
  ),
};

/**
 * Compares what a model wrote with what was expected, or with any of several accepted answers.
 * Either may be a whole worked solution.
 */
export function checkAnswer(
  given: string,
  expected: string | string[],
  setting: AnswerSetting = {},
): Required<AnswerCheck> {
  return checkOrSetAside([given, expected, setting], check);
}

function check(
  given: string,
  expected: string | string[],
  setting: AnswerSetting,
): Required<AnswerCheck> {
  const accepted = [expected].flat();
  if (accepted.length === 0)
    throw new RangeError('checkAnswer needs at least one expected answer.');
  const choices = setting.choices?.length ? setting.choices : choicesIn(setting.question ?? '');
  const stated = statedAnswer(given, setting.labelled);
  const keys = accepted.map((it) => statedAnswer(it));
  const isCopy = given.trim() !== '' && accepted.some((it) => it.trim() === given.trim());
  startLimit();
  const { verdict, how } = isCopy
    ? IDENTICAL
    : bestMatch(keys.map((key) => compareStated(stated, key, { ...setting, choices })));
  const several = say(
    `Any of ${keys.length} answers is accepted.`,
    `${keys.length} 个答案中任意一个都算对。`,
  );
  return {
    verdict,
    given: stated.text,
    expected: keys.map(({ text }) => clip(text, LONGEST)).join(' | '),
    how: keys.length > 1 ? joinPhrases(several, how) : how,
  };
}

function compareStated(given: Stated, expected: Stated, setting: AnswerSetting): MatchResult {
  if (given.doubt === 'broken') return BROKEN;
  if (given.doubt === 'unmarked' || (expected.doubt && expected.doubt !== 'wavers'))
    return DOUBTS.unmarked;
  if (Math.max(given.text.length, expected.text.length) > LONGEST) return TOO_LONG;
  const [a, b] = [tidy(given.text), tidy(expected.text)];
  if (a === '') return EMPTY;
  const compare = comparer(
    { ...setting, question: asides(given.text) + (setting.question ?? '') },
    0,
  );
  const result =
    unlessBeyond(() => compareChoices(a, b, { ...setting, compare }) ?? compare(a, b)) ?? TOO_LONG;
  if (expected.partial && readQuantity(b) === undefined) return PASSAGES;
  // The answer may have come just before a closing remark.
  const cameEarlier = given.passed?.includes(expected.text) && !/\d/.test(a) && /\w/.test(b);
  if (cameEarlier && result.verdict === 'different') return DOUBTS.unmarked;
  return given.doubt ? DOUBTS.wavers : result;
}

/** Beside one number in bold, a sentence's other figures count as the question's own. */
function asides(text: string): string {
  const [before, bold, after, more] = text.split('**');
  const isAnswer =
    after !== undefined && more === undefined && readQuantity(tidy(bold))?.before === '';
  return isAnswer ? `${`${before} ${after}`.replace(/[^\d.,/:]+/g, ' ')} ` : '';
}

function comparer(setting: AnswerSetting, depth: number): CompareAnswers {
  return (given, expected) => {
    if (squeezed(given) === squeezed(expected)) return IDENTICAL;
    if (depth > DEEPEST) return TOO_LONG;
    spend(5 + (given.length + expected.length) / 10);
    const [a, b] = [given, expected].map(unbracketed);
    const context = { ...setting, compare: comparer(setting, depth + 1) };
    let result = compareYesOrNo(a, b, context);
    if (result) return result;
    for (const reader of READERS) result ??= reader(a, b, context);
    return withHedges(a, b, result ?? compareWords(a, b));
  };
}

/** Without the spaces that mean nothing. */
function squeezed(text: string): string {
  return text.replace(/(?<![\p{L}\d]) | (?![\p{L}\d])/gu, (space, at: number) =>
    /\d,$/.test(text.slice(at - 2, at)) && /^ \d{3}/.test(text.slice(at, at + 4)) ? space : '',
  );
}

function unbracketed(text: string): string {
  const inner = /^\([^,]*\)$|^\[[^,]*\]$/.test(text) ? insideBrackets(text) : undefined;
  return inner && !/^[\d+/]+$/.test(inner) ? inner : text;
}

/** The one number that an answer gives, whatever its unit. A hedge or a denial gives none. */
export function numberIn(answer: string, setting: AnswerSetting = {}): number | undefined {
  const { text } = statedAnswer(answer, setting.labelled);
  if (text.length > LONGEST) return undefined;
  const plain = tidy(text);
  startLimit();
  const amounts = [
    plain,
    plain.replace(/^.*=/, ''),
    ...(plain.match(/-?\d[\d,]*(?:\.\d+)?/g) ?? []).slice(-8),
  ];
  return amounts
    .map((it) => valueOf(readQuantity(it)?.amount ?? it))
    .find(
      (value, i) =>
        value !== undefined &&
        isSame(
          checkAnswer(
            answer,
            i > 0 ? String(value) : (readQuantity(plain)?.amount ?? plain),
            setting,
          ),
        ),
    );
}

/** A key that is equal only for answers that are the same. Not all such answers share one. */
export function answerKey(answer: string, labelled = false): string {
  const { text, doubt, partial } = statedAnswer(answer, labelled);
  if (doubt || text.length > LONGEST) return answer;
  const plain = tidy(text);
  if (partial && readQuantity(plain) === undefined) return answer;
  return /^-?\d+\.\d+$/.test(plain) ? plain.replace(/\.?0+$/, '') : plain;
}
