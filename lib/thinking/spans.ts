import { isDollarFormula, proseWordsIn } from '@/lib/core/markup';

/** How far a closing sign is looked for. The limits keep the scan linear. */
const REACH = { inline: 400, display: 4000, fence: 20_000 };
/** More words than this, and it is prose between two stray signs. */
const MOST_WORDS = 12;
const PROSE_AFTER_BLANK = /\n\s*?\n(?=[A-Z][a-z']*,?(?: [a-zI][a-z']*,?){2}|\p{sc=Han}{3})/u;

export const SPAN_OPENING =
  /`{3,9}|~~~(?=[a-z]{0,12}\r?\n)|`|\$\$?|\\[[(]|\\begin\{[a-zA-Z*]{1,16}\}/;

/**
 * Where the formula or code that opens at `at` ends. An opening that opens nothing, such as a price,
 * ends with itself. Undefined when only more text can tell.
 */
export function spanEnd(
  text: string,
  at: number,
  opening: string,
  finished: boolean,
): number | undefined {
  const from = at + opening.length;
  const isFence = /^(?:```|~~~)/.test(opening);
  const isInline = opening === '$' || opening === '`' || opening === '\\(';
  const reach = isFence ? REACH.fence : isInline ? REACH.inline : REACH.display;
  const rest = text.slice(from, from + reach);
  const complete = finished || rest.length === reach;
  const closing = opening.replace('(', ')').replace('[', ']').replace('begin', 'end');
  const close = isFence ? rest.indexOf(closing) : unescapedIndex(rest, closing);
  const inside = close < 0 ? rest : rest.slice(0, close);

  if (!isFence && cannotHold(opening, inside)) return from;
  if (close < 0 && !complete) return undefined;
  if (close < 0) return from + (isFence ? unclosedLength(rest) : 0);

  const end = from + close + closing.length;
  const after = text.slice(end, end + 2);
  if (after.length < 2 && !finished) return undefined;
  // A fence that names a language opens the next block.
  if (isFence)
    return /^[a-z]/.test(after) && /\n\s*$/.test(inside.slice(-20))
      ? from + unclosedLength(inside)
      : end;
  if (opening === '`' || opening.startsWith('\\begin')) return end;
  if (proseWordsIn(inside) > MOST_WORDS) return from;
  if (opening[0] !== '$') return end;
  const before = text[at - 1] ?? '';
  return isDollarFormula(inside, { before, after, doubled: opening === '$$' }) ? end : from;
}

/** The length of the Markdown table that a text starts with, or 0. Undefined when it may go on. */
export function tableLength(text: string, finished: boolean): number | undefined {
  if (text[0] !== '|') return 0;
  const head = text.slice(0, REACH.display);
  const [rows] = /^(?:[ \t]*\|[^\n]*\|[ \t\r]*(?:\n|$))*/.exec(head)!;
  const isSettled = finished || head.length === REACH.display || head.includes('\n', rows.length);
  if (!isSettled) return undefined;
  return rows.trimEnd().includes('\n') ? rows.trimEnd().length : 0;
}

/** True of a text only if it is true of every longer one, so a stream need not wait. */
function cannotHold(opening: string, inside: string): boolean {
  if (opening === '`') return inside.includes('\n');
  if (opening === '$' || opening === '\\(') {
    return /\n\r?\n/.test(inside) || unescapedIndex(inside, '\\(') >= 0;
  }
  return opening === '\\[' && unescapedIndex(inside, opening) >= 0;
}

/** Code whose fence never closes runs until a paragraph of prose. */
function unclosedLength(code: string): number {
  const prose = code.search(PROSE_AFTER_BLANK);
  const length = code.slice(0, prose < 0 ? undefined : prose).trimEnd().length;
  return /[\ud800-\udbff]/.test(code[length - 1] ?? '') ? length - 1 : length;
}

function unescapedIndex(text: string, sign: string): number {
  let at = text.indexOf(sign);
  while (at > 0 && text[at - 1] === '\\' && text[at - 2] !== '\\') at = text.indexOf(sign, at + 1);
  return at;
}
