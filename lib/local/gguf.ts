/** Writes the head of a GGUF file, llama.cpp's format. The tensors' data follows it. */

const ALIGNMENT = 32;

const bytesOf = (array: { buffer: ArrayBuffer }): Buffer => Buffer.from(array.buffer);
const u32 = (value: number): Buffer => bytesOf(Uint32Array.of(value));
const u64 = (value: number): Buffer => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string): Buffer =>
  Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);

/** A value of the metadata, with GGUF's code for its type. */
export interface GgufValue {
  code: number;
  bytes: Buffer;
}

export const uint = (value: number): GgufValue => ({ code: 4, bytes: u32(value) });
export const int = (value: number): GgufValue => ({ code: 5, bytes: u32(value) });
export const float = (value: number): GgufValue => ({
  code: 6,
  bytes: bytesOf(Float32Array.of(value)),
});
export const bool = (value: boolean): GgufValue => ({ code: 7, bytes: Buffer.of(Number(value)) });
export const string = (value: string): GgufValue => ({ code: 8, bytes: text(value) });
export const list = (items: GgufValue[]): GgufValue => ({
  code: 9,
  bytes: Buffer.concat([u32(items[0].code), u64(items.length), ...items.map((it) => it.bytes)]),
});

export const TOKEN_TYPE = { normal: 1, unknown: 2, control: 3, added: 4, byte: 6 };
export const TENSOR_TYPE = { f32: 0, q8: 8 };

export interface TensorInfo {
  name: string;
  /** The length of a row comes first. */
  shape: number[];
  type: number;
  bytes: number;
}

export const GGUF_MAGIC = 'GGUF';

/** What follows the head, or a tensor, of this length. */
export function padding(length: number): Buffer {
  return Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);
}

export function ggufHead(metadata: Record<string, GgufValue>, tensors: TensorInfo[]): Buffer {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from(GGUF_MAGIC), u32(3), u64(tensors.length), u64(entries.length)];
  for (const [key, { code, bytes }] of entries) parts.push(text(key), u32(code), bytes);
  let offset = 0;
  for (const { name, shape, type, bytes } of tensors) {
    parts.push(text(name), u32(shape.length), ...shape.map(u64), u32(type), u64(offset));
    offset += bytes + padding(bytes).length;
  }
  const head = Buffer.concat(parts);
  return Buffer.concat([head, padding(head.length)]);
}
