import { isShort, mayHaveMarkup, plainText, splitFormulas, type Formula } from '@/lib/core/markup';
import { NEVER_FIRST, printable } from '../wrap';
import type { FormulaPart, Typography } from './typography';

/** TeX's letters are small for their size. At this scale they match the text, and so do its indices. */
export const FORMULA_SCALE = 1.25;

export interface Font {
  size: number;
  fill: string;
  bold?: boolean;
}

/** What stands between two places where a line may break. */
export interface Word {
  /** With the spaces after it. For a formula, its plain form on the first of its parts. */
  text: string;
  font: Font;
  /** Without those spaces, and with them. */
  width: number;
  advance: number;
  formula?: FormulaPart;
  /** It goes on the line of the next word, if both fit on one. */
  holds?: boolean;
  /** On each part of a formula: its widest part, and what to write on a line too short for that. */
  fallback?: { widest: number; words: Word[] };
}

/** In thousandths of an em: a left side, such as `x`, that should not end a line. */
const SHORT_SIDE = 2500;
export const LINE_BREAK = '\n';
const WIDE = '\\u2e80-\\ud7ff\\uf900-\\uffef\\u{20000}-\\u{3ffff}';
/** A short remark in brackets is kept whole where it can be. */
const WORD = new RegExp(
  `\\n|(?:\\([^()\\n]{1,24}\\)[^ \\n${WIDE}]*|[^ \\n${WIDE}]+|[${WIDE}])[${NEVER_FIRST}]* *| +`,
  'gu',
);
const ROWS =
  /^\s*\\begin\{(align|aligned|gather|gathered|split|eqnarray)(\*?)\}([^]*)\\end\{\1\2\}\s*$/;

export function wordOf(text: string, font: Font, { measure }: Typography): Word {
  const bare = text.trimEnd();
  const width = measure(bare, font.bold) * font.size;
  const advance = width + (text.length - bare.length) * measure(' ', font.bold) * font.size;
  return { text, font, width, advance };
}

/** Text in which every sign is meant as it stands. */
export function literalWords(text: string, font: Font, type: Typography): Word[] {
  return (printable(text).match(WORD) ?? []).map((word) => wordOf(word, font, type));
}

/** Text whose LaTeX is typeset. With `tidy`, it also loses Markdown's signs and its line breaks. */
export function proseWords(text: string, font: Font, type: Typography, tidy: boolean): Word[] {
  const tidied = (source: string): string =>
    source
      .replace(/^ *#{2,6} +(?=\D)|\*\*(?=\D)|(?<=\D)\*\*|\*\*$/gm, '')
      .replace(/\s+/g, ' ')
      .replaceAll('\\$', '$');
  if (!mayHaveMarkup(text))
    return literalWords(tidy ? text.replace(/\s+/g, ' ') : text, font, type);
  return splitFormulas(text).flatMap((piece) => {
    if (piece.kind === 'formula') return formulaWords(piece, font, type);
    const isTidied = tidy && piece.kind === 'text';
    return literalWords(isTidied ? tidied(piece.source) : piece.source, font, type);
  });
}

function formulaWords(formula: Formula, font: Font, type: Typography): Word[] {
  const plain = plainText(formula.source);
  if (!type.typeset) return literalWords(plain, font, type);
  // Rows that are aligned could not break, and would seldom fit a card.
  const inside = ROWS.exec(formula.tex)?.[3];
  const rows =
    inside && !inside.includes('\\begin') ? inside.split(/\\\\(?:\[[^\]]*\])?/) : undefined;
  const sources = rows?.map((row) => row.replace(/(?<!\\)&/g, ' ')).filter((row) => row.trim());
  const set = (sources ?? [formula.tex]).map((tex) => type.typeset?.(tex));
  if (!set.every((parts) => parts !== undefined)) return literalWords(formula.source, font, type);
  const unit = (font.size * FORMULA_SCALE) / 1000;
  const widest = Math.max(...set.flat().map(({ width }) => width * unit));
  const words = literalWords(plain, font, type);
  return set.flatMap((parts, row) => [
    ...(rows ? [{ ...wordOf(LINE_BREAK, font, type), fallback: { widest, words: [] } }] : []),
    ...parts.map((part, i): Word => {
      const isFirst = row === 0 && i === 0;
      const width = part.width * unit;
      const fallback = { widest, words: isFirst ? words : [] };
      const holds =
        i < parts.length - 1 && (isShort(formula) || (i === 0 && part.width < SHORT_SIDE));
      const text = isFirst ? printable(plain) : '';
      return {
        text,
        font,
        width,
        advance: width + part.space * unit,
        formula: part,
        fallback,
        holds,
      };
    }),
  ]);
}
