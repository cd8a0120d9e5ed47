const INVISIBLE = /[\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\ufeff]/g;
const LIST_MARKER =
  /^(?:#{1,6}\s|>\s?|[-*+–—]\s|[•·▪◦]|\d{1,3}[.)](?=\s|\p{L})|\p{Nd}{1,3}(?:[、）]|．(?!\p{Nd}))|[①-⑳]|[(（]\p{Nd}{1,3}[)）](?!\s?[-+*/×÷])|(?:step|option|move|步骤|方案)\s?\d{1,3}\s?[:：]|第\s?[\d一二三四五六七八九十]{1,3}\s?步\s?[:：])\s*/iu;
const MOST_MARKERS = 4;

const LATEX: [RegExp, string][] = [
  [/\\(?:text|textbf|mathrm|mathbf|boxed|operatorname)\s?\{([^{}]*)\}/g, '$1'],
  [/\\[dt]?frac\s?\{\s?(-?[\d.]+)\s?\}\s?\{\s?(-?[\d.]+)\s?\}/g, '($1/$2)'],
  [/\\[dt]?frac\s?\{([^{}]*)\}\s?\{([^{}]*)\}/g, '(($1)/($2))'],
];
const MOST_NESTING = 4;
/** Anything but a line break and printable ASCII, or else "$" or "\\". */
const BEYOND_KEYBOARD = /[^\n -#%-[\]-~]/;
const SYMBOLS: [RegExp, string][] = [
  [/\\(?:times|cdot|ast)(?![a-z])|\\\*|[×✕✖⋅∗]/g, '*'],
  [/\\div(?![a-z])|[÷⁄∕]/g, '/'],
  [/\\approx(?![a-z])|[≃≅]/g, '≈'],
  [/\\(?:rightarrow|Rightarrow|to)(?![a-z])|[→⇒⟶➡]/g, '->'],
  [/\\[lc]?dots/g, '...'],
  [/\\(?:left|right)(?![a-z])|\\[()[\]!]|\$/g, ''],
  [/\\q?quad|\\[,;: \\]/g, ' '],
  [/\\(?=[%{}])/g, ''],
  [/[−–‐‑]/g, '-'],
  [/[‘’]/g, "'"],
];

function withoutInvisibles(text: string): string {
  return text.replace(INVISIBLE, '');
}

/** Drops bold, italics and code marks. A star between two operands is arithmetic, and stays. */
export function withoutEmphasis(line: string): string {
  const visible = withoutInvisibles(line);
  if (!/[*_`]/.test(visible)) return visible.trim();
  return visible
    .replace(/(?<=\d)\*\*(?=\d)/g, '^')
    .replace(/\*{2,3}|`|(?<![\p{L}\d_])__(?=[\p{L}\d])|(?<=[\p{L}\d.])__(?![\p{L}\d_])/gu, '')
    .replace(/(?<![\p{L}\d)])([*_])(\p{L}[^*_]{0,200})(?<! )\1(?![\p{L}\d(])/gu, '$2')
    .trim();
}

/** A line without its Markdown and list markers. Its wording and punctuation stay as written. */
export function withoutMarkdown(line: string): string {
  let text = withoutEmphasis(line);
  for (let i = 0; i < MOST_MARKERS && LIST_MARKER.test(text); i++) {
    text = text.replace(LIST_MARKER, '');
  }
  return text;
}

/** Turns LaTeX, full-width characters and typographic signs into what a keyboard would give. */
export function normalise(given: string): string {
  if (!BEYOND_KEYBOARD.test(given)) return given.replace(/ {2,}/g, ' ').trim();
  let text = withoutInvisibles(given)
    .replace(/(?=[²³])/g, '^')
    .normalize('NFKC');
  for (let i = 0; i < MOST_NESTING && text.includes('\\'); i++) text = replaceEach(text, LATEX);
  return replaceEach(text, SYMBOLS)
    .replace(/[^\S\n]+/g, ' ')
    .trim();
}

/** A line as a parser wants it. */
export function cleanLine(line: string): string {
  return normalise(withoutMarkdown(line));
}

function replaceEach(text: string, table: [RegExp, string][]): string {
  return table.reduce((result, [pattern, plain]) => result.replace(pattern, plain), text);
}
