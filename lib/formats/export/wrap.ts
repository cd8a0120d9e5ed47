/** Widths in ems, a little over those of Inter, so that text fits in whatever font stands in. */
const WIDTH_CLASSES: [characters: string, width: number][] = [
  [" .,:;!'|ijlI", 0.29],
  ['()[]/\\ftr`', 0.38],
  ['"*-1{}_', 0.48],
  ['acekszvxy?J', 0.57],
  ['ABCDGHKNOQUVXY', 0.74],
  ['mw', 0.87],
  ['MW@%', 0.99],
];
const ASCII_WIDTHS = Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return WIDTH_CLASSES.find(([characters]) => characters.includes(character))?.[1] ?? 0.64;
});

/** Accents, joiners, variation selectors and skin tones belong to the character before them. */
const ATTACHED = /[\p{M}\u200B-\u200D\p{Emoji_Modifier}]/u;
export const NEVER_FIRST = '，。、；：！？）》」』】”’…';
const FIRST_WIDE = 0x2e80;

function widthOf(character: string): number {
  const code = character.codePointAt(0) ?? 0;
  if (code < 128) return ASCII_WIDTHS[code];
  if (ATTACHED.test(character)) return 0;
  if (code >= 0x1f000 || (code >= 0x2600 && code < 0x2c00)) return 1.3;
  return code >= 0x2000 || (code >= 0x1100 && code < 0x1200) ? 1 : 0.68;
}

/** An estimate, in ems. */
export function textWidth(line: string): number {
  let width = 0;
  for (const character of line) width += widthOf(character);
  return width;
}

/** XML has no way to write most control characters, so each is shown as its symbol, like ␁. */
export function printable(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]|[\p{Cs}\uFFFE\uFFFF]/gu, (character) => {
      const code = character.charCodeAt(0);
      return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\uFFFD';
    });
}

/** Lines of at most `width` ems. Nothing is dropped: a line keeps the space that it ends on. */
export function wrap(text: string, width: number): string[] {
  return printable(text)
    .split('\n')
    .flatMap((paragraph) => wrapParagraph(paragraph, width));
}

/** The first `most` lines, with an ellipsis if there were more. */
export function firstLines(lines: string[], most = Infinity): string[] {
  return lines.length <= most
    ? lines
    : [...lines.slice(0, most - 1), `${lines[most - 1].trimEnd()}…`];
}

function wrapParagraph(text: string, width: number): string[] {
  const lines: string[] = [];
  let start = 0;
  let at = 0;
  let used = 0;
  let lastBreak = { at: 0, used: 0 };
  let previous = '';
  for (const character of text) {
    const advance = widthOf(character);
    const holdsOn = advance === 0 || character === ' ' || previous === '\u200D';
    if (!holdsOn && mayBreakBetween(previous, character)) lastBreak = { at, used };
    if (!holdsOn && used + advance > width && at > start) {
      const cut = lastBreak.at > start ? lastBreak : { at, used };
      lines.push(text.slice(start, cut.at));
      start = cut.at;
      used -= cut.used;
    }
    used += advance;
    at += character.length;
    previous = character;
  }
  lines.push(text.slice(start));
  return lines;
}

function mayBreakBetween(before: string, after: string): boolean {
  if (before === ' ') return true;
  const isWide = before.charCodeAt(0) >= FIRST_WIDE || after.charCodeAt(0) >= FIRST_WIDE;
  return isWide && !NEVER_FIRST.includes(after);
}

/** A measure, in ems, on which most of these texts take one line, or else make a handy block. */
export function measureFor(texts: string[]): number {
  const widths = Float64Array.from(texts, (text) => textWidth(text.slice(0, 400))).sort();
  const usual = widths[Math.floor((widths.length - 1) * 0.9)];
  if (usual <= 22) return Math.max(6, Math.ceil(widths.findLast((it) => it <= 22) ?? usual));
  return usual <= 80 ? 22 : 32;
}
