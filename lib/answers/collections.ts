import { say } from '@/lib/core';
import { parseExpression } from './maths/parse';
import { inDigits } from './numerals';
import { asInterval, nameIn } from './relations';
import { allSame, comparedAs, isSame, SAYS_MORE, SEVERAL, unknown } from './result';
import type { CompareAnswers, Reader, MatchResult } from './result';
import { insideBrackets, jointsOf, partsOf, splitOutside } from './tidy';
import { compareWords } from './words';

interface Collection {
  /** Its brackets, "{}" for a set, "∪" for a union, or the word that joins a bare list. */
  kind: string;
  items: string[];
}

const IN_ORDER = say('lists, item by item in order', '有序的列表逐项');
const ANY_ORDER = say('sets, in any order', '集合（不计顺序）');
const INTERVALS = say('intervals or pairs', '区间或有序对');
const COMMA = unknown(
  'A comma here may be a decimal point, or may separate two numbers.',
  '这里的逗号可能是小数点，也可能用来分隔两个数。',
);
const JOINT = /,? (?:and|or|&) |[,;]|(?<=\S) ?(?:或者?|和(?!为|是)|以及)(?=.)/i;
const ASKS_ORDER =
  /\b(?:order|sort|sorted|sequence|rank|arrange|respectively|ascending|descending|increasing|decreasing|(?:least|smallest|largest|greatest) to|(?:next|first|last) (?:two|three|four|five|\d+)|path|route)\b|顺序|排[序列]|依次|分别|从[小大]到/i;
const ASKS_ANY = /\b(?:any order|which|all|list|name the (?!first|last))|哪些|哪几/i;
const BARE = /^(?:,|and|or)$/;
const MOST_UNMATCHED = 40;

