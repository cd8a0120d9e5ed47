import Decimal from 'decimal.js';
import { exactly, type VariableValues } from './exact';
import { NotComputable, spend } from './limit';
import type { Expression } from './parse';

type Complex = [re: Decimal, im: Decimal];

const D = Decimal.clone({ precision: 50 });
/** Values are equal when this many digits agree, and a smaller remainder of a sum is zero. */
const NOISE = new D('1e-40');
/** A term this much smaller than its neighbour would be lost, and the sum would seem equal to it. */
const LOST = new D('1e-30');
const LARGEST_ARGUMENT = 1e6;
const SLOW = 80;
const ZERO = new D(0);
const real = (value: Decimal.Value): Complex => [new D(value), ZERO];

const REAL_FUNCTIONS: Record<string, (x: Decimal) => Decimal> = {
  sin: (x) => snapped(x.sin(), x),
  cos: (x) => snapped(x.cos(), x),
  tan: (x) => snapped(x.sin(), x).div(snapped(x.cos(), x)),
  cot: (x) => snapped(x.cos(), x).div(snapped(x.sin(), x)),
  sec: (x) => new D(1).div(snapped(x.cos(), x)),
  csc: (x) => new D(1).div(snapped(x.sin(), x)),
  sinh: (x) => x.exp().sub(x.neg().exp()).div(2),
  cosh: (x) => x.exp().add(x.neg().exp()).div(2),
  tanh: (x) => REAL_FUNCTIONS.sinh(x).div(REAL_FUNCTIONS.cosh(x)),
  // By way of an arctangent, whose series is slow near 1 unless the angle is halved first.
  arcsin: (x) => arctan(x.div(new D(1).sub(x.pow(2)).sqrt().add(1))).mul(2),
  arccos: (x) => snapped(D.acos(0).sub(REAL_FUNCTIONS.arcsin(x)), new D(1)),
  arctan,
  ln: (x) => x.ln(),
  lg: (x) => x.ln().div(D.ln(10)),
  log: (x) => x.ln().div(D.ln(10)),
  floor: (x) => x.toSignificantDigits(40).floor(),
  ceil: (x) => x.toSignificantDigits(40).ceil(),
};

/** With `realOnly`, a root of a negative number is undefined, as it is for a real variable. */
export function agree(
  a: Expression,
  b: Expression,
  point: VariableValues,
  realOnly: boolean,
): boolean {
  const [x, y] = [a, b].map((it) => valueOf(it, point, realOnly));
  return size([x[0].sub(y[0]), x[1].sub(y[1])]).lte(size(x).mul(NOISE));
}

export function realValue(expression: Expression, point: VariableValues): number {
  return realPart(valueOf(expression, point, true)).toNumber();
}

function valueOf(expression: Expression, point: VariableValues, realOnly: boolean): Complex {
  const value = compute(expression, point, realOnly);
  if (!value.every((part) => part.isFinite())) throw new NotComputable();
  return value;
}

function compute(expression: Expression, point: VariableValues, realOnly: boolean): Complex {
  spend(2);
  if ('number' in expression) {
    if (expression.number.length > 40 || /e[+-]?\d{7}/i.test(expression.number))
      throw new NotComputable();
    return real(expression.number);
  }
  if ('symbol' in expression && expression.symbol === 'π') return real(D.acos(-1));
  if ('symbol' in expression && expression.symbol === 'e') return exp(real(1));
  if ('symbol' in expression && expression.symbol === 'i') return [ZERO, new D(1)];
  if ('symbol' in expression || /!|binom/.test(expression.apply)) {
    const { s, n, d } = exactly(expression, point);
    return real(new D(String(s * n)).div(String(d)));
  }
  const { apply } = expression;
  const [a, b] = expression.to.map((part) => valueOf(part, point, realOnly));
  if (apply === '+') return [plus(a[0], b[0]), plus(a[1], b[1])];
  if (apply === '-') return [plus(a[0], b[0].neg()), plus(a[1], b[1].neg())];
  if (apply === '*') return times(a, b);
  if (apply === '/') return over(a, b);
  if (apply === '^') return power(a, b, realOnly);
  if (apply === 'sqrt') return root(a, real(2), realOnly);
  if (apply === 'cbrt' || apply === 'root') return root(a, b ?? real(3), realOnly);
  if (apply === 'abs') return real(size(a));
  if (apply === 'exp') return exp(a);
  if (b) return over(slowly('ln', realPart(a)), slowly('ln', realPart(b)));
  if (apply.length > 1) return slowly(apply, realPart(a));
  // An unnamed function, such as f or O, stands as a curve that no simple rule describes.
  return over(real(1), [
    a[0]
      .pow(3)
      .add(a[0])
      .add(Math.log(apply.charCodeAt(0))),
    a[1],
  ]);
}

