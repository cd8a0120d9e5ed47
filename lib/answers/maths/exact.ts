import Fraction from 'fraction.js';
import { NotComputable, spend } from './limit';
import type { Expression } from './parse';

/** Gives each variable a value. */
export type VariableValues = (variable: string) => Fraction;

const MOST_DIGITS = 1000;
const LARGEST_FACTORIAL = 440;

/** The value as a fraction of whole numbers. It throws `Beyond` for anything irrational. */
export function exactly(expression: Expression, point: VariableValues): Fraction {
  if ('number' in expression) return literal(expression.number);
  if ('symbol' in expression) {
    if (/^[πei]$/.test(expression.symbol)) throw new NotComputable();
    return point(expression.symbol);
  }
  const [a, b] = expression.to.map((part) => exactly(part, point));
  const value = operate(expression.apply, a, b);
  if (digitsOf(value) > MOST_DIGITS) throw new NotComputable();
  spend(1 + digitsOf(value) ** 2 / 10_000);
  return value;
}

function literal(text: string): Fraction {
  const [digits, exponent = '0'] = text.split(/e/i);
  const [whole, part = ''] = digits.split('.');
  const shift = new Fraction(BigInt(exponent.replace('+', '')) - BigInt(part.length));
  return new Fraction(BigInt(`0${whole}${part}`)).mul(power(new Fraction(10), shift));
}

function operate(name: string, a: Fraction, b: Fraction): Fraction {
  if (name === '+') return a.add(b);
  if (name === '-') return a.sub(b);
  if (name === '*') return a.mul(b);
  if (name === '/' && !b.equals(0)) return a.div(b);
  if (name === '^') return power(a, b);
  if (name === '!') return falling(a, a);
  if (name === 'binom') return falling(a, b).div(falling(b, b));
  if (name === 'abs' || name === 'floor' || name === 'ceil') return a[name]();
  throw new NotComputable();
}

function power(base: Fraction, exponent: Fraction): Fraction {
  const size = Math.log10(Number(base.n > base.d ? base.n : base.d)) * Number(exponent.n);
  const isUndefined = base.equals(0) && exponent.lte(0);
  if (exponent.d !== 1n || !(size <= MOST_DIGITS) || isUndefined) throw new NotComputable();
  return base.pow(exponent);
}

/** n (n - 1) (n - 2) …, with this many factors. */
function falling(n: Fraction, count: Fraction): Fraction {
  const whole = n.d === 1n && count.d === 1n && n.gte(0) && count.gte(0);
  if (!whole || count.gt(LARGEST_FACTORIAL) || n.gt(1e6)) throw new NotComputable();
  spend(count.valueOf() / 4);
  let product = 1n;
  for (let i = 0n; i < count.n; i++) product *= n.n - i;
  return new Fraction(product);
}

function digitsOf({ n, d }: Fraction): number {
  return Math.max(String(n).length, String(d).length);
}
