import { InputError, say, type Phrase } from '@/lib/core';
import { FILE_LIMITS } from '../limits';

/** How much of a file is looked at to tell its encoding. */
const SAMPLE_BYTES = 1 << 16;

const SIGNATURES = [
  { start: [0x50, 0x4b, 0x03, 0x04], what: say('a zip archive or a workbook', '压缩包或工作簿') },
  { start: [0xd0, 0xcf, 0x11, 0xe0], what: say('an Excel or Word file', 'Excel 或 Word 文件') },
  { start: [0x1f, 0x8b], what: say('a gzip archive', 'gzip 压缩包') },
  { start: [0x89, 0x50, 0x4e, 0x47], what: say('a picture', '图片') },
  { start: [0x25, 0x50, 0x44, 0x46], what: say('a PDF', 'PDF 文件') },
  { start: [0x80, 0x04, 0x95], what: say('a Python pickle', 'Python pickle 文件') },
];

/** A file's bytes, in memory or on disk. */
export interface Bytes {
  readonly length: number;
  subarray(from: number, to: number): Uint8Array;
}

/** A file's text, however it was saved. Every line ends in "\n". */
export function decodeText(file: Bytes): string {
  checkSize(file);
  const bytes = file.subarray(0, file.length);
  const signature = SIGNATURES.find(({ start }) => start.every((byte, i) => bytes[i] === byte));
  if (signature) throw notText(signature.what);
  const text = decode(bytes);
  if (looksBinary(text.slice(0, SAMPLE_BYTES))) throw notText(say('binary data', '二进制数据'));
  return plainLines(text);
}

/**
 * The same text in parts of about `size` bytes, for as long as the file is valid UTF-8. Undefined
 * stands for a part that is not, and nothing follows it.
 */
export function* utf8Parts(file: Bytes, size: number): Generator<string | undefined> {
  checkSize(file);
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  let before = '\n';
  for (let at = 0; at < file.length;) {
    const bytes = file.subarray(at, Math.min(file.length, at + size + 1));
    let end = Math.min(size, bytes.length);
    // A part ends neither inside a character nor inside a line's ending.
    while (end < bytes.length && (bytes[end] >> 6 === 2 || bytes[end - 1] === 0x0d)) end -= 1;
    let text: string;
    try {
      text = decoder.decode(bytes.subarray(0, end));
    } catch {
      return yield undefined;
    }
    if (end === 0) return yield undefined;
    at += end;
    const isPlain = !text.includes('\r') && !text.includes('\uFEFF');
    const part = isPlain ? text : plainLines(before + text).slice(1);
    before = part.at(-1) ?? before;
    yield part;
  }
}

/** Files that were joined have a byte-order mark at the start of each part. */
function plainLines(text: string): string {
  const lines = text.includes('\r') ? text.replace(/\r\r\n|\r\n?/g, '\n') : text;
  return lines.includes('\uFEFF') ? lines.replace(/^\uFEFF+/gm, '') : lines;
}

function checkSize(bytes: Bytes): void {
  if (bytes.length <= FILE_LIMITS.bytes) return;
  const most = FILE_LIMITS.bytes / 2 ** 20;
  const why = say(
    `The file is larger than ${most} MB. Split it into smaller ones.`,
    `文件超过 ${most} MB。请拆分后再试。`,
  );
  throw new InputError(why, 'too_large');
}

/** A stray control character is left in by some exports. Many of them mean that it is no text. */
function looksBinary(sample: string): boolean {
  const controls = sample.match(/[\0-\b]/g)?.length ?? 0;
  return controls > 2 && controls > sample.length / 100;
}

function notText(what: Phrase): InputError {
  return new InputError(
    say(
      `The file is ${what.en}, not text. Unpack it, or save it as JSON or CSV.`,
      `这是${what.zh}，不是文本。请先解压，或另存为 JSON 或 CSV。`,
    ),
  );
}

function decode(bytes: Uint8Array): string {
  const wide = utf16Order(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  const utf8 = new TextDecoder().decode(bytes);
  if (isMostlyUtf8(bytes, utf8)) return utf8;
  // Streaming avoids a shortcut in Node 20 that reads Windows-1252 as Latin-1.
  const decoder = new TextDecoder(looksChinese(bytes) ? 'gb18030' : 'windows-1252');
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a mark, the ASCII characters leave a zero in every other byte.
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeros = [0, 0];
  sample.forEach((byte, i) => (zeros[i % 2] += Number(byte === 0)));
  const [even, odd] = zeros;
  if (Math.max(even, odd) < sample.length / 10) return undefined;
  if (odd > even * 4) return 'utf-16le';
  return even > odd * 4 ? 'utf-16be' : undefined;
}

/** A few stray bytes, or a last character cut in two, do not make it another encoding. */
function isMostlyUtf8(bytes: Uint8Array, text: string): boolean {
  const firstDamage = text.indexOf('\uFFFD');
  if (firstDamage < 0) return true;
  if (firstDamage === text.length - 1 && bytes[bytes.length - 1] < 0xc0) return true;
  let damaged = 0;
  let whole = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === 0xfffd) damaged += 1;
    else if (code > 0x7f) whole += 1;
  }
  return whole > damaged * 4 || isValidUtf8(bytes);
}

function isValidUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Common Chinese characters take two high bytes. Western accents stand alone among ASCII. */
function looksChinese(bytes: Uint8Array): boolean {
  const isDigit = (byte: number): boolean => byte >= 0x30 && byte <= 0x39;
  let lead = 0;
  for (let i = 0; i < bytes.length; i++) {
    if (bytes[i] < 0x80) continue;
    const isPair = bytes[i] > 0xa0 && bytes[i + 1] > 0xa0;
    const isQuad =
      bytes[i] < 0xa0 && isDigit(bytes[i + 1]) && bytes[i + 2] > 0x80 && isDigit(bytes[i + 3]);
    lead += isPair || isQuad ? 1 : -1;
    i += isQuad ? 3 : 1;
  }
  return lead > 0;
}
