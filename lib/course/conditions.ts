import { InputError, say } from '@/lib/core';
import type { LessonFact, LessonFacts } from './facts';

const COMPARISONS: Record<string, (left: LessonFact, right: LessonFact) => boolean> = {
  '==': (left, right) => left === right,
  '!=': (left, right) => left !== right,
  '<=': (left, right) => left <= right,
  '>=': (left, right) => left >= right,
  '<': (left, right) => left < right,
  '>': (left, right) => left > right,
};
const SHAPE = /^([\w.]+) *(==|!=|<=|>=|<|>) *('[^']*'|-?[\w.]+)$/;

type Side = { name: string } | { fact: LessonFact };

function parse(condition: string): { sign: string; sides: Side[] } {
  const [, left, sign, right] = SHAPE.exec(condition.trim()) ?? [];
  if (sign) return { sign, sides: [left, right].map(sideOf) };
  throw new InputError(
    say(
      `"${condition}" is no condition. Write one such as calls < 20, or outcome == 'solved'.`,
      `“${condition}”不是条件。请写成 calls < 20 或 outcome == 'solved' 这样的形式。`,
    ),
  );
}

function sideOf(word: string): Side {
  if (word.startsWith("'")) return { fact: word.slice(1, -1) };
  return Number.isNaN(Number(word)) ? { name: word } : { fact: Number(word) };
}

export function namesInCondition(condition: string): string[] {
  return parse(condition).sides.flatMap((side) => ('name' in side ? side.name : []));
}

/** A condition on a fact that the run does not have does not hold. */
export function holds(condition: string, facts: LessonFacts): boolean {
  const { sign, sides } = parse(condition);
  const [left, right] = sides.map((side) => ('name' in side ? facts.get(side.name) : side.fact));
  return left !== undefined && right !== undefined && COMPARISONS[sign](left, right);
}
