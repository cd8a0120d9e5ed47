import { createWriteStream } from 'node:fs';
import { open, readFile, type FileHandle } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import * as gguf from './gguf';
import { fromBfloat16, quantize, quantizedBytes } from './quantize';

/**
 * Turns SmolLM2's published weights into a GGUF file at 8 bits. llama.cpp's own converter needs
 * Python and PyTorch. This one knows that family alone: the Llama layout, in bfloat16.
 */
export const SOURCE_FILES = [
  'config.json',
  'tokenizer_config.json',
  'tokenizer.json',
  'model.safetensors',
];

const configSchema = z.object({
  model_type: z.literal('llama'),
  max_position_embeddings: z.int(),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  bos_token_id: z.int(),
  eos_token_id: z.int(),
});
type Config = z.infer<typeof configSchema>;

const tokenizerSchema = z.object({
  added_tokens: z.array(z.object({ id: z.int(), special: z.boolean() })),
  model: z.object({ vocab: z.record(z.string(), z.int()), merges: z.array(z.string()) }),
});

const storedSchema = z.object({
  dtype: z.literal('BF16'),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

interface Tensor extends gguf.TensorInfo {
  /** Where its weights start in the source. */
  start: number;
}

const NAMES: [string, string][] = [
  ['model.embed_tokens', 'token_embd'],
  ['model.norm', 'output_norm'],
  ['lm_head', 'output'],
  ['model.layers', 'blk'],
  ['input_layernorm', 'attn_norm'],
  ['post_attention_layernorm', 'ffn_norm'],
  ['self_attn.o_proj', 'attn_output'],
  ['self_attn.', 'attn_'],
  ['mlp.', 'ffn_'],
  ['_proj', ''],
];

/** `sources` are the paths of `SOURCE_FILES`, in that order. */
export async function convert(
  sources: string[],
  target: string,
  { signal, onShare }: { signal?: AbortSignal; onShare?(share: number): void } = {},
): Promise<void> {
  const [config, chat, tokenizer] = await Promise.all(
    sources.slice(0, 3).map(async (path) => JSON.parse(await readFile(path, 'utf8')) as unknown),
  );
  const shape = configSchema.parse(config);
  const metadata = { ...describeShape(shape), ...describeTokenizer(tokenizer, chat) };
  const weights = await open(sources[3]);
  async function* contents(): AsyncIterable<Buffer> {
    const tensors = await tensorsIn(weights);
    yield gguf.ggufHead(metadata, tensors);
    for (const [i, tensor] of tensors.entries()) {
      yield* converted(weights, tensor, shape.hidden_size / shape.num_attention_heads);
      yield gguf.padding(tensor.bytes);
      onShare?.((i + 1) / tensors.length);
    }
  }
  try {
    await pipeline(contents, createWriteStream(target), { signal });
  } finally {
    await weights.close();
  }
}

function describeShape(config: Config): Record<string, gguf.GgufValue> {
  return {
    'general.architecture': gguf.string('llama'),
    'llama.context_length': gguf.uint(config.max_position_embeddings),
    'llama.embedding_length': gguf.uint(config.hidden_size),
    'llama.feed_forward_length': gguf.uint(config.intermediate_size),
    'llama.block_count': gguf.uint(config.num_hidden_layers),
    'llama.attention.head_count': gguf.uint(config.num_attention_heads),
    'llama.attention.head_count_kv': gguf.uint(config.num_key_value_heads),
    'llama.attention.layer_norm_rms_epsilon': gguf.float(config.rms_norm_eps),
    'llama.rope.freq_base': gguf.float(config.rope_theta),
    'tokenizer.ggml.bos_token_id': gguf.uint(config.bos_token_id),
    'tokenizer.ggml.eos_token_id': gguf.uint(config.eos_token_id),
  };
}

function describeTokenizer(tokenizer: unknown, chat: unknown): Record<string, gguf.GgufValue> {
  const { added_tokens, model } = tokenizerSchema.parse(tokenizer);
  const { chat_template } = z.object({ chat_template: z.string() }).parse(chat);
  const tokens = Object.entries(model.vocab).sort(([, a], [, b]) => a - b);
  const { control, added, normal } = gguf.TOKEN_TYPE;
  const types = new Map(added_tokens.map(({ id, special }) => [id, special ? control : added]));
  return {
    'tokenizer.ggml.model': gguf.string('gpt2'),
    'tokenizer.ggml.pre': gguf.string('smollm'),
    'tokenizer.ggml.tokens': gguf.list(tokens.map(([text]) => gguf.string(text))),
    'tokenizer.ggml.token_type': gguf.list(
      tokens.map(([, id]) => gguf.int(types.get(id) ?? normal)),
    ),
    'tokenizer.ggml.merges': gguf.list(model.merges.map(gguf.string)),
    'tokenizer.ggml.add_bos_token': gguf.bool(false),
    'tokenizer.chat_template': gguf.string(chat_template),
  };
}

/** A safetensors file starts with the length of a JSON index, and then that index. */
async function tensorsIn(file: FileHandle): Promise<Tensor[]> {
  const length = Number((await bytesAt(file, 0, 8)).readBigUInt64LE());
  const { __metadata__, ...index } = JSON.parse(String(await bytesAt(file, 8, length)));
  return Object.entries(z.record(z.string(), storedSchema).parse(index)).map(([name, stored]) => {
    const weights = stored.shape.reduce((product, size) => product * size);
    const isMatrix = stored.shape.length > 1;
    return {
      name: NAMES.reduce((renamed, [from, to]) => renamed.replace(from, to), name),
      shape: stored.shape.toReversed(),
      type: isMatrix ? gguf.TENSOR_TYPE.q8 : gguf.TENSOR_TYPE.f32,
      bytes: isMatrix ? quantizedBytes(weights) : weights * 4,
      start: 8 + length + stored.data_offsets[0],
    };
  });
}

/** A head's rows at a time, so that the server goes on answering meanwhile. */
async function* converted(file: FileHandle, tensor: Tensor, head: number): AsyncIterable<Buffer> {
  const [width, rows = 1] = tensor.shape;
  for (let row = 0; row < rows; row += head) {
    const length = Math.min(head, rows - row) * width;
    const bytes = await bytesAt(file, tensor.start + row * width * 2, length * 2);
    const read = fromBfloat16(new Uint16Array(bytes.buffer, bytes.byteOffset, length));
    const weights = /attn_[qk]\./.test(tensor.name) ? interleaved(read, width) : read;
    yield tensor.type === gguf.TENSOR_TYPE.q8 ? quantize(weights) : Buffer.from(weights.buffer);
  }
}

/** Rotary positions pair a head's two halves in the source, and neighbouring rows in llama.cpp. */
function interleaved(head: Float32Array, width: number): Float32Array {
  const half = head.length / width / 2;
  const result = new Float32Array(head.length);
  for (let row = 0; row < half * 2; row++) {
    const from = (row % 2) * half + Math.floor(row / 2);
    result.set(head.subarray(from * width, (from + 1) * width), row * width);
  }
  return result;
}

async function bytesAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  if (bytesRead < length) throw new Error('the weights end early');
  return buffer;
}
