const GREEK =
  'alpha α beta β gamma γ delta δ epsilon ε theta θ lambda λ mu μ pi π rho ρ sigma σ tau τ phi φ varphi φ psi ψ omega ω Delta Δ Theta Θ Omega Ω';
const SIGNS =
  'times * cdot * ast * div / pm ± mp ∓ le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ lt < gt > ne ≠ neq ≠ approx ≈ in ∈ cup ∪ infty ∞ circ ° degree ° emptyset ∅ varnothing ∅ langle ( rangle ) lbrace ⦃ rbrace ⦄ { ⦃ } ⦄ lvert | rvert | vert | mid | lfloor floor( rfloor ) lceil ceil( rceil ) % % $ $ & & # # _ _ dots … ldots … cdots … pounds £ euro € colon :';
const SYMBOLS = new Map(
  Array.from(`${GREEK} ${SIGNS}`.matchAll(/(\S+) (\S+)/g), ([, name, sign]) => [name, sign]),
);
const UNSEEN = /^(?:left|right|[bB]igg?[lr]?|displaystyle|textstyle|rm|bf|[!()[\]])$/;
const SPACE = /^(?:[,;: ]|q?quad)$/;
const TEXT = /^(?:text(?:bf|it|rm|normal)?|mbox|mathrm|operatorname)$/;
const DRESS = /^(?:boxed|fbox|math(?:bf|it|sf)|boldsymbol|bm|underline)$/;
const MATRIX = /\\begin\{([pb]?matrix|array)\}(?:\{[lcr|]+\})?(.*?)\\end\{\1\}/gs;
const DEEPEST = 40;

/** Where the group that opens at `start` closes, or -1. */
export function closingBrace(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at;
  }
  return -1;
}

/** LaTeX as one would type it plainly. A command that is not known stays, and is never dropped. */
export function withoutLatex(text: string): string {
  const prepared = text
    .replace(MATRIX, (_, __, body: string) => matrixOf(body))
    .replace(/[([]\s*(?:\\right)?(\[\[.*?\]\])\s*(?:\\right)?[)\]]/g, '$1')
    .replace(/\{,\}|,\\!\s*/g, ',')
    .replace(/(\d*)\.(\d*)\\(?:overline|bar|dot)\s*(?:\{(\d{1,30})\}|(\d))/g, repeating)
    .replace(
      /(?<![\^_\d.])(\d+)\s*(?:\\[,; ]\s*)?\\[dt]?frac\s*(?:\{(\d+)\}|(\d))\s*(?:\{(\d+)\}|(\d))/g,
      (all, whole, a, b, c, d) => (+(a ?? b) < +(c ?? d) ? `${whole} ${a ?? b}/${c ?? d}` : all),
    )
    .replace(/\^\s*(?:\{\s*\\circ\s*\}|\\circ)/g, '°')
    .replace(/\\mathbb\s*\{?R\}?/g, 'ℝ');
  return plain(prepared, 0).replaceAll('⦃', '{').replaceAll('⦄', '}');
}

function matrixOf(body: string): string {
  const rows = body.split('\\\\').filter((row) => row.trim() !== '');
  return `[${rows.map((row) => `[${row.trim().replaceAll('&', ', ')}]`).join(', ')}]`;
}

function repeating(_: string, whole: string, part: string, long?: string, short = ''): string {
  const cycle = long ?? short;
  const top = BigInt(`0${whole}${part}${cycle}`) - BigInt(`0${whole}${part}`);
  return `(${top}/${'9'.repeat(cycle.length)}${'0'.repeat(part.length)})`;
}

function plain(text: string, depth: number): string {
  if (depth > DEEPEST) return text;
  let at = 0;

  function argument(): string {
    while (text[at] === ' ') at++;
    const end = text[at] === '{' ? closingBrace(text, at) : -1;
    if (end < 0) return text[at] === '\\' ? symbol() : (text[at++] ?? '');
    const inner = text.slice(at + 1, end);
    at = end + 1;
    return plain(inner, depth + 1).trim();
  }

  function name(): string {
    const [found] = /^(?:[a-zA-Z]+|.?)/s.exec(text.slice(at + 1, at + 30))!;
    at += 1 + found.length;
    return found;
  }

  function symbol(): string {
    const found = name();
    return SYMBOLS.get(found) ?? `\\${found}`;
  }

  function command(): string {
    const found = name();
    if (UNSEEN.test(found)) return '';
    if (SPACE.test(found)) return ' ';
    if (TEXT.test(found)) return ` ${argument()} `;
    if (DRESS.test(found)) return argument();
    if (/^[dtc]?frac$/.test(found)) return `(${grouped(argument())}/${grouped(argument())})`;
    if (/^[dt]?binom$/.test(found)) return ` binom(${argument()};${argument()})`;
    if (found === 'sqrt') {
      const [index, degree] = /^\[([^\]]+)\]/.exec(text.slice(at, at + 20)) ?? [''];
      at += index.length;
      return degree ? ` root(${argument()};${degree})` : ` sqrt(${argument()})`;
    }
    if (/^(?:(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|ln|lg|log|exp)$/.test(found)) return ` ${found}`;
    return SYMBOLS.get(found) ?? `\\${found}`;
  }

  function group(): string {
    const script = /[\^_]/.test(text[at - 1] ?? '');
    const inner = argument();
    // "{1, 2}" is a set however it is typed.
    return !script && /[,|:]|^$/.test(inner) ? `⦃${inner}⦄` : `(${inner})`;
  }

  let written = '';
  while (at < text.length) {
    if (text[at] === '\\') written += command();
    else if (text[at] === '{' && closingBrace(text, at) >= 0) written += group();
    else written += text[at++];
  }
  return written;
}

function grouped(text: string): string {
  return /^(?:[\d.]+|\p{L})$/u.test(text) ? text : `(${text})`;
}
