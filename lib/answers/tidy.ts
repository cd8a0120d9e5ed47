import { withoutLatex } from './latex';

const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ';
const LOWERED = '0123456789+-n';
const SIGNS: [RegExp, string][] = [
  [/[−–—‑]/g, '-'],
  [/[×·⋅∗]|\*\*/g, '*'],
  [/[÷⁄∕]/g, '/'],
  [/[‘’]/g, "'"],
  [/[“”「」《》]/g, '"'],
  [/、/g, ', '],
  [/。/g, '. '],
  [/<=|⩽/g, '≤'],
  [/>=|⩾/g, '≥'],
  [/\+\/-/g, '±'],
  [/[⟨【]/g, '('],
  [/[⟩】]/g, ')'],
  [/\bpi\b|(?<=\d)pi\b/g, 'π'],
  [/\binf(?:inity)?\b|无穷大?/gi, '∞'],
  [/[✅✔✓🎉]\ufe0f?/gu, ''],
  [/_\((\w)\)/g, '_$1'],
  [/\.{3,}/g, '…'],
  [/根号/g, '√'],
  [/(?<=[)\]]) ?U ?(?=[([])/g, '∪'],
  [/(?<=\d) ?x ?(?=10\^)|(?<=\d) (?:x|times) (?=\d)/g, '*'],
];
const LEAD_IN =
  /^(?:(?:so|thus|therefore|hence|i think|it is|it's|that is)\b|所以|因此|综上(?:所述)?|故(?=.{2}))[,: ]*(?=\S)/i;

/** One line of plain notation, without Markdown, LaTeX, quotation marks or a closing stop. */
export function tidy(answer: string): string {
  const unicode = answer
    .replace(/\p{Cf}/gu, '')
    .replace(/(\d?) ?([¼-¾⅐-⅞])/g, (_, whole, part) => (whole ? `${whole} ${part}` : ` ${part}`))
    .replace(/[⁰¹²³⁴-⁹⁺⁻ⁿ]+/g, (run) => `^(${Array.from(run, lowered).join('')})`)
    .replace(/[º˚]/g, '°')
    .replaceAll('ℝ', '\\mathbb{R}')
    .normalize('NFKC')
    .replace(/^\s*[-*•] +(?=\D)|^#+ +/gm, '')
    .replace(/\s*\n\s*/g, ' ')
    .replace(/(?<![a-z\d)])(\*{1,3}|__)(?=\S)(.+?)(?<=\S)\1(?![a-z\d(])/gi, '$2')
    .replace(/`|^\*\*|\*\*$/g, '')
    .replace(/(?<!\\)(\$\$?)((?:\\\$|[^$])+?)(?<!\\)\1(?!\d)/g, '$2')
    .replace(/(?<![\\\d])\$(?!\s?-?[\d.])/g, '');
  let text = withoutLatex(unicode).replace(/(?<=[\w)]) ?\*\* ?(?=[\w(-])/g, '^');
  for (const [sign, plain] of SIGNS) text = text.replace(sign, plain);
  text = text
    .replace(/\s+/g, ' ')
    .replace(/ (?=[\^_,])|(?<=\() | (?=\))/g, '')
    .trim();
  for (let round = 0; round < 3; round++) {
    text = text
      .replace(LEAD_IN, '')
      .replace(/(?<!\.) ?[.,;]$|(?<=\p{L}{2})!$/u, '')
      .replace(/^(["'])([^"]+)\1$/, '$2');
  }
  // A chemical formula is typed without its subscripts.
  const isFormula =
    text.length < 30 &&
    /^(?: ?[A-Z][a-z]? ?(?:_\(?\d+\)?)?){2,20}$/.test(text) &&
    text.includes('_');
  return isFormula ? text.replace(/[ _()]/g, '') : text.trim();
}

function lowered(character: string): string {
  return LOWERED[RAISED.indexOf(character)];
}

/** The pieces between separators that lie in no bracket, with the separators at the odd places. */
export function splitOutside(text: string, separator: RegExp): string[] {
  const sticky = new RegExp(separator.source, `${separator.flags}y`);
  const pieces: string[] = [];
  let [depth, start] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    sticky.lastIndex = at;
    const found = depth === 0 && sticky.exec(text)?.[0];
    if (found) {
      pieces.push(text.slice(start, at).trim(), found.trim());
      start = at + found.length;
      at = start - 1;
    } else if ('([{'.includes(text[at])) depth++;
    else if (')]}'.includes(text[at])) depth--;
  }
  return [...pieces, text.slice(start).trim()];
}

export const partsOf = (pieces: string[]): string[] => pieces.filter((_, i) => i % 2 === 0);
export const jointsOf = (pieces: string[]): string[] => pieces.filter((_, i) => i % 2 === 1);

/** What lies inside, when one pair of brackets holds the whole text. */
export function insideBrackets(text: string): string | undefined {
  const enclosed = /^[([{].*[)\]}]$/.test(text) && splitOutside(text, /(?<=.)./).length === 1;
  return enclosed ? text.slice(1, -1).trim() : undefined;
}
