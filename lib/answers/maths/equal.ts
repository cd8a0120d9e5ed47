import Fraction from 'fraction.js';
import { loadedMaths } from '#maths';
import { exactly, type VariableValues } from './exact';
import { isOutOfSteps, unlessBeyond } from './limit';
import { applied, variablesOf, type Expression } from './parse';

/** Where expressions are tried: small, large, negative, of mixed signs, and whole. */
const SAMPLES: [least: number, range: number, divisor: number][] = [
  [1100, 2000, 1009],
  [100, 800, 1013],
  [-9000, 8000, 1019],
  [-3000, 6000, 1021],
  [-1000, 2000, 1031],
  [11_000, 9000, 1033],
  [1200, 900, 11],
  [90_000_000, 900_000, 97],
  [-90_000_000, 900_000, 89],
  [5, 23, 1],
  [6, 29, 1],
  [9, 31, 1],
];
const FEWEST_AGREEMENTS = 3;

const POINTS = SAMPLES.map(([least, range, divisor], index): VariableValues => (variable) => {
  let hash = index + 1;
  for (const letter of `${variable}..`)
    hash = ((hash + letter.charCodeAt(0)) ** 2 + index) % 1_000_003;
  return new Fraction(least + (hash % range), divisor);
});

/** Whether they have one value, wherever both have one. Undefined when that cannot be worked out. */
export function equal(a: Expression, b: Expression): boolean | undefined {
  const hasVariables = variablesOf(applied('-', a, b)).length > 0;
  const at = (point: VariableValues): boolean | undefined =>
    unlessBeyond(() => exactly(a, point).equals(exactly(b, point))) ??
    unlessBeyond(() => loadedMaths()?.agree(a, b, point, hasVariables));
  if (!hasVariables) return at(POINTS[0]);
  let agreements = 0;
  for (const point of POINTS) {
    const agrees = at(point);
    if (agrees === false) return false;
    if (agrees) agreements += 1;
  }
  return (agreements >= FEWEST_AGREEMENTS && !isOutOfSteps()) || undefined;
}

/** Its value as a float, with any variables at the first sample. */
export function roughly(expression: Expression): number | undefined {
  const value =
    unlessBeyond(() => exactly(expression, POINTS[0]).valueOf()) ??
    unlessBeyond(() => loadedMaths()?.realValue(expression, POINTS[0]));
  return Number.isFinite(value) ? value : undefined;
}

/** Whether one is a constant multiple of the other, as the sides of two equal equations are. */
export function proportional(a: Expression, b: Expression): boolean | undefined {
  if ([a, b].some((it) => equal(it, { number: '0' }) !== false)) return undefined;
  return equal(applied('*', a, primed(b)), applied('*', primed(a), b));
}

function primed(expression: Expression): Expression {
  if ('to' in expression) return applied(expression.apply, ...expression.to.map(primed));
  return variablesOf(expression).map((name) => ({ symbol: `${name}'` }))[0] ?? expression;
}
