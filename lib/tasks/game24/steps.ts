import type Fraction from 'fraction.js';
import { say, type Advance, type Phrase } from '@/lib/core';
import { readClaim, type Claim, type Sum } from './read-step';
import {
  applyOperator,
  given,
  joined,
  OPERATORS,
  showTable,
  remainingOf,
  termValue,
  type Operator,
  type Remaining,
  type Term,
} from './terms';
import { assign, standsFor } from './written';

export interface Game24Move {
  a: Term;
  operator: Operator;
  b: Term;
  result: Fraction;
  table: Remaining;
}

/** Undefined for a division by zero. */
function moveOf(
  { terms }: Remaining,
  i: number,
  operator: Operator,
  j: number,
): Game24Move | undefined {
  const [a, b] = [terms[i], terms[j]];
  const result = applyOperator(termValue(a), operator, termValue(b));
  if (!result) return undefined;
  const made = joined(a, operator, b, result);
  const rest = terms.filter((_, index) => index !== i && index !== j);
  return { a, operator, b, result, table: remainingOf([...rest, made], made) };
}

/** One move for each state that a step can reach. */
export function movesFrom(table: Remaining): Game24Move[] {
  const moves = new Map<string, Game24Move>();
  for (const operator of OPERATORS) {
    const commutes = operator === '+' || operator === '*';
    for (const i of table.terms.keys()) {
      for (const j of table.terms.keys()) {
        const move = i === j || (commutes && i > j) ? undefined : moveOf(table, i, operator, j);
        if (move && !moves.has(showTable(move.table))) moves.set(showTable(move.table), move);
      }
    }
  }
  return [...moves.values()];
}

/** "8 / (1/3)": brackets go where a sign or a slash could be misread. */
export function writeSum({ a, operator, b }: Pick<Game24Move, 'a' | 'operator' | 'b'>): string {
  const needs = (term: Term): boolean => operator === '/' && term.value.includes('/');
  const left = needs(a) ? `(${a.value})` : a.value;
  const right = needs(b) || b.value.startsWith('-') ? `(${b.value})` : b.value;
  return `${left} ${operator} ${right}`;
}

export function writeMove(move: Game24Move): string {
  return `${writeSum(move)} = ${move.result.toFraction()} (left: ${showTable(move.table)})`;
}

function headlineOf(move: Game24Move): string {
  const sum = writeSum(move).replace(' * ', ' × ').replace(' / ', ' ÷ ');
  return `${sum} = ${move.result.toFraction()}`.replaceAll('-', '−');
}

const NOT_A_STEP = say(
  'This cannot be read as one operation on two numbers, such as 2 * 3 = 6.',
  '这一行无法读作对两个数的一次运算（例如 2 * 3 = 6）。',
);

export function advanceGame24(table: Remaining, line: string): Advance<Remaining> {
  const claim = readClaim(line);
  if (!claim) return { legal: false, why: NOT_A_STEP };
  const outcomes = claim.sums.map((sum) => attempt(table, sum, claim));
  const move = outcomes.find((outcome) => 'table' in outcome);
  if (move) {
    return { legal: true, state: move.table, text: writeMove(move), headline: headlineOf(move) };
  }
  const why = outcomes.find((outcome) => 'en' in outcome) ?? NOT_A_STEP;
  return { legal: false, why, claimed: claimedTable(table, claim) };
}

/** The move, or the rule that it breaks. */
function attempt(
  table: Remaining,
  { a, operator, b }: Sum,
  { result, left }: Claim,
): Game24Move | Phrase {
  const values = table.terms.map(termValue);
  const places = assign([a, b], values);
  if (!places) {
    const absent = [a, b].find((operand) => !assign([operand], values))?.text;
    const numbers = showTable(table);
    return absent === undefined
      ? say(`There is only one ${a.text} in ${numbers}.`, `${numbers} 中只有一个 ${a.text}。`)
      : say(`${absent} is not among ${numbers}.`, `${numbers} 中没有 ${absent}。`);
  }
  const move = moveOf(table, places[0], operator, places[1]);
  if (!move) return say('It divides by zero.', '除数不能为零。');
  if (result && !standsFor(result, move.result)) {
    const [sum, right] = [writeSum(move), move.result.toFraction()];
    return say(
      `${sum} is ${right}, not ${result.text}.`,
      `${sum} 等于 ${right}，不是 ${result.text}。`,
    );
  }
  const { terms } = move.table;
  if (left && (left.length !== terms.length || !assign(left, terms.map(termValue)))) {
    const numbers = showTable(move.table);
    return say(`The remaining numbers should be ${numbers}.`, `剩下的数应该是 ${numbers}。`);
  }
  return move;
}

const MOST_CLAIMED = 6;

/** The numbers that a wrong step says are left, each with its history where it has one. */
function claimedTable(
  { terms }: Remaining,
  { sums: [sum], result, left }: Claim,
): Remaining | undefined {
  const known = [...terms];
  const take = (written: Sum['a']): Term => {
    const [index] = assign([written], known.map(termValue)) ?? [];
    return index === undefined ? given(written.value) : known.splice(index, 1)[0];
  };
  if (sum && result) known.unshift(joined(take(sum.a), sum.operator, take(sum.b), result.value));
  else if (!left) return undefined;
  if (left && left.length > MOST_CLAIMED) return undefined;
  return remainingOf(left ? left.map(take) : known);
}
