import type { Typography } from '../export/drawing/typography';
import assets from './assets.json';
import { loadFonts } from './fonts';
import { readAsset } from './read-asset';

const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{Emoji_Modifier}]/u;
const TAB_EMS = 0.56;

/** Measures by the shipped fonts. MathJax is loaded only for a figure that may need it. */
export async function loadTypography(withFormulas: boolean): Promise<Typography> {
  const [fonts, typeset, ...faces] = await Promise.all([
    loadFonts(),
    withFormulas ? import('./typeset').then(({ typesetOutline }) => typesetOutline) : undefined,
    ...assets.svgFonts.map(readAsset),
  ]);
  const known = [new Map<string, number>(), new Map<string, number>()];
  const widthOf = (character: string, bold: boolean): number => {
    if (character === '\t') return TAB_EMS;
    if (UNSEEN.test(character)) return 0;
    const font = fonts.find(character, bold);
    // Whoever opens an SVG may have the letter, and most that the shipped fonts lack are square.
    if (!font) return 1;
    return font.glyphForCodePoint(character.codePointAt(0)!).advanceWidth / font.unitsPerEm;
  };
  const face = (file: Uint8Array, i: number): string =>
    `@font-face{font-family:Inter;font-weight:${i ? 600 : 400};src:url(data:font/woff2;base64,${Buffer.from(file).toString('base64')})}`;
  return {
    measure(text, bold = false) {
      const widths = known[Number(bold)];
      let total = 0;
      for (const character of text) {
        if (!widths.has(character)) widths.set(character, widthOf(character, bold));
        total += widths.get(character)!;
      }
      return total;
    },
    lacks: (text) =>
      [...new Set(text.normalize('NFKC').match(/[^\P{L}a-zA-Z]/gu))].some((it) => !fonts.find(it)),
    typeset,
    fontFaces: faces.map(face).join(''),
  };
}
