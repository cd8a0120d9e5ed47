/** Q8_0 keeps each block of 32 weights as one 16-bit scale and 32 signed bytes. */
const BLOCK = 32;
const BLOCK_BYTES = 2 + BLOCK;

export function quantizedBytes(weights: number): number {
  return (weights / BLOCK) * BLOCK_BYTES;
}

/** A bfloat16 is the upper half of a float32. */
export function fromBfloat16(halves: Uint16Array): Float32Array {
  const words = new Uint32Array(halves.length);
  for (let i = 0; i < halves.length; i++) words[i] = halves[i] << 16;
  return new Float32Array(words.buffer);
}

export function quantize(weights: Float32Array): Buffer {
  const out = Buffer.alloc(quantizedBytes(weights.length));
  for (let from = 0, to = 0; from < weights.length; from += BLOCK, to += BLOCK_BYTES) {
    let largest = 0;
    for (let i = 0; i < BLOCK; i++) largest = Math.max(largest, Math.abs(weights[from + i]));
    const steps = largest === 0 ? 0 : 127 / largest;
    out.writeUInt16LE(float16(largest / 127), to);
    for (let i = 0; i < BLOCK; i++) out[to + 2 + i] = Math.round(weights[from + i] * steps);
  }
  return out;
}

/** The bits of the float16 nearest to a small number that is not negative. */
function float16(value: number): number {
  const exponent = Math.max(-14, Math.floor(Math.log2(value)));
  return (exponent + 14) * 1024 + Math.round(value * 2 ** (10 - exponent));
}
