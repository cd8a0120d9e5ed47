import { MathJaxTexFont } from '@mathjax/mathjax-tex-font/js/svg.js';
import type { LiteElement } from '@mathjax/src/js/adaptors/lite/Element.js';
import { liteAdaptor } from '@mathjax/src/js/adaptors/liteAdaptor.js';
import type { MmlNode } from '@mathjax/src/js/core/MmlTree/MmlNode.js';
import { HTMLDocument } from '@mathjax/src/js/handlers/html/HTMLDocument.js';
import { TeX } from '@mathjax/src/js/input/tex.js';
import '@mathjax/src/js/input/tex/ams/AmsConfiguration.js';
import '@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js';
import { SVG } from '@mathjax/src/js/output/svg.js';
import type { FormulaPart } from '../export/drawing/typography';
import { FORMULA_SCALE } from '../export/drawing/words';
import { FILE_LIMITS } from '../limits';
import { formulaOutline } from './formula-outline';

/** These would outlast their formula, or make much of little. No package that defines macros is loaded. */
const REFUSED = /\\(Declare|label|tag|mmlToken|hdotsfor)|\\begin\{x*alignat\*?\}\s*\{\s*\d{3}/;
const LONGEST = 2000;
/** The widths of MathJax's breaks, by their `size`. */
const SPACES = [0, 111, 167, 222, 278, 333];

const tex = new TeX({
  packages: ['base', 'ams', 'boldsymbol'],
  formatError(_: unknown, error: Error) {
    throw error;
  },
});
// No index is smaller than the text beside the formula.
tex.postFilters.add((filtered) => {
  const { root } = (filtered as { data: { root: MmlNode } }).data;
  root.attributes.set('scriptsizemultiplier', 1 / FORMULA_SCALE);
  root.attributes.set('scriptminsize', `${1 / FORMULA_SCALE}em`);
  root.setInheritedAttributes({}, false, 0, false);
});
const adaptor = liteAdaptor();
const document = new HTMLDocument(adaptor.parse(''), adaptor, {
  InputJax: tex,
  OutputJax: new SVG({ fontData: MathJaxTexFont, fontCache: 'none', linebreaks: { inline: true } }),
});

const done = new Map<string, FormulaPart[] | undefined>();

/** Remembers about a figure's worth, since a preview draws the same formulas at every change. */
export function typesetOutline(source: string): FormulaPart[] | undefined {
  if (done.size > 2 * FILE_LIMITS.figure.formulas) done.clear();
  if (!done.has(source)) done.set(source, convert(source));
  return done.get(source);
}

function convert(source: string): FormulaPart[] | undefined {
  if (source.length > LONGEST || REFUSED.test(source)) return undefined;
  try {
    const { children } = document.convert(source, { display: false }) as LiteElement;
    const parts: FormulaPart[] = [];
    for (const child of children as LiteElement[]) {
      if (child.kind === 'svg') parts.push(formulaOutline(child));
      else if (parts.length > 0)
        parts[parts.length - 1].space += SPACES[child.attributes.size] ?? 0;
    }
    return parts.length > 0 ? parts : undefined;
  } catch {
    // Bad LaTeX, nesting that overflows the stack, or a shape that no card could hold: it stays text.
    return undefined;
  }
}
