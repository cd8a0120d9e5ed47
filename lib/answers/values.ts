import { say } from '@/lib/core';
import { equal, roughly } from './maths/equal';
import { parseExpression, variablesOf } from './maths/parse';
import { comparedAs, same, unknown, type MatchResult } from './result';

const NUMBERS = say('numbers', '数值');
const EXPRESSIONS = say('expressions, at sample values', '表达式（代入多组数值）');
const BEYOND = unknown(
  'The mathematics is undefined, or too large to work out within the time limit.',
  '算式没有定义，或规模太大，无法在时限内算出。',
);
const ROUNDED = unknown(
  'One is the other rounded, and nothing says how exact the answer must be.',
  '一个是另一个的近似值，而题目没有说明需要多高的精度。',
);
const TO_SIX_DIGITS = same(
  'Compared as numbers, they agree to six digits or more.',
  '按数值比较，两者至少有六位有效数字相同。',
);
const DECIMAL = /^-?(\d*)\.(\d+)$/;

/** Compares two pieces of mathematics; nothing when either cannot be read as such. */
export function compareValues(given: string, expected: string): MatchResult | undefined {
  const [a, b] = [given, expected].map(parseExpression);
  if (!a || !b) return undefined;
  const agrees = equal(a, b);
  if (agrees === undefined) return BEYOND;
  if ([a, b].some((it) => variablesOf(it).length > 0)) return comparedAs(EXPRESSIONS, agrees);
  if (agrees) return comparedAs(NUMBERS, true);
  return asRounding(given, expected) ?? asRounding(expected, given) ?? comparedAs(NUMBERS, false);
}

/** 0.33 may stand for 1/3. Whole numbers round nothing, and one decimal place no other decimal. */
export function asRounding(decimal: string, exact: string): MatchResult | undefined {
  const [, whole, part] = DECIMAL.exec(decimal) ?? [];
  const value = part && valueOf(exact);
  if (typeof value !== 'number') return undefined;
  const digits = `${whole}${part}`.replace(/^0+/, '').length;
  const isPlain = /^-?[\d.]+$/.test(exact);
  const places = DECIMAL.exec(exact)?.[2].length ?? 0;
  if (digits < 2 || (isPlain && (part.length < 2 || places <= part.length))) return undefined;
  const scaled = value * 10 ** part.length;
  const written = Math.round(Number(decimal) * 10 ** part.length);
  const rounded = Math.sign(scaled) * Math.round(Math.abs(scaled));
  if (written !== rounded && written !== Math.trunc(scaled)) return undefined;
  return digits >= 6 && part.length >= 5 && part.length < 16 && !isPlain ? TO_SIX_DIGITS : ROUNDED;
}

/** The value of mathematics that has no variables. */
export function valueOf(text: string): number | undefined {
  const expression = parseExpression(text);
  return expression && variablesOf(expression).length === 0 ? roughly(expression) : undefined;
}