function slowly(name: string, x: Decimal): Complex {
  spend(SLOW);
  const tooLarge = !/^l/.test(name) && x.abs().gt(LARGEST_ARGUMENT);
  const tooSmall = !x.isZero() && x.abs().lt(1e-12);
  if (!(name in REAL_FUNCTIONS) || tooLarge || tooSmall) throw new NotComputable();
  return real(REAL_FUNCTIONS[name](x));
}

function arctan(x: Decimal): Decimal {
  if (x.isNaN() || x.abs().lt(0.2)) return x.isNaN() ? x : x.atan();
  return arctan(x.div(x.pow(2).add(1).sqrt().add(1))).mul(2);
}

function realPart([re, im]: Complex): Decimal {
  if (!im.isZero()) throw new NotComputable();
  return re;
}

function size([re, im]: Complex): Decimal {
  return im.isZero() ? re.abs() : D.hypot(re, im);
}

function snapped(value: Decimal, scale: Decimal): Decimal {
  return value.abs().lte(scale.abs().mul(NOISE)) ? ZERO : value;
}

function plus(a: Decimal, b: Decimal): Decimal {
  const [small, large] = [D.min(a.abs(), b.abs()), D.max(a.abs(), b.abs())];
  if (!small.isZero() && small.lt(large.mul(LOST))) throw new NotComputable();
  return snapped(a.add(b), large);
}

function times([a, b]: Complex, [c, d]: Complex): Complex {
  return [plus(a.mul(c), b.mul(d).neg()), plus(a.mul(d), b.mul(c))];
}

function over(top: Complex, [c, d]: Complex): Complex {
  const square = c.pow(2).add(d.pow(2));
  return times(top, [c.div(square), d.neg().div(square)]);
}

function exp([re, im]: Complex): Complex {
  spend(SLOW);
  const tooSmall = !re.isZero() && re.abs().lt(LOST);
  if (!re.abs().lt(LARGEST_ARGUMENT) || tooSmall) throw new NotComputable();
  const turn: Complex = im.isZero() ? real(1) : [slowly('cos', im)[0], slowly('sin', im)[0]];
  return times(real(re.exp()), turn);
}

function power(base: Complex, exponent: Complex, realOnly: boolean): Complex {
  const [re, im] = base;
  const whole = exponent[1].isZero() && exponent[0].isInteger();
  if (size(base).isZero()) return real(exponent[0].gt(0) ? 0 : NaN);
  if (whole && im.isZero() && exponent[0].abs().lt(100) && Math.abs(re.e) < LARGEST_ARGUMENT) {
    return real(re.pow(exponent[0]));
  }
  if (realOnly && !whole && im.isZero() && re.isNeg()) throw new NotComputable();
  spend(2 * SLOW);
  const length = size(base);
  const angle = im.isZero() ? D.acos(D.sign(re)) : arctan(im.div(length.add(re))).mul(2);
  return exp(times(exponent, [snapped(length.ln(), new D(1)), angle]));
}

function root(value: Complex, degree: Complex, realOnly: boolean): Complex {
  const [re, im] = value;
  const n = realPart(degree);
  if (im.isZero() && n.eq(2) && re.gte(0)) return real(re.sqrt());
  if (im.isZero() && re.lt(0) && n.lt(100) && n.mod(2).eq(1)) {
    return times(real(-1), root(real(re.neg()), degree, realOnly));
  }
  return power(value, over(real(1), degree), realOnly);
}
