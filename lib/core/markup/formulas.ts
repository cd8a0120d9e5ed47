import { hasTex, isDollarFormula, proseWordsIn } from './dollars';
import { SIGNS } from './signs';

/** A stretch of a text. The sources of its pieces, joined, are the text. */
export type Piece =
  | { kind: 'text' | 'code'; source: string }
  | { kind: 'formula'; source: string; tex: string; display: boolean };
export type Formula = Extract<Piece, { kind: 'formula' }>;

/** Also how far a closing sign is looked for, which keeps the scan linear. */
const LONGEST_FORMULA = 4000;
/** `\to` and `\ne` might be a tab and a new line, each before a letter. */
const LONE_SIGNS = Object.keys(SIGNS).filter((name) => name.length > 2 || name === 'pi');
const OPENINGS = {
  code: /`+/,
  escaped: /\\[\\$]/,
  delimiter: /\$\$?|\\[[(]/,
  environment:
    /\\begin\{(?:align(?:at|ed)?|array|cases|eqnarray|equation|gather(?:ed)?|multline|split|[pbBvV]?matrix)\*?\}/,
  // The rest are LaTeX that was written with nothing around it.
  answer: /(?<=#### )[^\n$`]{0,99}\\[a-z]{2}[^\n$`]{0,99}$/,
  brackets: /\\left\W(?:(?!\\left)[^\n$`]){0,200}?\\right(?:\\?[^\w\s])/,
  command: /\\(?:boxed|fbox|[dt]?frac|binom|sqrt|overline|text)(?=\{)/,
  sign: new RegExp(`\\^\\\\circ|(?<![A-Za-z:.])\\\\(?:${LONE_SIGNS.join('|')})(?![A-Za-z\\\\_^])`),
};
const KINDS = Object.keys(OPENINGS) as (keyof typeof OPENINGS)[];
const OPENING = new RegExp(KINDS.map((kind) => `(${OPENINGS[kind].source})`).join('|'), 'gm');

/** Finds the LaTeX in a model's text, and the code in which none is looked for. */
export function splitFormulas(text: string): Piece[] {
  const pieces: Piece[] = [];
  const openings = new RegExp(OPENING);
  let done = 0;
  for (let match = openings.exec(text); match; match = openings.exec(text)) {
    const piece = pieceAt(text, match);
    if (!piece) continue;
    if (match.index > done) pieces.push({ kind: 'text', source: text.slice(done, match.index) });
    pieces.push(piece);
    done = openings.lastIndex = match.index + piece.source.length;
  }
  if (done < text.length) pieces.push({ kind: 'text', source: text.slice(done) });
  return pieces;
}

/** An answer is often LaTeX with nothing around it. This marks it as a formula, if it is one. */
export function asFormula(answer: string): string {
  const isBare = /\\[a-z]{2}|[\^_]\{/i.test(answer) && !/(?<!\\)(\$|\\[[(])|[\n`]/.test(answer);
  const isProse = proseWordsIn(` ${answer} `) > 0 || /[a-z]:\\/i.test(answer);
  return isBare && !isProse ? `\\(${answer}\\)` : answer;
}

/** Too short to be worth breaking across lines. */
export function isShort({ tex }: Formula): boolean {
  return tex.trim().length <= 18;
}

function pieceAt(text: string, match: RegExpExecArray): Piece | undefined {
  const { 0: opening, index: start } = match;
  const rest = text.slice(start, start + LONGEST_FORMULA);
  const upTo = (end: number, display = false): Formula | undefined =>
    end < 0
      ? undefined
      : { kind: 'formula', source: rest.slice(0, end), tex: rest.slice(0, end), display };
  switch (KINDS[match.indexOf(opening, 1) - 1]) {
    case 'code':
      return codeIn(opening.length >= 3 ? text.slice(start) : rest, opening);
    case 'escaped':
      return undefined;
    case 'delimiter':
      return delimited(rest, opening, text[start - 1] ?? '');
    case 'environment': {
      const closing = opening.replace('begin', 'end');
      const close = rest.indexOf(closing);
      return close < 0 ? unclosed(rest) : upTo(close + closing.length, true);
    }
    case 'command': {
      const end = groupEnd(rest, opening.length);
      return upTo(/frac|binom/.test(opening) ? groupEnd(rest, end) : end);
    }
    case 'answer':
      return asFormula(opening) === opening ? undefined : upTo(opening.length);
    default:
      return upTo(opening.length);
  }
}

function codeIn(rest: string, ticks: string): Piece | undefined {
  const isFence = ticks.length >= 3;
  const close = rest.indexOf(ticks, ticks.length);
  // A reply that was cut off leaves its fence open.
  if (close < 0) return isFence ? { kind: 'code', source: rest } : undefined;
  const source = rest.slice(0, close + ticks.length);
  return isFence || !source.includes('\n') ? { kind: 'code', source } : undefined;
}

function delimited(rest: string, opening: string, before: string): Piece | undefined {
  const closing = opening.replace('(', ')').replace('[', ']');
  // The dollar in `$\boxed{$5}$` closes nothing.
  const boxed = /^\$+\\boxed(?=\{)/.exec(rest)?.[0].length;
  const from = Math.max(opening.length, boxed ? groupEnd(rest, boxed) : 0);
  const close = unescapedIndex(rest, closing, from);
  if (close < 0) return opening[0] === '$' && !/^\$+\s?\\/.test(rest) ? undefined : unclosed(rest);
  const tex = rest.slice(opening.length, close);
  const source = rest.slice(0, close + closing.length);
  const after = rest.slice(source.length, source.length + 2);
  const isFormula =
    opening[0] === '$'
      ? isDollarFormula(tex, { before, after, doubled: opening === '$$' })
      : unescapedIndex(tex, opening, 0) < 0 &&
        (hasTex(tex) || proseWordsIn(` ${tex} `) < 3 || tex.includes('='));
  if (!isFormula || tex.trim() === '') return undefined;
  return { kind: 'formula', source, tex, display: opening === '$$' || opening === '\\[' };
}

/** A reply that was cut off inside a formula. Its source reads better whole than half rendered. */
function unclosed(rest: string): Piece {
  return { kind: 'text', source: rest.split(/\n\n|(?<=[^$])(?=\$|\\[[(])/, 1)[0] };
}

function unescapedIndex(text: string, sign: string, from: number): number {
  for (let at = text.indexOf(sign, from); at >= 0; at = text.indexOf(sign, at + 1)) {
    let slashes = 0;
    while (text[at - slashes - 1] === '\\') slashes++;
    if (slashes % 2 === 0) return at;
  }
  return -1;
}

/** Just past the braces that open at `start`, or -1 if there are none or they never close. */
export function groupEnd(tex: string, start: number): number {
  if (tex[start] !== '{') return -1;
  let depth = 0;
  for (let at = start; at < tex.length; at++) {
    if (tex[at] === '\\') at++;
    else if (tex[at] === '{') depth++;
    else if (tex[at] === '}' && --depth === 0) return at + 1;
  }
  return -1;
}
