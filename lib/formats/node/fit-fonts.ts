const TEXT_CONTENT = />([^<]*)<\/text>/g;
const NON_JOINER = '\u200C';
const FIRST_FLAG_LETTER = 0x1f1e6;

/**
 * The renderer mixes fonts on a line only if each font makes the same number of glyphs of it.
 * So on a line that needs several, whatever one of them would join is taken apart.
 */
export function fitFonts(svg: string): string {
  return svg.replace(TEXT_CONTENT, (whole, line: string) =>
    /[\u0100-\uFFFF]/.test(line) ? `>${unjoined(plainForms(line))}</text>` : whole,
  );
}

/** Stand-ins for forms that no shipped font has: ^A for ␁, x for 𝑥, CN for a flag. */
export function plainForms(line: string): string {
  return line
    .normalize('NFC')
    .replace(/[\u2401-\u241A]/g, (symbol) => `^${letter(symbol.charCodeAt(0) - 0x2401)}`)
    .replace(/[\u{1D400}-\u{1D7FF}]/gu, (styled) => styled.normalize('NFKC'))
    .replace(/\p{Regional_Indicator}/gu, (it) =>
      letter(Number(it.codePointAt(0)) - FIRST_FLAG_LETTER),
    );
}

function letter(index: number): string {
  return String.fromCharCode(65 + index);
}

function unjoined(line: string): string {
  return line
    .replace(/\u200D|\uFE0F|\u20E3|\p{Emoji_Modifier}|[\u{E0020}-\u{E007F}]/gu, '')
    .replace(/f(?=[fil])|[-=](?=[-=]|&gt;)|&lt;(?=[-=])|[—…](?=[—…])/g, `$&${NON_JOINER}`);
}
