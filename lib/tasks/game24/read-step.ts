import { cleanLine } from '@/lib/reasoning';
import type { Operator } from './terms';
import { readWritten, type WrittenNumber } from './written';

export interface Sum {
  a: WrittenNumber;
  operator: Operator;
  b: WrittenNumber;
}

/** What a line says, before the rules have looked at it. */
export interface Claim {
  /** The ways to read it as one operation on two numbers: "8/3/2" has two, "1+2+3" none. */
  sums: Sum[];
  result?: WrittenNumber;
  left?: WrittenNumber[];
}

const LONGEST_LINE = 600;
const ARITHMETIC = /[-\d(.~][-+*/^%\d().~≈= ]*/g;
const HAS_OPERATION = /[\d).] ?[-+*/^%] ?[-~( ]{0,4}\.?\d/;
const LEFT_LABEL =
  /(?:\b(?:left|remaining|remain(?:s|der)?|leaves|leaving|new (?:numbers|set|list|state))\b(?: numbers?| over| with| are| is){0,2}|(?:剩[余下]?|余下|还剩)的?(?:数字?)?[是为]?|->)[ :=]{0,3}(?:[[{]|\((?!-?[\d./]+\)))?/gi;
/** "13 / 2 = 6.5 (not a whole number, not included)" mentions a step only to set it aside. */
const WITHDRAWN =
  /\bnot (?:an? |valid|allowed|possible|included)|\binvalid\b|不是整数|无效|舍去|不可行/i;
const LISTED = /^(?:approx\.?|[-\d./~≈,、; ]|\(-?[\d./]+\)|and\b|和)*/;

const NUMBER = String.raw`-?\d{1,15}(?:\.\d{1,20})?`;
/** The form that the prompts ask for. Most lines have it, and need no tidying or guessing. */
const AS_ASKED = new RegExp(
  String.raw`^(${NUMBER}) ([-+*/]) (${NUMBER}) [=≈] (${NUMBER}) \(left: (${NUMBER}(?: ${NUMBER})*)\)$`,
);

/** Plain signs for the ways in which models write an operation. */
export function plainArithmetic(line: string): string {
  return cleanLine(line)
    .replace(/(?<=[\d)] ?)(?:[x·]|times|multiplied by|乘以?)(?= ?[-\d(])/gi, '*')
    .replace(/(?<=[\d)] ?)(?:divided by|除以)(?= ?[-\d(])/gi, '/')
    .replace(/(?<=[\d)] ?)(?:plus|加上?)(?= ?[-\d(])/gi, '+')
    .replace(/(?<=[\d)] ?)(?:minus|减去?)(?= ?[-\d(])/gi, '-')
    .replace(/(?<=[\d)] ?)(?:equals|is|gives|等于|得到?)(?= ?[-\d(])/gi, '=')
    .replace(/(?<== ?)(?:approx(?:imately|\.)?|about|约)|约等于/gi, '≈');
}

/** Whoever asks whether a line is a step also takes it, so it comes twice in a row. */
let last: { line?: string; claim?: Claim } = {};

/** Undefined for a line that does not try to be a step. */
export function readClaim(line: string): Claim | undefined {
  if (line.length > LONGEST_LINE) return undefined;
  if (line !== last.line) last = { line, claim: claimIn(line) };
  return last.claim;
}

function claimIn(line: string): Claim | undefined {
  const [, a, operator, b, result, left] = AS_ASKED.exec(line) ?? [];
  if (a === undefined) return readLoosely(line);
  const read = (number: string): WrittenNumber => readWritten(number)!;
  return {
    sums: [{ a: read(a), operator: operator as Operator, b: read(b) }],
    result: read(result),
    left: left.split(' ').map(read),
  };
}

function readLoosely(line: string): Claim | undefined {
  const text = plainArithmetic(line);
  if (/^(?:final )?answer\b|^(?:最终)?答案/i.test(text)) return undefined;
  const runs = [...text.matchAll(ARITHMETIC)].filter(([run]) => HAS_OPERATION.test(run));
  const run = runs.find(([it]) => /[=≈]/.test(it)) ?? runs[0];
  // "Next steps after 4 + 5 = 9:" is a heading.
  if (!run || (run.index > 0 && text.endsWith(':'))) return undefined;

  const sides = run[0].split(/[=≈]/).map(trimmed).filter(Boolean);
  const after = text.slice(run.index + run[0].replace(/[-( ]+$/, '').length);
  const left = leftIn(after);
  if (!left && WITHDRAWN.test(after)) return undefined;
  if (sides.length === 1) {
    // A bare operation is a step only when the line says nothing else, or says what is left.
    const bare = run.index === 0 && (left !== undefined || after.trim() === '');
    if (!bare) return undefined;
    // An equals sign promises a result, and none could be read.
    return { sums: /[=≈]/.test(run[0]) ? [] : sumsIn(sides[0]), left };
  }
  const reversed = sumsIn(sides[0]).length === 0 && readWritten(sides[0]) !== undefined;
  const [sum, ...results] = reversed ? sides.reverse() : sides;
  const result = results.map(readResult).findLast(Boolean);
  return { sums: result ? sumsIn(sum) : [], result, left };
}

/** Drops the punctuation and the unmatched brackets that a sentence leaves around a number. */
function trimmed(side: string): string {
  let text = side.replace(/[-(. ]+$/, '').replace(/^(?:\.? )+/, '');
  if (!/[()]/.test(text)) return text;
  const excess = (): number => text.split('(').length - text.split(')').length;
  while (excess() > 0 && text.startsWith('(')) text = text.slice(1).trim();
  while (excess() < 0 && text.endsWith(')')) text = text.slice(0, -1).trim();
  return text;
}

/** A result may run into a remark in brackets: "9 (6 9 10)". */
function readResult(side: string): WrittenNumber | undefined {
  return readWritten(side) ?? readWritten(side.split(/(?<=\d)\.? \(|(?<=\d)\. /, 1)[0]);
}

function sumsIn(side: string): Sum[] {
  const text = /^\([^()]*\)$/.test(side) ? side.slice(1, -1) : side;
  const spaced: Sum[] = [];
  const tight: Sum[] = [];
  for (const { index, 0: operator } of text.matchAll(/[-+*/]/g)) {
    const a = readWritten(text.slice(0, index));
    const b = a && readWritten(text.slice(index + 1));
    if (a && b)
      (text[index - 1] === ' ' ? spaced : tight).push({ a, operator: operator as Operator, b });
  }
  return [...spaced, ...tight];
}

function leftIn(text: string): WrittenNumber[] | undefined {
  const lists = [...text.matchAll(LEFT_LABEL)].map((label) => {
    const listed = LISTED.exec(text.slice(label.index + label[0].length))?.[0] ?? '';
    const words = listed.replace(/ ?\/ ?/g, '/').split(/[,、; ]|and|和|approx\.?/);
    return words.flatMap((word) => readWritten(word.replace(/\.$/, '')) ?? []);
  });
  return lists.findLast((list) => list.length > 0);
}
