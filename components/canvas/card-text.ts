import { clip, type Thought, type Tree } from '@/lib/core';
import {
  excerpt,
  hasProse,
  isShort,
  mayHaveMarkup,
  plainText,
  splitFormulas,
  type Formula,
} from '@/lib/core/markup';

const LABEL_LENGTH = 400;
/** More than any card has room for, so that the card's own ellipsis ends the text. */
const SOURCE_LENGTH = 700;
const LETTER = { text: 6.6, maths: 7.8, sign: 20, wide: 13.5 };
/** What a line grows by, for a fraction, for one with more stacked in it or a box around it, and for a row of a matrix. */
const GROWTH = { fraction: 4, stacked: 11, box: 7, row: 19 };

const GROUP = String.raw`\{(?:[^{}]|\{[^{}]*\})*\}`;
const STACKED = new RegExp(String.raw`\\[dtc]?frac${GROUP}${GROUP}|[_^]${GROUP}`, 'g');

export interface CardText {
  /** Plain, on one line: for the far view, the outline, a slim card and a tooltip. */
  label: string;
  /** The start of the text, cut between formulas. Set when there is markup to render. */
  source?: string;
  /** Kept, because every frame of a pan asks. */
  wrapped?: { width: number; lines: number[] };
}

const texts = new WeakMap<Thought, CardText>();

export function cardTextOf(tree: Tree, thought: Thought): CardText {
  const whole = thought.headline ?? thought.text;
  let text = texts.get(thought);
  if (text) return text;
  const start = whole.slice(0, 8 * SOURCE_LENGTH);
  if (!mayHaveMarkup(start) || !hasProse(tree, thought))
    return { label: clip(whole, LABEL_LENGTH) };
  text = { label: excerpt(whole, LABEL_LENGTH), source: startOf(start) };
  texts.set(thought, text);
  return text;
}

function startOf(text: string): string {
  let start = '';
  for (const { kind, source } of splitFormulas(text.trim())) {
    const room = SOURCE_LENGTH - start.length;
    if (room <= 0) return `${start} …`;
    if (kind !== 'formula' && source.length > room) {
      return `${start}${Array.from(source).slice(0, room).join('')}…`;
    }
    start += source;
  }
  return start;
}

/** A stretch that is not broken across lines. */
interface Word {
  width: number;
  growth: number;
}
const BREAK: Word = { width: Infinity, growth: 0 };

/** A guess at how the rendered text wraps: for each line, the pixels that its formulas add to it. */
export function wrapRendered(text: CardText, width: number, indent: number): number[] {
  if (text.wrapped?.width !== width)
    text.wrapped = { width, lines: wrap(text.source ?? '', width, indent) };
  return text.wrapped.lines;
}

function wrap(source: string, width: number, indent: number): number[] {
  const lines = [0];
  let used = indent;
  let broken = false;
  for (const word of wordsOf(source)) {
    if (word === BREAK) {
      broken = true;
      continue;
    }
    if (broken || used + word.width > width) {
      lines.push(0);
      used = 0;
    }
    broken = false;
    lines.push(Math.max(lines.pop() ?? 0, word.growth));
    used += word.width;
  }
  return lines;
}

function* wordsOf(source: string): Generator<Word> {
  for (const piece of splitFormulas(source)) {
    if (piece.kind === 'formula') yield* isShort(piece) ? [termOf(piece.tex)] : termsOf(piece);
    else {
      const plain = plainText(piece.source).replaceAll('**', '');
      for (const [word] of plain.matchAll(/\n\s*|[^\s\u2e80-\uffff]{1,30} ?|[^]/g)) {
        const letter = word.charCodeAt(0) < 0x2e80 ? LETTER.text : LETTER.wide;
        yield word[0] === '\n' ? BREAK : { width: word.length * letter, growth: 0 };
      }
    }
  }
}

/** KaTeX breaks a formula after a sign that stands outside all braces. */
function* termsOf({ tex }: Formula): Generator<Word> {
  const isGrid = /\\begin\{(\w?matrix|cases|array)/.test(tex);
  let [term, depth] = ['', 0];
  for (const [token] of tex.matchAll(/\\(?:begin|end)\{[^}]*\}|\\[a-zA-Z]+|\\?[^]/g)) {
    if (token === '{' || token === '\\left' || (isGrid && token.startsWith('\\begin'))) depth++;
    if (token === '}' || token === '\\right' || (isGrid && token.startsWith('\\end'))) depth--;
    const endsRow = depth === 0 && token === '\\\\';
    if (!endsRow) term += token;
    if (endsRow || (depth === 0 && /^([-+=<>]|\\(times|cdot|div|[lg]eq?|approx))$/.test(token))) {
      yield termOf(term);
      if (endsRow) yield BREAK;
      term = '';
    }
  }
  yield termOf(term);
}

function termOf(tex: string): Word {
  const rows = tex.split('\\\\').length;
  const fractions = tex.match(/\\([dtc]?frac|binom)/g)?.length ?? 0;
  const isTall = fractions > 0 || /\\(sum|prod|int|sqrt|boxed)/.test(tex);
  const isStacked =
    fractions > 0 && /\\left|frac\{[^}]*\\(frac|sqrt)|\}\{[^}]*\\(frac|sqrt)/.test(tex);
  const growth =
    (isStacked ? GROWTH.stacked : isTall ? GROWTH.fraction : 0) +
    (fractions > 0 && tex.includes('\\boxed') ? GROWTH.box : 0);
  // Fractions and limits are set small, and take the width of their longer half.
  const full = widthOf(tex.replace(STACKED, ''));
  const width = full + Math.max(0, widthOf(tex) - full) * 0.42 + (fractions * LETTER.maths) / 2;
  return { width: width / rows, growth: growth + (rows - 1) * GROWTH.row };
}

function widthOf(tex: string): number {
  const plain = plainText(`\\(${tex}{}\\)`).replace(/[\s^_]/g, '');
  const signs = plain.match(/[-+=<>×·÷≤≥≈∑∏∫⇒]/g)?.length ?? 0;
  const gaps = tex.split('quad').length - 1;
  return (plain.length - signs) * LETTER.maths + (signs + gaps) * LETTER.sign;
}
