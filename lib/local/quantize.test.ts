import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fromBfloat16, quantize } from './quantize';

function float16(bits) {
  const [exponent, fraction] = [bits >> 10, (bits & 1023) / 1024];
  return exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
}

it('reads bfloat16', () => {
  expect([...fromBfloat16(Uint16Array.of(0x3f80, 0xc020, 0))]).toEqual([1, -2.5, 0]);
});

it('keeps each weight to within a step of its block', () => {
  const blocks = fc.float32Array({ min: -8, max: 8, noNaN: true, minLength: 32, maxLength: 32 });
  fc.assert(
    fc.property(blocks, (weights) => {
      const bytes = quantize(weights);
      const scale = float16(bytes.readUInt16LE(0));
      const errors = weights.map((weight, i) => Math.abs(weight - scale * bytes.readInt8(2 + i)));
      expect(Math.max(...errors)).toBeLessThanOrEqual(0.6 * scale + 4e-6);
    }),
    { seed: 1 },
  );
});
