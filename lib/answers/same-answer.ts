import { choicesIn } from './choices';
import { checkAnswer } from './compare';
import { roughly } from './maths/equal';
import { startLimit } from './maths/limit';
import { parseExpression } from './maths/parse';
import { readQuantity } from './quantity';
import type { Setting } from './result';
import { statedAnswer } from './stated';
import { insideBrackets, partsOf, splitOutside, tidy } from './tidy';

/** Far wider than any rounding that the checker accepts. */
const APART = 1e-3;
const LONGEST = 400;
/** Mathematics whose value depends on how it is read: a logarithm, a base, a code, a word. */
const TWO_READINGS = /log|lg|_|\||^0\d|^[\d-]+-\d+$|^[\p{L} -]{2,}$|^[A-Z]+$/u;

/**
 * Says whether two answers to one question are the same. A vote compares each answer with all the
 * others, so each is worked out once, and only those that may be equal go to the checker.
 */
export function answerMatcher(setting: Setting): (a: string, b: string) => boolean {
  const known = new Map<string, number[] | undefined>();
  let hasChoices: boolean | undefined;
  const valuesOf = (answer: string): number[] | undefined => {
    hasChoices ??= Boolean(setting.choices?.length || choicesIn(setting.question ?? '').length);
    if (!known.has(answer)) known.set(answer, hasChoices ? undefined : valuesIn(answer));
    return known.get(answer);
  };
  const isSame = (a: string, b: string): boolean => checkAnswer(a, b, setting).verdict === 'same';
  return (a, b) => !areApart(valuesOf(a), valuesOf(b)) && (isSame(a, b) || isSame(b, a));
}

function areApart(a: number[] | undefined, b: number[] | undefined): boolean {
  if (!a || !b || a.length !== b.length) return false;
  return a.some((it, i) => Math.abs(it - b[i]) > APART * (Math.abs(it) + Math.abs(b[i])) + 1e-9);
}

/** In rising order, when the answer is bare mathematics or a bracketed list of it. */
function valuesIn(answer: string): number[] | undefined {
  const { text, doubt } = statedAnswer(answer);
  if (doubt || text.length > LONGEST) return undefined;
  const plain = tidy(text);
  const inside = insideBrackets(plain) ?? '';
  const parts = /\d,\d{3}/.test(inside) ? [] : partsOf(splitOutside(inside, /,/));
  startLimit();
  const values = (parts.length > 1 ? parts : [plain]).map(bareValue);
  return values.every((it) => it !== undefined) ? values.sort((a, b) => a - b) : undefined;
}

function bareValue(text: string): number | undefined {
  if (TWO_READINGS.test(text)) return undefined;
  const quantity = readQuantity(text);
  if (quantity && (quantity.units.length > 0 || quantity.before || quantity.after))
    return undefined;
  const expression = parseExpression(quantity?.amount ?? text);
  return expression && roughly(expression);
}
