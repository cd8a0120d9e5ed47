/**
 * A tiny GGUF model, so that a real llama.cpp server can be tested with no download. It is a
 * hand-wired Markov chain that ignores the prompt, and babbles lines such as
 * "4 + 6 = 10 (left: 5 10 10)" and "likely". It shows how the server behaves, and nothing else.
 */

import * as gguf from '@/lib/local/gguf';

const { TOKEN_TYPE, uint, int, float, string, list } = gguf;

const numbers = (word) => Array.from({ length: 13 }, (_, i) => word(i + 1));

/** A slot is a set of words, with the slots that may follow it. */
const SLOTS = {
  prompt: { words: [], next: ['first'] },
  end: { words: [], next: ['end'] },
  first: { words: numbers((n) => `${n} `), next: ['operator'] },
  operator: { words: ['+ ', '- ', '* ', '/ '], next: ['second'] },
  second: { words: numbers((n) => `${n} = `), next: ['result'] },
  result: { words: numbers((n) => `${n} (left:`), next: ['left'] },
  left: { words: numbers((n) => ` ${n}`), next: ['left', 'close'] },
  close: { words: [')\n'], next: ['first', 'verdict'] },
  verdict: { words: ['sure', 'likely', 'impossible', '分数：75'], next: ['end'] },
};
const WIDTH = 64;

const TOKENS = [
  { text: '<unk>', slot: 'prompt', type: TOKEN_TYPE.unknown },
  { text: '<s>', slot: 'prompt', type: TOKEN_TYPE.control },
  { text: '</s>', slot: 'end', type: TOKEN_TYPE.control },
  ...Array.from({ length: 256 }, (_, byte) => ({
    text: `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`,
    slot: 'prompt',
    type: TOKEN_TYPE.byte,
  })),
  ...Object.entries(SLOTS).flatMap(([slot, { words }]) =>
    words.map((word) => ({ text: word.replaceAll(' ', '▁'), slot, type: TOKEN_TYPE.normal })),
  ),
];

/** Every allowed slot is about equally likely. RMS norm scales a one-hot input by 8. */
function logit(slot, previous) {
  if (!SLOTS[previous].next.includes(slot)) return -4;
  return SLOTS[slot].words.length <= 1 ? 0.25 : 0;
}

/** A row for each token, with a column for each slot. */
function matrix(cell) {
  const names = Object.keys(SLOTS);
  const row = ({ slot }) =>
    Array.from({ length: WIDTH }, (_, i) => (names[i] ? cell(slot, names[i]) : 0));
  return { shape: [WIDTH, TOKENS.length], values: TOKENS.flatMap(row) };
}

const ONES = { shape: [WIDTH], values: Array(WIDTH).fill(1) };
const ZEROS = { shape: [WIDTH, WIDTH], values: Array(WIDTH ** 2).fill(0) };
const IDLE = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
const TENSORS = [
  ['token_embd', matrix((slot, name) => Number(slot === name))],
  ['output', matrix(logit)],
  ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => [name, ONES]),
  ...IDLE.map((name) => [`blk.0.${name}`, ZEROS]),
];

const METADATA = {
  'general.architecture': string('llama'),
  'general.name': string('babble'),
  'llama.context_length': uint(32_768),
  'llama.embedding_length': uint(WIDTH),
  'llama.block_count': uint(1),
  'llama.feed_forward_length': uint(WIDTH),
  'llama.attention.head_count': uint(1),
  'llama.attention.layer_norm_rms_epsilon': float(1e-5),
  'tokenizer.ggml.model': string('llama'),
  'tokenizer.ggml.tokens': list(TOKENS.map((token) => string(token.text))),
  'tokenizer.ggml.scores': list(TOKENS.map(() => float(0))),
  'tokenizer.ggml.token_type': list(TOKENS.map((token) => int(token.type))),
};

export function babbleModel() {
  const data = TENSORS.map(([, { values }]) => Buffer.from(Float32Array.from(values).buffer));
  const tensors = TENSORS.map(([name, { shape }], i) => ({
    name: `${name}.weight`,
    shape,
    type: gguf.TENSOR_TYPE.f32,
    bytes: data[i].length,
  }));
  return Buffer.concat([gguf.ggufHead(METADATA, tensors), ...data]);
}
