import Fraction from 'fraction.js';

export const OPERATORS = ['+', '-', '*', '/'] as const;
export type Operator = (typeof OPERATORS)[number];

/** A number on the table, with the expression that made it. */
export type Term = {
  /** Exact: "6", "-8/3". */
  value: string;
  expression: string;
  /** The expression's outermost operator, which decides where it needs brackets. */
  operator?: Operator;
};

/** The numbers that remain, ascending. `fresh` is the index of the one just made. */
export type Remaining = { terms: Term[]; fresh?: number };

const SMALL = new Map<string, Fraction>();

/** Nearly all numbers are these, and a fraction never changes, so each is made once. */
export function smallInteger(text: string): Fraction | undefined {
  const known = SMALL.get(text);
  if (known || !/^-?\d{1,3}$/.test(text)) return known;
  const value = new Fraction(BigInt(text));
  SMALL.set(text, value);
  return value;
}

export function termValue(term: Term): Fraction {
  const small = smallInteger(term.value);
  if (small) return small;
  const [numerator, denominator = '1'] = term.value.split('/');
  return new Fraction(BigInt(numerator), BigInt(denominator));
}

/** A number that no step made. */
export function given(value: Fraction, written = value.toFraction()): Term {
  return { value: value.toFraction(), expression: /[-/]/.test(written) ? `(${written})` : written };
}

/** Undefined for a division by zero. */
export function applyOperator(a: Fraction, operator: Operator, b: Fraction): Fraction | undefined {
  if (operator === '+') return a.add(b);
  if (operator === '-') return a.sub(b);
  if (operator === '*') return a.mul(b);
  return b.equals(0) ? undefined : a.div(b);
}

/** The term for `a operator b`, with no more brackets than its meaning needs. */
export function joined(a: Term, operator: Operator, b: Term, value: Fraction): Term {
  const isSum = (term: Term): boolean => term.operator === '+' || term.operator === '-';
  const multiplies = operator === '*' || operator === '/';
  const bracketsLeft = multiplies && isSum(a);
  const bracketsRight = operator === '/' ? b.operator !== undefined : operator !== '+' && isSum(b);
  const left = bracketsLeft ? `(${a.expression})` : a.expression;
  const right = bracketsRight ? `(${b.expression})` : b.expression;
  return { value: value.toFraction(), expression: `${left} ${operator} ${right}`, operator };
}

export function remainingOf(terms: Term[], fresh?: Term): Remaining {
  const sorted = terms.toSorted((a, b) => {
    // Rounding keeps the order of whole numbers that it tells apart, and gives NaN for a fraction.
    const gap = Number(a.value) - Number(b.value);
    return gap || termValue(a).compare(termValue(b));
  });
  return fresh ? { terms: sorted, fresh: sorted.indexOf(fresh) } : { terms: sorted };
}

export function showTable({ terms }: Remaining): string {
  return terms.map(({ value }) => value).join(' ');
}
