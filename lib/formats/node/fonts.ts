import { inflateSync } from 'node:zlib';
import type { Font } from 'fontkit';
import assets from './assets.json';
import { readAsset } from './read-asset';

/** The shipped fonts, by which a figure is measured and with which it is drawn. */
export interface Fonts {
  files: Uint8Array[];
  /** The first font that has the character, if any has. */
  find(character: string, bold?: boolean): Font | undefined;
  /** It has the box that stands for a missing glyph. */
  regular: Font;
}

let loading: Promise<Fonts> | undefined;

export function loadFonts(): Promise<Fonts> {
  return (loading ??= load());
}

async function load(): Promise<Fonts> {
  const { create } = await import('fontkit');
  const files = (await Promise.all(assets.fonts.map(readAsset))).map(unpacked);
  const [regular, semibold, ...others] = files.map((file) => create(file) as Font);
  const [plain, strong] = [regular, semibold].map((first) => [first, ...others]);
  return {
    files,
    regular,
    find: (character, bold) =>
      (bold ? strong : plain).find((font) => font.hasGlyphForCodePoint(character.codePointAt(0)!)),
  };
}

/** A WOFF file as the TrueType font inside it. Read packed, a table is inflated again for every glyph. */
function unpacked(bytes: Uint8Array): Buffer {
  const woff = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (woff.toString('latin1', 0, 4) !== 'wOFF') return woff;
  const count = woff.readUInt16BE(12);
  const font = Buffer.alloc(woff.readUInt32BE(16));
  woff.copy(font, 0, 4, 8);
  font.writeUInt16BE(count, 4);
  let at = 12 + 16 * count;
  for (let table = 0; table < count; table++) {
    const [tag, start, packed, length, checksum] = [0, 4, 8, 12, 16].map((field) =>
      woff.readUInt32BE(44 + 20 * table + field),
    );
    const data = woff.subarray(start, start + packed);
    (packed < length ? inflateSync(data) : data).copy(font, at);
    [tag, checksum, at, length].forEach((value, i) =>
      font.writeUInt32BE(value, 12 + 16 * table + 4 * i),
    );
    at += Math.ceil(length / 4) * 4;
  }
  return font;
}
