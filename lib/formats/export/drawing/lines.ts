import { placed, type Shape } from './shapes';
import type { Typography } from './typography';
import { FORMULA_SCALE, LINE_BREAK, wordOf, type Word } from './words';

/** In ems of the line's text. */
const ASCENT = 0.98;
const DESCENT = 0.27;
const CLOSING = /^[.,;:!?)，。、；：！？）]/;
const GRAPHEMES = /\P{M}(?:\p{M}|\p{Emoji_Modifier}|\u200D\P{M})*|\p{M}+/gu;

export interface Line {
  words: Word[];
  width: number;
  ascent: number;
  descent: number;
}

export function lineOf(words: Word[], size: number): Line {
  let [width, at, ascent, descent] = [0, 0, ASCENT * size, DESCENT * size];
  for (const word of words) {
    const { formula, font } = word;
    if (word.width > 0) width = at + word.width;
    at += word.advance;
    if (!formula) continue;
    const unit = (font.size * FORMULA_SCALE) / 1000;
    ascent = Math.max(ascent, formula.ascent * unit + 1);
    descent = Math.max(descent, formula.descent * unit + 1);
  }
  return { words, width, ascent, descent };
}

export function heightOf(lines: Line[]): number {
  return lines.reduce((sum, { ascent, descent }) => sum + ascent + descent, 0);
}

/** Lines of at most `width`. Past `most` lines, the last ends in an ellipsis; else nothing is dropped. */
export function breakLines(
  words: Word[],
  width: number,
  type: Typography,
  most = Infinity,
): Line[] {
  if (words.length === 0) return [];
  const fitting = words.flatMap((word) => fitWord(word, width, type));
  const rows: Word[][] = [[]];
  let used = 0;
  for (const [i, word] of fitting.entries()) {
    const whole = heldWidth(fitting, i);
    const needs = whole <= width ? whole : word.width;
    const isBreak = word.text === LINE_BREAK;
    if (isBreak && word.fallback && used === 0) continue;
    if (isBreak || (used > 0 && word.width > 0 && used + needs > width + 0.01)) {
      if (rows.length === most) {
        rows.push(withEllipsis(rows.pop()!, wordOf('…', word.font, type), width));
        break;
      }
      rows.push([]);
      used = 0;
    }
    if (isBreak) continue;
    rows[rows.length - 1].push(word);
    used += word.advance;
  }
  return rows.map((row) => lineOf(row, words[0].font.size));
}

/** The width of a word with those that it holds on to. A formula holds the stop after it. */
function heldWidth(words: Word[], at: number): number {
  const [word, next] = [words[at], words[at + 1]];
  const holds = next && (word.holds || (word.formula && !next.formula && CLOSING.test(next.text)));
  return holds ? word.advance + heldWidth(words, at + 1) : word.width;
}

function withEllipsis(words: Word[], ellipsis: Word, width: number): Word[] {
  const kept = [...words];
  while (kept.length > 0 && lineOf([...kept, ellipsis], 0).width > width) kept.pop();
  return [...kept, ellipsis];
}

/** A word that is wider than a line goes in pieces. */
function fitWord(word: Word, width: number, type: Typography): Word | Word[] {
  const { text, font, fallback } = word;
  const refit = (words: Word[]): Word[] => words.flatMap((it) => fitWord(it, width, type));
  if (fallback) return fallback.widest > width + 0.01 ? refit(fallback.words) : word;
  if (word.width <= width + 0.01) return word;
  const clauses = text.split(/(?<=: )(?=\S)/);
  const parts = clauses.length > 1 ? clauses : text.split(/(?<=[ ,/_])(?=[^ ,/_])/);
  if (parts.length > 1) return refit(parts.map((part) => wordOf(part, font, type)));
  return (text.match(GRAPHEMES) ?? []).map((letter) => wordOf(letter, font, type));
}

/** The narrowest line that cuts no word of usual length, and sets every formula of usual length. */
export function leastWidth(words: Word[], type: Typography): number {
  return words.reduce((most, { text, font, width, formula }) => {
    const parts = formula || !text.trimEnd().includes(' ') ? [] : text.split(' ');
    const own = parts.length ? Math.max(...parts.map((it) => wordOf(it, font, type).width)) : width;
    return Math.max(most, Math.min(own, font.size * 14));
  }, 0);
}

/** Draws lines downwards from `top`. With `centredIn`, each is in the middle of that width. */
export function drawLines(lines: Line[], left: number, top: number, centredIn?: number): Shape[] {
  const shapes: Shape[] = [];
  let y = top;
  for (const { words, width, ascent, descent } of lines) {
    y += ascent;
    let x = left + (centredIn === undefined ? 0 : (centredIn - width) / 2);
    for (const [i, word] of words.entries()) {
      const [last, before] = [shapes.at(-1), words[i - 1]];
      if (word.formula) shapes.push(drawFormula(word, x, y));
      else if (last?.kind === 'text' && before?.font === word.font) last.text += word.text;
      else shapes.push({ kind: 'text', x, y, text: word.text, ...word.font });
      x += word.advance;
    }
    y += descent;
  }
  return shapes;
}

function drawFormula({ formula, text, width, font }: Word, x: number, y: number): Shape {
  const { outline, letters, smallest } = formula!;
  const size = font.size * FORMULA_SCALE;
  const shapes: Shape[] = [
    { kind: 'path', d: outline, fill: font.fill },
    ...letters.map((letter): Shape => ({ kind: 'text', ...letter, fill: font.fill })),
  ];
  const reads = { text, width, size: size * smallest };
  return placed(x, y, shapes, { scale: size / 1000, class: 'formula', reads });
}