function readCollection(text: string): Collection | undefined {
  if (/^(?:∅|\{\}|(?:the )?empty set|空集)$/i.test(text)) return { kind: '{}', items: [] };
  const united = partsOf(splitOutside(text, /∪/));
  if (united.length > 1) return nameIn(text) ? undefined : { kind: '∪', items: united };
  const inner = insideBrackets(text);
  // In brackets a comma separates, unless spaced commas do that: (1,000, 5).
  const grouped = inner === undefined || inner.includes(', ');
  const body = (inner ?? text).replace(
    grouped ? /(?<![\d.]|\d,)[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)/g : /$^/g,
    inDigits,
  );
  const pieces = splitOutside(body, JOINT);
  const items = partsOf(pieces)
    .map((item) => item.replace(/^(?:either|both) |^(["'])(.*)\1$/i, '$2'))
    .flatMap(bothSigns);
  if (items.includes('') || items.some((item) => (item.match(/[a-z]{2,} /gi) ?? []).length > 3))
    return undefined;
  if (inner !== undefined) {
    const kind = text[0] + text.at(-1);
    return items.length > 1 || kind === '{}' ? matrixAsList({ kind, items }) : undefined;
  }
  if (items.length < 2 || (nameIn(text) && pieces.length === 1)) return undefined;
  const ranges = items.map(asInterval);
  const joints = jointsOf(pieces).join();
  if (
    /or|或/i.test(joints) &&
    ranges.every((it) => /[([].*,.*[)\]]$/.test(it)) &&
    /[<>≤≥∞]/.test(text)
  ) {
    return { kind: '∪', items: ranges };
  }
  return { kind: /or|或/i.test(joints) ? 'or' : /and|[&和及]/i.test(joints) ? 'and' : ',', items };
}

function bothSigns(item: string): string[] {
  const once = item.split('±').length === 2;
  return once ? [item.replace('±', '+'), item.replace('±', '-')] : [item];
}

/** A matrix of one row or one column is a vector. */
function matrixAsList(collection: Collection): Collection {
  const cells = collection.items.map((row) =>
    row.startsWith('[') ? insideBrackets(row) : undefined,
  );
  const isColumn = cells.every(
    (cell) => cell !== undefined && splitOutside(cell, /,/).length === 1,
  );
  return isColumn ? { kind: '()', items: cells as string[] } : collection;
}

export const compareCollections: Reader = (given, expected, { compare, question = '' }) => {
  const [a, b] = [given, expected].map((text) =>
    readCollection(text.replace(/^\[\[([^[\]]*)\]\]$/, '($1)')),
  );
  if (!a && !b) return undefined;
  if (!a || !b) {
    if (/[<>≤≥∈]|^\([a-z, ]+\) ?=/.test(a ? expected : given) && !BARE.test((a ?? b)!.kind))
      return undefined;
    return againstOne((a ?? b)!, given, expected, Boolean(a), compare);
  }
  const kinds = [a.kind, b.kind];
  const bracketed = kinds.filter((kind) => /^[([]/.test(kind));
  const isSet = kinds.includes('{}');
  if ([a, b].some(hasTouchingParts))
    return comparedAs(INTERVALS, anyOrder(a.items, b.items, compare) || undefined);
  if ((a.kind === '∪') !== (b.kind === '∪')) return comparedAs(INTERVALS, false);
  if (bracketed.length > 0 && isSet)
    return comparedAs(ANY_ORDER, anyOrder(a.items, b.items, compare) && undefined);
  const oddBrackets = bracketed.some((kind) => kind === '(]' || kind === '[)');
  if (a.kind !== b.kind && (oddBrackets || (bracketed.length === 2 && a.items.length === 2))) {
    return comparedAs(INTERVALS, false);
  }
  const names = [a, b].map(
    ({ items }) => new Set(items.map(nameIn)).size > 1 && items.every(nameIn),
  );
  const ordered =
    bracketed.length > 0 ||
    names[0] !== names[1] ||
    ASKS_ORDER.test(question.replace(/any order/gi, ''));
  if (ordered && !isSet && a.kind !== '∪' && !(names[0] && names[1])) {
    const [left, right] = [a, b].map(({ items }, i) =>
      names[i] && items.every((it) => /^[xyz] ?=/.test(it)) ? items.toSorted() : items,
    );
    const agrees =
      left.length === right.length && allSame(left.map((it, i) => compare(it, right[i])));
    return comparedAs(IN_ORDER, agrees);
  }
  const [left, right] = [a, b].map(({ items }) => (isSet ? [...new Set(items)] : items));
  const agrees = anyOrder(left, right, compare);
  // Roots may be joined by "and" or by "or". Names may not.
  const hedged =
    (a.kind === 'or') !== (b.kind === 'or') && a.kind !== '∪' && !a.items.every(isMaths);
  // With commas alone, a list of names may be a sequence.
  const maybeOrdered =
    a.kind === ',' && b.kind === ',' && !a.items.some(isMaths) && !ASKS_ANY.test(question);
  const moved = maybeOrdered && !left.every((it, i) => isSame(compare(it, right[i] ?? '')));
  return comparedAs(ANY_ORDER, agrees && (hedged || moved) ? undefined : agrees);
};

/** [1, 2] ∪ [2, 3] is one interval, written as two. */
function hasTouchingParts({ kind, items }: Collection): boolean {
  const ends = items.map((item) => /([([{])([^,]*)(?:,(.*))?([)\]}])$/.exec(item) ?? []);
  const touches = ([, , low, high = low, close]: string[], [, open, start]: string[]): boolean =>
    high?.trim() === start?.trim() && (close !== ')' || open !== '(');
  return (
    kind === '∪' && ends.some((one) => ends.some((other) => one !== other && touches(one, other)))
  );
}

function againstOne(
  many: Collection,
  given: string,
  expected: string,
  isGiven: boolean,
  compare: CompareAnswers,
): MatchResult | undefined {
  const { kind, items } = many;
  const [list, one] = isGiven ? [given, expected] : [expected, given];
  const against = (text: string): MatchResult =>
    isGiven ? compare(text, one) : compare(one, text);
  if (items.length === 0) return comparedAs(ANY_ORDER, /^no(?:ne| )|无/i.test(one) && undefined);
  if (/^\D*[\d.]+,\d+\D*$/.test(list) && kind === ',') {
    const decimal = list.replace(/(?<=\d)\.(?=\d)/g, '').replace(',', '.');
    if (isSame(against(decimal))) return COMMA;
  }
  if (list.replaceAll(' ', '') === one) return COMMA;
  const spaced = one.split(/ (?:[-=]> |→ )?/);
  if (
    spaced.length === items.length &&
    items.length > 1 &&
    items.every((it, i) => isSame(compare(it, spaced[i])))
  ) {
    return comparedAs(IN_ORDER, true);
  }
  const results = items.slice(0, MOST_UNMATCHED).map(against);
  if ((kind === 'or' || kind === '{}') && items.length <= MOST_UNMATCHED && results.every(isSame))
    return results[0];
  const matches = results.some(isSame);
  if (kind === 'or' && isGiven) return SEVERAL;
  // "Rome or Roma" may be two accepted answers, or one answer of two parts.
  if (kind === 'or' && matches && !items.some(nameIn)) return SAYS_MORE;
  if (items.every(isMaths) && (isMaths(one) || !/[\d=]/.test(one))) {
    return isGiven && matches ? SEVERAL : comparedAs(BARE.test(kind) ? ANY_ORDER : IN_ORDER, false);
  }
  if (kind === 'and' && matches && items.every((it) => !it.includes(' ')))
    return comparedAs(ANY_ORDER, false);
  return BARE.test(kind) ? undefined : compareWords(given, expected);
}

function isMaths(item: string): boolean {
  const value = inDigits(item.replace(/^.*[=∈] ?/, ''));
  return (
    /^[-+]?∞$|^[([].*[)\]]$/.test(value) ||
    (!/^\p{L}{2}/u.test(value.replace('sqrt', '')) && !!parseExpression(value))
  );
}

/** Whether each item has its own partner. */
function anyOrder(left: string[], right: string[], compare: CompareAnswers): boolean | undefined {
  if (left.length !== right.length) return false;
  const free = [...right];
  const take = (at: number): boolean => at >= 0 && free.splice(at, 1).length > 0;
  const unlike = left.filter((item) => !take(free.indexOf(item)));
  if (unlike.length > MOST_UNMATCHED) return undefined;
  const unmatched = unlike.filter(
    (item) => !take(free.findIndex((it) => isSame(compare(item, it)))),
  );
  const isAlone = (item: string): boolean =>
    free.every((it) => compare(item, it).verdict === 'different');
  return unmatched.length === 0 || (unmatched.some(isAlone) ? false : undefined);
}
