import type Fraction from 'fraction.js';
import { applyOperator, OPERATORS } from './terms';

type Values = Map<string, Fraction>;

/** Up to this many numbers, everything that they can make is listed: at most 68 values. */
const LISTED = 3;

/**
 * Whether numbers can make a target, exactly. The last operation joins a smaller group to a larger
 * one, so for each value of the smaller it asks whether the larger can make what is then needed.
 */
export function createSolver(): (numbers: Fraction[], target: Fraction) => boolean {
  const listed = new Map<string, Values>();

  function valuesOf(numbers: Fraction[]): Values {
    const key = numbers.map((number) => number.toFraction()).join(' ');
    const known = listed.get(key);
    if (known) return known;
    const values: Values = new Map(numbers.length === 1 ? [[key, numbers[0]]] : []);
    for (const [few, many] of splits(numbers)) {
      for (const a of valuesOf(few).values()) {
        for (const b of valuesOf(many).values()) {
          for (const made of outcomes(a, b)) values.set(made.toFraction(), made);
        }
      }
    }
    listed.set(key, values);
    return values;
  }

  function canMakeAny(numbers: Fraction[], targets: Fraction[]): boolean {
    if (numbers.length <= LISTED) {
      const values = valuesOf(numbers);
      return targets.some((target) => values.has(target.toFraction()));
    }
    return splits(numbers).some(([few, many]) =>
      [...valuesOf(few).values()].some((a) => {
        if (!a.equals(0)) return canMakeAny(many, partners(a, targets));
        // Zero times anything is zero; otherwise zero can only be added or subtracted.
        if (targets.some((target) => target.equals(0))) return true;
        return canMakeAny(many, [...targets, ...targets.map((target) => target.neg())]);
      }),
    );
  }

  return (numbers, target) => canMakeAny(numbers, [target]);
}

function outcomes(a: Fraction, b: Fraction): Fraction[] {
  const made = [
    ...OPERATORS.map((operator) => applyOperator(a, operator, b)),
    b.sub(a),
    applyOperator(b, '/', a),
  ];
  return made.filter((value) => value !== undefined);
}

/** The numbers that one operation with `a`, which is not zero, turns into one of the targets. */
function partners(a: Fraction, targets: Fraction[]): Fraction[] {
  return targets.flatMap((target) => outcomes(a, target));
}

/** Each way to part the numbers into a smaller group and the rest, the smallest groups first. */
function splits(numbers: Fraction[]): [Fraction[], Fraction[]][] {
  const result: [Fraction[], Fraction[]][] = [];
  for (let mask = 1; mask < 2 ** (numbers.length - 1); mask++) {
    const inside = numbers.filter((_, i) => mask & (1 << i));
    const outside = numbers.filter((_, i) => !(mask & (1 << i)));
    result.push(inside.length <= outside.length ? [inside, outside] : [outside, inside]);
  }
  return result.sort((a, b) => a[0].length - b[0].length);
}
