interface Surroundings {
  /** The character before the first dollar sign, and the two after the second. */
  before: string;
  after: string;
  doubled: boolean;
}

const NOT_PROSE = /\\(?:text|math|operator|mbox|begin|end)[a-z]*\s*\{[^{}]*\}|\\[a-z]+/gi;
const WORD =
  /(?<=\s)(?!sin|cos|tan|log|mod|gcd|lcm)[A-Za-z][a-z]{2,}(?=[\s,.:])|[\u3000-\u9fff\uff0c]/g;

/** Whether two dollar signs enclose a formula, or are two prices or two variables of a shell. */
export function isDollarFormula(
  between: string,
  { before, after, doubled }: Surroundings,
): boolean {
  const isTex = hasTex(between);
  const words = proseWordsIn(between);
  // It would swallow another formula, or one of GSM8K's <<sums>>.
  if (/(?<!\\)\\[[(]|<<[^<>]*>>/.test(between)) return false;
  if (doubled) return isTex || between.includes('=') || words === 0;

  const startsAsPrice = /^\s?\.?\d/.test(between);
  const endsAsPrice = /^(\.?\d|<<|\{)/.test(after) && !/^\\[a-z]/.test(between);
  const followsNumber = /\d/.test(before) && !isTex;
  const endsOpen = /.[-+*/=(:,_]$/.test(between) && /^[\w(]/.test(after);
  if (endsAsPrice || followsNumber || endsOpen) return false;
  if ((isTex ? /\n\s*\n/ : /\n/).test(between)) return false;
  if (startsAsPrice && /\s$/.test(between) && (words > 0 || /^[\w\\(]/.test(after))) return false;
  if (isTex) return words <= 3;
  if (between !== between.trim()) return words === 0 && isPaddedAlgebra(between);
  return words <= (startsAsPrice ? 0 : 1);
}

export function hasTex(text: string): boolean {
  return /\\[a-zA-Z%]|\^|_[{\d]/.test(text);
}

/** Words of prose, which a formula would have put in `\text`. */
export function proseWordsIn(tex: string): number {
  return tex.replace(NOT_PROSE, '#').match(WORD)?.length ?? 0;
}

/** "$ x + 1 $" is a formula, and what lies between the prices in "$ 5 + $ 6" is not. */
function isPaddedAlgebra(text: string): boolean {
  const isWhole = /^ [-\w(|].*(?<=[\w)|.]) $/.test(text);
  return isWhole && !/^ [\d.,]+ [a-z]+ $/.test(text);
}
