import { say } from '@/lib/core';
import { readQuantity, type Quantity } from './quantity';
import {
  bestMatch,
  comparedAs,
  different,
  doubted,
  isSame,
  same,
  SAYS_MORE,
  unknown,
} from './result';
import type { Reader, MatchResult } from './result';
import { converted, unitsAskedFor, unitsOfKind, type Unit } from './units';
import { asRounding, compareValues } from './values';
import { compareWords, wordsOf } from './words';

const AMOUNTS = say('amounts with units', '带单位的量');
const OTHER_UNIT = different('Their units measure different things.', '两者的单位不是同一类量。');
const OTHER_THING = different('They count different things.', '两者计量的对象不同。');
const NO_UNIT = unknown(
  'One has no unit, and they agree only in some units.',
  '其中一个没有单位，两者只在某些单位下才相等。',
);
const AS_PERCENT = same(
  'They are the same if the bare number is a percentage too, which was assumed.',
  '这里假定不带百分号的那个数也是百分数，这样两者相同。',
);
const AS_PLACE = same(
  'They are the same if the bare number is a place in an order too, which was assumed.',
  '这里假定单独的那个数也表示次序（第几），这样两者相同。',
);
const AS_UNIT = same(
  'They are the same if the bare number has the other’s unit, which was assumed.',
  '这里假定没有单位的那个数与另一个单位相同，这样两者相同。',
);
const BOUND = different('It gives a bound, and not a value.', '它给出的是范围，而不是确切的值。');
const BOUNDS =
  /\b(?:(?:more|less|\w+er) than(?: or equal to)?|at (?:least|most)|over|under|above|below|up to|before|after)$|大于|小于|超过|不到|不止|至少|至多|最多$|最少$/i;
const OPEN_END =
  /^(?:or (?:more|less|fewer|above|below)|and (?:up|above|over)|at (?:least|most))\b|以[上下内]/i;
/** Words beside a number that make another number of it. */
const CHANGES =
  /\b(?:half|halves|twice|double|triple|squared|square of|cubed|cube of|root|power|factorial|plus|minus|negative|divided|multiplied|reciprocal|log|\w+ths|thirds|quarters|hundreds?|thousands?|\w+illions?|lakhs?|crores?|dozens?|bce?|below|short of|(?:more|less|fewer) than|or|except|unless|if|without|off by|other than)\b|[半或折成]|平方|立方|次方|阶乘|倒数|相反数|公元前|^[多余几万亿千百]/i;
/** A number after a preposition is seldom the answer itself: "a multiple of 8", "from 8". */
const GOVERNED =
  /\b(?:of|to|from|than|between|beyond|past|near|nearly|almost|until|times|within|besides?)$|[除乘加减到至比]以?$/i;
const STATES =
  /\b(?:(?:total|sum|profit|cost|price|value|amount|number|average|mean|speed|rate|distance|length|width|height|depth|area|volume|weight|age|score|salary|balance|probability|chance) of|(?:comes?|came|amounts?|equal|up|sums?|simplifies|rounds?) to)$/i;
/** After a number, these go on to say something else of it: "8 is too many", "8 times the side". */
const GOES_ON =
  /^(?:is|was|would be) (?!the |correct|right|my )|^times (?!an? |per |each |in |every )|^的|^倍./i;
const FILLER =
  /^(?:th|per|each|every|an?|the|of|in|total|left|old|long|all|altogether|unit|square|cubic|[个只本件张条辆棵颗支位名])$/;

export const compareQuantities: Reader = (given, expected, { question = '' }) => {
  const [a, b] = [given, expected].map(readQuantity);
  if (!a || !b) return undefined;
  if (isBound(a) !== isBound(b)) return BOUND;
  // Version 3.10 is not version 3.1.
  if (isName(a) && isName(b) && a.amount !== b.amount) return compareWords(given, expected);
  const result = compareAmounts(a, b, question);
  if (result.verdict === 'different') return result;
  const onePlace = isPlace(a) !== isPlace(b);
  return compareRemarks(a, b) ?? (onePlace && isSame(result) ? AS_PLACE : result);
};

function isPlace({ after }: Quantity): boolean {
  return /^th\b/.test(after);
}

function isBound({ before, after }: Quantity): boolean {
  return BOUNDS.test(before) || OPEN_END.test(after);
}

