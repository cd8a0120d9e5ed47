import Fraction from 'fraction.js';
import { clip, say, type Phrase, type CheckVerdict } from '@/lib/core';
import { finalAnswer, replyLines } from '@/lib/reasoning';
import { meaningOf, parseHandExpression, type HandExpression } from './expression';
import type { Hand } from './input';
import { plainArithmetic } from './read-step';
import { termValue } from './terms';

const NO_EXPRESSION = say('The answer holds no arithmetic expression.', '答案中没有算式。');

/** Checks the last expression that uses the hand's numbers, or else the longest one. */
export function checkGame24(hand: Hand, reply: string): CheckVerdict {
  const labelled = expressionsIn(finalAnswer(reply)?.text ?? '');
  const found = labelled.length > 0 ? labelled : expressionsIn(reply);
  const expression =
    found.findLast((it) => usesHand(hand, it)) ??
    found.sort((a, b) => a.numbers.length - b.numbers.length).at(-1);
  if (!expression) {
    const answer = clip(reply, 200);
    return { answer, right: false, why: NO_EXPRESSION, meaning: answer };
  }
  const why = faultOf(hand, expression);
  return { answer: expression.term.expression, right: !why, why, meaning: meaningOf(expression) };
}

function expressionsIn(text: string): HandExpression[] {
  return replyLines(text, plainArithmetic).flatMap((line) => {
    const brackets = line.text.replace(/[[{]/g, '(').replace(/[\]}]/g, ')');
    const runs = brackets.match(/[-\d(](?:[-+*/^!\d() ]|\.(?=\d))*/g) ?? [];
    return runs.flatMap((run) => {
      const expression = parseHandExpression(balanced(run.trim()));
      return expression && expression.numbers.length > 1 ? [expression] : [];
    });
  });
}

/** Drops a bracket at either end that belongs to the sentence around the expression. */
function balanced(run: string): string {
  const text = run.replace(/ ?[(!]$/, '');
  const excess = text.split('(').length - text.split(')').length;
  if (excess === 1 && text.startsWith('(')) return text.slice(1);
  return excess === -1 && text.endsWith(')') ? text.slice(0, -1) : text;
}

function listed(numbers: Fraction[]): string {
  return numbers.toSorted((a, b) => a.compare(b)).join(' ');
}

function handNumbers(hand: Hand): string {
  return listed(hand.numbers.map((number) => new Fraction(number)));
}

function usesHand(hand: Hand, { numbers }: HandExpression): boolean {
  // "-1 + 25" is "25 - 1" in another order, which holds as long as nothing given is negative.
  const signsMatter = [...hand.numbers, hand.target].some((number) => number.startsWith('-'));
  return listed(signsMatter ? numbers : numbers.map((it) => it.abs())) === handNumbers(hand);
}

function faultOf(hand: Hand, expression: HandExpression): Phrase | undefined {
  if (!usesHand(hand, expression)) {
    const [used, wanted] = [listed(expression.numbers), handNumbers(hand)];
    return say(
      `It uses the numbers ${used}, but must use each of ${wanted} once.`,
      `它用了 ${used}，但应当把 ${wanted} 各用一次。`,
    );
  }
  if (expression.dividesByZero) return say('It divides by zero.', '除数不能为零。');
  if (termValue(expression.term).equals(new Fraction(hand.target))) return undefined;
  const { value } = expression.term;
  return say(`It comes to ${value}, not ${hand.target}.`, `它等于 ${value}，不是 ${hand.target}。`);
}
