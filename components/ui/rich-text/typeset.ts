import katex from 'katex';
import type { Formula } from '@/lib/core/markup';

/** Macros can grow without bound, `alignat` loops as often as it is told, and the rest hide text. */
const REFUSED =
  /\\([gex]?def|let|futurelet|(re)?newcommand|providecommand|message|errmessage|show|(math)?[lrc]lap)(?![a-z])|\\begin(?!\s*\{[a-zA-Z]+\*?\})|\\begin\s*\{align(ed)?at\*?\}(?!\{\d\})/;
/** In ems. No honest formula has a part this large, or moves one this far. */
const LARGEST = { block: 60, compact: 14 };
const DEEPEST = 40;
const ROWS =
  /\\(?:begin|end)\{(?:align|aligned|eqnarray|equation|gather|gathered|multline|split)\*?\}/g;

/** A formula as KaTeX's markup, or null if it is broken or unsafe and its source should be shown. */
export function typeset({ tex, display }: Formula, compact: boolean): string | null {
  if (REFUSED.test(tex) || depthOf(tex) > DEEPEST) return null;
  let wantsTrust = false;
  try {
    const html = katex.renderToString(compact ? flowing(mended(tex)) : mended(tex), {
      displayMode: display && !compact,
      strict: 'ignore',
      // Links, images and raw attributes all ask first.
      trust: () => !(wantsTrust = true),
    });
    const sizes = Array.from(html.matchAll(/[:"\s]-?([\d.]+)em[;"](?! height=)/g), ([, size]) =>
      Number(size),
    );
    return wantsTrust || sizes.some((size) => size > LARGEST[compact ? 'compact' : 'block'])
      ? null
      : html;
  } catch {
    return null;
  }
}

/** What models write and mean, where LaTeX would drop the rest of the line or refuse. */
function mended(tex: string): string {
  const hasInnerMaths = /\\(text|mbox)[a-z]*\{[^{}$]*(?<!\\)\$[^$]*(?<!\\)\$/.test(tex);
  return tex
    .replace(/\\[^]|[%#$]/g, (sign) =>
      sign.length > 1 || (sign === '$' && hasInnerMaths) ? sign : `\\${sign}`,
    )
    .replace(/\\(begin|end)\{(?:align|eqnarray)\*?\}/g, '\\$1{aligned}')
    .replace(/\\(begin|end)\{(?:equation|gather|multline)\*?\}/g, '\\$1{gathered}')
    .replace(/\\(begin|end)\{alignat\*?\}/g, '\\$1{alignedat}')
    .replace(/\\mbox(?![a-z])/g, '\\text');
}

/** Where room is short, aligned rows become lines that can wrap, and fractions are small. */
function flowing(tex: string): string {
  const small = tex
    .replace(/\\dfrac/g, '\\frac')
    .replace(/\\displaystyle/g, '')
    .replace(/\\boxed\{/g, '\\boxed{\\textstyle ')
    .replace(/\\tag\*?\{([^{}]*)\}/g, '\\quad\\text{($1)}');
  const rows = small.replace(ROWS, '');
  if (rows === small || /\\begin|\\left\\?[{.]/.test(rows)) return small;
  return rows.replace(/\\[^]|&/g, (sign) => (sign === '&' ? ' ' : sign));
}

function depthOf(tex: string): number {
  let [depth, deepest] = [0, 0];
  for (const sign of tex) {
    if (sign === '{') deepest = Math.max(deepest, ++depth);
    else if (sign === '}') depth--;
  }
  return deepest;
}
