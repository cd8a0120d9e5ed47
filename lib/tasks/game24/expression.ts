import type Fraction from 'fraction.js';
import { applyOperator, given, joined, termValue, type Operator, type Term } from './terms';
import { readWritten } from './written';

export interface HandExpression {
  term: Term;
  /** The numbers that it uses. */
  numbers: Fraction[];
  /** Equal for expressions that differ only in the order of a sum's or a product's parts. */
  parts: string[];
  dividesByZero: boolean;
}

/** Far more than six numbers need, and it bounds the parser's recursion. */
const MOST_TOKENS = 200;

/** Reads numbers, + - * / and brackets; undefined for anything else. */
export function parseHandExpression(text: string): HandExpression | undefined {
  const tokens = text.match(/\d+(?:\.\d+)?|\S/g) ?? [];
  if (tokens.length > MOST_TOKENS) return undefined;
  let at = 0;

  function chain(
    operators: string[],
    operand: () => HandExpression | undefined,
  ): HandExpression | undefined {
    let left = operand();
    while (left) {
      // "4(5 + 1)" multiplies.
      const implied = operators.includes('*') && tokens[at] === '(';
      if (!implied && !operators.includes(tokens[at])) break;
      const operator = (implied ? '*' : tokens[at++]) as Operator;
      const right = operand();
      left = right && combined(left, operator, right);
    }
    return left;
  }
  const sum = (): HandExpression | undefined => chain(['+', '-'], () => chain(['*', '/'], factor));

  function factor(): HandExpression | undefined {
    const token = tokens[at++] ?? '';
    if (token === '(') {
      const inner = sum();
      return tokens[at++] === ')' ? inner : undefined;
    }
    const number = readWritten(token === '-' ? token + tokens[at++] : token);
    if (!number) return undefined;
    const term = given(number.value, number.value.toString());
    return { term, numbers: [number.value], parts: [term.value], dividesByZero: false };
  }

  const whole = sum();
  return at === tokens.length ? whole : undefined;
}

function combined(a: HandExpression, operator: Operator, b: HandExpression): HandExpression {
  const value = applyOperator(termValue(a.term), operator, termValue(b.term));
  const commutes = operator === '+' || operator === '*';
  const partsOf = (side: HandExpression): string[] =>
    commutes && side.term.operator === operator ? side.parts : [meaningOf(side)];
  const parts = [...partsOf(a), ...partsOf(b)];
  return {
    term: joined(a.term, operator, b.term, value ?? termValue(b.term)),
    numbers: [...a.numbers, ...b.numbers],
    parts: commutes ? parts.sort() : parts,
    dividesByZero: !value || a.dividesByZero || b.dividesByZero,
  };
}

export function meaningOf({ term, parts }: HandExpression): string {
  return term.operator ? `(${parts.join(term.operator)})` : parts[0];
}
