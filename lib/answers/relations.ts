import { say } from '@/lib/core';
import { proportional, roughly } from './maths/equal';
import { applied, parseExpression, variablesOf, type Expression } from './maths/parse';
import { bestMatch, comparedAs, different, doubted, SAYS_MORE, type Reader } from './result';
import { jointsOf, partsOf, splitOutside } from './tidy';

const EQUATIONS = say('equations or inequalities', '方程或不等式');
const OTHER_NAME = different(
  'They give the values of different things.',
  '两者给出的是不同对象的值。',
);
const SIGN = /[=≈<>≤≥≠∈]/;
const NAME =
  /^(?:\p{L}(?:_\(?\w+\)?)?'*(?:\^\(-1\))?(?:\([a-z]\))?|[A-Z]{2,3}|[\p{L} ]{4,}|\p{sc=Han}+|\([a-z](?:, ?[a-z])+\))$/u;
const VARIABLE = /^(?![πe])\p{L}$/u;

interface Relation {
  sides: string[];
  signs: string;
}

function readRelation(text: string): Relation {
  const pieces = splitOutside(text, SIGN);
  const whole = partsOf(pieces).every((side) => side !== '');
  return whole
    ? { sides: partsOf(pieces), signs: jointsOf(pieces).join('') }
    : { sides: [text], signs: '' };
}

/** The name in "x = 3". */
export function nameIn(text: string): string | undefined {
  const { sides, signs } = readRelation(text);
  return /^[=≈∈]+$/.test(signs) && NAME.test(sides[0]) ? sides[0] : undefined;
}

/** "2 < x ≤ 5" as "x ∈ (2, 5]". Any other text is left as it is. */
export function asInterval(text: string): string {
  if (/^(?:ℝ|all real numbers|all reals|全体实数)$/i.test(text)) return '(-∞, ∞)';
  const builder = /^\{ ?\p{L} ?[|:] ?(.*[<>≤≥].*)\}$/u.exec(text)?.[1];
  const relation = readRelation(builder ?? text);
  const falling = /^[>≥]{1,2}$/.test(relation.signs);
  if (!falling && !/^[<≤]{1,2}$/.test(relation.signs)) return text;
  const sides = falling ? relation.sides.toReversed() : relation.sides;
  const closed = Array.from(relation.signs, (sign) => /[≤≥]/.test(sign));
  if (falling) closed.reverse();
  const at = sides.findIndex((side) => VARIABLE.test(side));
  const others = sides.filter((_, i) => i !== at).map(parseExpression);
  const constant = others.every((it) => it && variablesOf(it).length === 0);
  if (at < 0 || !constant || (sides.length === 3 && at !== 1)) return text;
  const [low = '-∞', high = '∞'] = [sides[at - 1], sides[at + 1]];
  return `${sides[at]} ∈ ${closed[at - 1] ? '[' : '('}${low}, ${high}${closed[at] ? ']' : ')'}`;
}

export const compareRelations: Reader = (given, expected, { compare }) => {
  const texts = [given, expected].map(asInterval);
  const [a, b] = texts.map(readRelation);
  if (!a.signs && !b.signs)
    return texts[0] === given && texts[1] === expected ? undefined : compare(texts[0], texts[1]);
  const [nameA, nameB] = texts.map(nameIn);
  const [valuesA, valuesB] = texts.map(valuesIn);
  const byValue = valuesA && valuesB && bestMatch(valuesA.map((it) => compare(it, valuesB[0])));
  if (byValue && (!a.signs || !b.signs)) return byValue;
  const [keyA, keyB] = [nameA, nameB].map((name) => name?.toLowerCase().replace(/^f\(x\)$/, 'y'));
  if (byValue && keyA && keyA === keyB) return byValue;

  const [left, right] = [a, b].map(differenceOf);
  if (left && right && [left, right].every((it) => variablesOf(it).length > 0)) {
    let agrees = kindOf(a) === kindOf(b) && proportional(left, right);
    if (agrees && /[<≤]/.test(kindOf(a))) agrees = (roughly(applied('/', left, right)) ?? 0) > 0;
    // "2x = 6" is true of x = 3, and is not yet its answer.
    const solved = [a, b].map(({ sides }) => sides.some((side) => VARIABLE.test(side)));
    const unsolved = solved[0] !== solved[1] && variablesOf(left).length === 1;
    return comparedAs(EQUATIONS, agrees && unsolved ? undefined : agrees);
  }
  if (byValue && nameA && nameB) {
    return doubted(byValue, nameA.length + nameB.length === 2 ? OTHER_NAME : SAYS_MORE);
  }
  if (byValue) return nameB ? byValue : doubted(byValue, SAYS_MORE);
  const lone = a.signs ? b : a;
  const last = compare(a.sides[a.sides.length - 1], b.sides[b.sides.length - 1]);
  const isBound =
    /[<>≤≥≠]/.test(a.signs + b.signs) && !lone.signs && parseExpression(lone.sides[0]);
  const differs = isBound || (!lone.signs && last.verdict === 'different' && !(left ?? right));
  return comparedAs(EQUATIONS, differs ? false : undefined);
};

/** What "x = 6/2 = 3" or "2 * 3 = 6" comes to. Of "√2 ≈ 1.41", either side. */
function valuesIn(text: string): string[] | undefined {
  const { sides, signs } = readRelation(text);
  if (signs === '') return sides;
  const first = parseExpression(sides[0]);
  const isWorking = !first || variablesOf(first).length === 0;
  if (!/^[=≈∈]+$/.test(signs)) return undefined;
  if (!nameIn(text) && !isWorking) return VARIABLE.test(sides[1]) ? [sides[0]] : undefined;
  if (signs === '=' && first && isWorking && VARIABLE.test(sides[1])) return [sides[0]];
  const exact = signs.endsWith('≈') && (signs.length > 1 || !nameIn(text));
  return sides.slice(exact ? -2 : -1);
}

/** The lesser side less the greater, so that it is compared with zero. */
function differenceOf({ sides, signs }: Relation): Expression | undefined {
  const [left, right] = sides.map(parseExpression);
  if (signs.length !== 1 || signs === '∈' || !left || !right) return undefined;
  return /[>≥]/.test(signs) ? applied('-', right, left) : applied('-', left, right);
}

function kindOf({ signs }: Relation): string {
  return signs.replace('>', '<').replace('≥', '≤');
}
