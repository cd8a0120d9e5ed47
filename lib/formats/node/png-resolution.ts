/** Past the signature and the header, which must come first. */
const HEADER_END = 33;
const INCHES_PER_METRE = 39.3701;

/** Adds the chunk by which a word processor or LaTeX places the picture at its true size. */
export function withResolution(png: Uint8Array, dpi: number): Uint8Array<ArrayBuffer> {
  const chunk = Buffer.alloc(21);
  chunk.writeUInt32BE(9);
  chunk.write('pHYs', 4);
  for (const at of [8, 12]) chunk.writeUInt32BE(Math.round(dpi * INCHES_PER_METRE), at);
  // The unit is the metre.
  chunk[16] = 1;
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17);
  return new Uint8Array(
    Buffer.concat([png.subarray(0, HEADER_END), chunk, png.subarray(HEADER_END)]),
  );
}

/** Node's own comes with version 20.15. */
function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
