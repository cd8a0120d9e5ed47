import { choicesIn } from './choices';
import { checkAnswer } from './compare';
import { roughly } from './maths/equal';
import { startLimit } from './maths/limit';
import { parseExpression } from './maths/parse';
import { readQuantity } from './quantity';
import type { AnswerSetting } from './result';
import { statedAnswer } from './stated';
import { insideBrackets, partsOf, splitOutside, tidy } from './tidy';

/** What an answer comes to, where it is nothing but mathematics. */
interface Values {
  /** One value or a bracketed list, in rising order. Else these are an equation's readable sides. */
  bare: boolean;
  values: number[];
}

/** Far wider than any rounding that the checker accepts. */
const APART = 1e-3;
const LONGEST = 400;
/** Mathematics whose value depends on how it is read: a logarithm, a base, a code, a word. */
const TWO_READINGS = /log|lg|_|\||^0\d|^[\d-]+-\d+$|^\p{L}[\p{L} ]+$|^\p{L}+-\p{L}+$|^[A-Z]$/u;
const COMMAND = /\\[a-zA-Z]+/g;

/**
 * Says whether two answers to one question are the same. A vote compares each answer with all the
 * others, so each is worked out once, and only those that may be equal go to the checker.
 */
export function answerMatcher(setting: AnswerSetting): (a: string, b: string) => boolean {
  const known = new Map<string, Values | undefined>();
  let hasChoices: boolean | undefined;
  const valuesOf = (answer: string): Values | undefined => {
    hasChoices ??= Boolean(setting.choices?.length || choicesIn(setting.question ?? '').length);
    if (!known.has(answer)) known.set(answer, hasChoices ? undefined : valuesIn(answer));
    return known.get(answer);
  };
  return (a, b) => {
    const [first, second] = [valuesOf(a), valuesOf(b)];
    if (areApart(first, second)) return false;
    // Against a bare value the checker reads any text whole, and need not be asked the other way.
    const [given, expected] = first?.bare ? [b, a] : [a, b];
    const { verdict } = checkAnswer(given, expected, setting);
    if (verdict === 'different' && (first?.bare || second?.bare)) return false;
    return verdict === 'same' || checkAnswer(expected, given, setting).verdict === 'same';
  };
}

function areApart(a: Values | undefined, b: Values | undefined): boolean {
  if (!a || !b || !(a.bare || b.bare)) return false;
  const differ = (x: number, y: number): boolean =>
    Math.abs(x - y) > APART * (Math.abs(x) + Math.abs(y)) + 1e-9;
  const [{ values: own }, { bare, values }] = a.bare ? [a, b] : [b, a];
  if (!bare) return own.length === 1 && values.every((side) => differ(side, own[0]));
  return own.length === values.length && own.some((it, i) => differ(it, values[i]));
}

function valuesIn(answer: string): Values | undefined {
  const { text, doubt } = statedAnswer(answer);
  if (doubt || text.length > LONGEST) return undefined;
  const plain = tidy(text);
  const inside = insideBrackets(plain) ?? '';
  const items = /\d,\d{3}/.test(inside) ? [] : partsOf(splitOutside(inside, /,/));
  const sides = partsOf(splitOutside(plain, /=/));
  const bare = items.length > 1 || (sides.length === 1 && !isUnreadable(plain));
  startLimit();
  const parts = items.length > 1 ? items : sides.filter((side) => !isUnreadable(side));
  const values = parts.map(bareValue);
  if (!values.every((it) => it !== undefined)) return undefined;
  return { bare, values: values.sort((a, b) => a - b) };
}

/** LaTeX that is left after tidying, such as a sum, equals no value that the checker works out. */
function isUnreadable(text: string): boolean {
  const rest = text.replace(COMMAND, '');
  return rest !== text && !/\p{L}{3}|[≈∈]/u.test(rest);
}

function bareValue(text: string): number | undefined {
  if (TWO_READINGS.test(text)) return undefined;
  const quantity = readQuantity(text);
  // "5 m" has a unit, and "2k" may be 2,000.
  if (quantity && (quantity.amount !== text || quantity.units.length > 0)) return undefined;
  const expression = parseExpression(text);
  return expression && roughly(expression);
}