function compareAmounts(a: Quantity, b: Quantity, question: string): MatchResult {
  const asWritten = compareValues(a.amount, b.amount)!;
  if (a.units.length === 0 && b.units.length === 0) return asWritten;
  if (a.units.length === 0) return againstBare(b, a, asWritten, question);
  if (b.units.length === 0) return againstBare(a, b, asWritten, question);
  for (const from of a.units) {
    const senses = b.units.filter(({ kind }) => kind === from.kind);
    const to = senses.find((unit) => a.units.includes(unit)) ?? senses[0];
    if (to) return inUnits(a.amount, a.units.includes(to) ? to : from, b.amount, to);
  }
  const kinds = [a, b].map(({ units }) => units[0].kind).sort();
  // A month has no fixed number of days.
  const unfixed = kinds.join() === 'calendar,time' && !isSame(asWritten);
  return unfixed ? comparedAs(AMOUNTS, undefined) : OTHER_UNIT;
}

function inUnits(a: string, from: Unit, b: string, to: Unit): MatchResult {
  const result = compareValues(converted(a, from, to), b);
  if (!result) return comparedAs(AMOUNTS, undefined);
  if (result.verdict !== 'different') return isSame(result) ? comparedAs(AMOUNTS, true) : result;
  return asRounding(a, converted(b, to, from)) ?? comparedAs(AMOUNTS, false);
}

/** A bare number has the unit that the question asks for, or else the other answer's. */
function againstBare(
  full: Quantity,
  bare: Quantity,
  asWritten: MatchResult,
  question: string,
): MatchResult {
  const [unit] = full.units;
  const reading = (as: Unit): MatchResult => inUnits(full.amount, unit, bare.amount, as);
  if (full.unclear) return doubted(asWritten, SAYS_MORE);
  if (wordsBeside(bare).length > 0 && wordsBeside(full).length === 0) {
    return doubted(asWritten, OTHER_THING);
  }
  const assumed = unit.kind === 'share' && unit.factor === '0.01' ? AS_PERCENT : AS_UNIT;
  const alike = isSame(asWritten) ? assumed : asWritten;
  if (unit.kind === 'share') {
    // 25% is 0.25, and may be written 25. But 0.25% is hardly 0.25.
    const unsure = /^0?\./.test(full.amount) && !/percent|%|百分/i.test(question);
    return bestMatch([
      reading({ ...unit, factor: '1' }),
      unsure ? doubted(asWritten, NO_UNIT) : alike,
    ]);
  }
  const asked = unitsAskedFor(question).find(({ kind }) => kind === unit.kind);
  if (asked && !full.units.includes(asked)) return reading(asked);
  if (asked || asWritten.verdict !== 'different') return alike;
  return unitsOfKind(unit.kind).map(reading).some(isSame) ? NO_UNIT : asWritten;
}

/** Equal amounts are the same answer only if the words around them leave them so. */
function compareRemarks(a: Quantity, b: Quantity): MatchResult | undefined {
  const [leadA, leadB] = [a, b].map(({ before }) => wordsOf(before).join(' '));
  const [tailA, tailB] = [a, b].map((it) => wordsBeside(it).join(' '));
  if (leadA === leadB && tailA === tailB) return undefined;
  if (isName(a) && isName(b) && leadA !== leadB) return compareWords(a.before, b.before);
  if ([a, b].some(isQualified)) return SAYS_MORE;
  if (tailA && tailB && tailA !== tailB) {
    const { verdict } = compareWords(tailA, tailB);
    return verdict === 'different' && !leadA && !leadB ? OTHER_THING : SAYS_MORE;
  }
  return leadA !== leadB && (isName(a) || isName(b) || (leadA && leadB)) ? SAYS_MORE : undefined;
}

function isQualified({ before, after }: Quantity): boolean {
  const governed = GOVERNED.test(before) && !STATES.test(before);
  return governed || GOES_ON.test(after) || CHANGES.test(before) || CHANGES.test(after);
}

/** "Apollo 11" is a name, where "She has 11" is a sentence. */
function isName({ before, units }: Quantity): boolean {
  const last = /(?:^| )([A-Za-z.-]+)$/.exec(before)?.[1];
  return units.length === 0 && last !== undefined && (last === before || /[A-Z]/.test(last));
}

function wordsBeside({ after }: Quantity): string[] {
  const singular = (word: string): string =>
    word.replace(/ies$/, 'y').replace(/(?<=[sxo]|[cs]h)es$|(?<=\w\w[^s])s$/, '');
  return wordsOf(after)
    .map(singular)
    .filter((word) => !FILLER.test(word) && word !== '/');
}
