import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

/** A column that holds text as it is, or compressed. */
export type Packed = string | Uint8Array;

/** Below this, starting the compressor costs more than the bytes that it saves. */
const WORTH_PACKING = 2048;
/** Quality 1 takes half the time, but finds repeats only within a block of this size. */
const ONE_BLOCK = 128 * 1024;

/** Brotli finds a repeat megabytes back, where deflate sees 32 kB: a long text is kept once. */
export function compress(text: string): Uint8Array {
  const bytes = Buffer.from(text);
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: bytes.length < ONE_BLOCK ? 1 : 2,
    [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length,
  };
  return brotliCompressSync(bytes, { params });
}

export function pack(text: string): Packed {
  return text.length < WORTH_PACKING ? text : compress(text);
}

export function unpack(packed: Packed): string {
  return typeof packed === 'string' ? packed : brotliDecompressSync(packed).toString();
}
