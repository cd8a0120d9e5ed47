/** A stretch of a text. The sources of its pieces, joined, are the text. */
export type Piece =
  | { kind: 'text' | 'code'; source: string }
  | { kind: 'formula'; source: string; tex: string; display: boolean };
export type Formula = Extract<Piece, { kind: 'formula' }>;

/** Also how far a closing sign is looked for, which keeps the scan linear. */
const LONGEST_FORMULA = 4000;
const ENVIRONMENT = String.raw`\\begin\{(?:align|alignat|aligned|array|cases|eqnarray|equation|gather|gathered|multline|split|[pbBvV]?matrix)\*?\}`;
const BARE_COMMAND = String.raw`\\(?:boxed|fbox|[dt]?frac|binom|sqrt)(?=\{)`;
const OPENING = new RegExp(
  ['`+', /\$\$?|\\[[(\\$]/.source, ENVIRONMENT, BARE_COMMAND].join('|'),
  'g',
);

/** Finds the LaTeX in a model's text, and the code in which none is looked for. */
export function splitFormulas(text: string): Piece[] {
  const pieces: Piece[] = [];
  let done = 0;
  for (const { 0: opening, index } of text.matchAll(OPENING)) {
    if (index < done) continue;
    const piece =
      opening[0] === '`' ? codeAt(text, index, opening) : formulaAt(text, index, opening);
    if (!piece) continue;
    if (index > done) pieces.push({ kind: 'text', source: text.slice(done, index) });
    pieces.push(piece);
    done = index + piece.source.length;
  }
  if (done < text.length) pieces.push({ kind: 'text', source: text.slice(done) });
  return pieces;
}

/** An answer is often LaTeX with nothing around it. This marks it as a formula, if it is one. */
export function asFormula(answer: string): string {
  const isBare = /\\[a-z]{2}|[\^_]\{/i.test(answer) && !/(?<!\\)(\$|\\[[(])|[\n`]/.test(answer);
  const isProse = wordsIn(answer) > 0 || /[a-z]:\\/i.test(answer);
  return isBare && !isProse ? `\\(${answer}\\)` : answer;
}

function codeAt(text: string, start: number, ticks: string): Piece | undefined {
  const isFence = ticks.length >= 3;
  const rest = text.slice(start, isFence ? undefined : start + LONGEST_FORMULA);
  const close = rest.indexOf(ticks, ticks.length);
  // A reply that was cut off leaves its fence open.
  if (close < 0) return isFence ? { kind: 'code', source: rest } : undefined;
  const source = rest.slice(0, close + ticks.length);
  return isFence || !source.includes('\n') ? { kind: 'code', source } : undefined;
}

function formulaAt(text: string, start: number, opening: string): Formula | undefined {
  if (opening === '\\\\' || opening === '\\$') return undefined;
  const rest = text.slice(start, start + LONGEST_FORMULA);
  if (opening.startsWith('\\begin')) {
    const closing = opening.replace('begin', 'end');
    const close = rest.indexOf(closing);
    return close < 0 ? undefined : whole(rest.slice(0, close + closing.length), true);
  }
  if (/[a-z]$/.test(opening)) {
    let end = groupEnd(rest, opening.length);
    if (end > 0 && /frac|binom/.test(opening)) end = groupEnd(rest, end);
    return end < 0 ? undefined : whole(rest.slice(0, end), false);
  }
  const closing = opening.replace('(', ')').replace('[', ']');
  const close = unescapedIndex(rest, closing, opening.length);
  if (close < 0) return undefined;
  const tex = rest.slice(opening.length, close);
  const source = rest.slice(0, close + closing.length);
  if (tex.trim() === '' || unescapedIndex(tex, opening, 0) >= 0) return undefined;
  if (opening[0] === '$' && isMoney(tex, text[start - 1], text.slice(start + source.length))) {
    return undefined;
  }
  if (opening === '$' && /\n\s*\n/.test(tex)) return undefined;
  if (opening === '$' && tex.includes('\n') && !hasTex(tex)) return undefined;
  const isPadded = opening === '$' && tex !== tex.trim();
  if (isPadded && !hasTex(tex) && !(/^\s.*\s$/.test(tex) && isAlgebra(tex))) return undefined;
  return { kind: 'formula', source, tex, display: opening === '$$' || opening === '\\[' };
}

function whole(source: string, display: boolean): Formula {
  return { kind: 'formula', source, tex: source, display };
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

/** Whether two dollar signs are two prices, or two variables of a shell, with this between them. */
function isMoney(between: string, before: string | undefined, after: string): boolean {
  if (/\d/.test(before ?? '') && !hasTex(between)) return true;
  if (/^(\.?\d|<<|\{)/.test(after.slice(0, 2)) && !/^\\[a-z]/.test(between)) return true;
  if (/\\[[(]|<<.*>>/.test(between.replaceAll('\\\\', ''))) return true;
  const isPrice = /^\s?\.?\d/.test(between);
  if (/[-+*/=(:,_]$/.test(between) && /^[\w(]/.test(after) && between.length > 1) return true;
  if (isPrice && /\s$/.test(between) && (wordsIn(between) > 0 || /^[\w\\(]/.test(after)))
    return true;
  return wordsIn(between) > (hasTex(between) ? 3 : isPrice ? 0 : 1);
}

function hasTex(text: string): boolean {
  return /\\[a-zA-Z]|\^|_[{\d]/.test(text);
}

/** "$ x + 1 $" is a formula, and what lies between the prices in "$ 5 + $ 6" is not. */
function isAlgebra(text: string): boolean {
  return (
    wordsIn(text) === 0 &&
    /^\s+[-\w(|]/.test(text) &&
    /[\w)|.]\s+$/.test(text) &&
    !/\d x\s+$/.test(text)
  );
}

/** Words of prose, which a formula would have put in `\text`. */
function wordsIn(tex: string): number {
  const bare = tex.replace(
    /\\(?:text|math|operator|mbox|begin|end)[a-z]*\s*\{[^{}]*\}|\\[a-z]+/gi,
    '#',
  );
  return (
    bare.match(
      /(?<=\s)(?!sin|cos|tan|log|mod|gcd|lcm)[A-Za-z][a-z]{2,}(?=[\s,.:])|[\u3000-\u9fff\uff0c]/g,
    )?.length ?? 0
  );
}
