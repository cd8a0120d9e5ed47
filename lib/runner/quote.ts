import {
  askingAgain,
  Fault,
  say,
  type Amount,
  type Model,
  type ModelReply,
  type ModelRequest,
  type Prompt,
} from '@/lib/core';

/** Under a cap on money or tokens every reply needs a known worst length. */
const CAPPED_REPLY_TOKENS = 2048;
const CAPPED_THINKING_TOKENS = 16_384;
/** With fewer tokens than this left for a reply, it is not worth asking. */
const SHORTEST_REPLY = 64;

export interface Quote {
  worst: Amount;
  /** The limit on each sample that goes with the request. */
  maxTokens?: number;
  /** The limit is what a budget of tokens has left, which is less than the usual one. */
  squeezed: boolean;
}

/** The longest sample of each model that has been seen to write past its limit. */
const overruns = new WeakMap<Model, number>();

export function cappedLength({ thinking }: Prompt): number {
  return thinking && !thinking.closed ? CAPPED_THINKING_TOKENS : CAPPED_REPLY_TOKENS;
}

/** The most that a request could use, when the caps leave `room`. */
export function quoteFor(
  { name, model, request }: { name: string; model: Model; request: ModelRequest },
  room: Amount,
  last: boolean,
): Quote {
  const { price } = model;
  if (!price && room.cost < Infinity) {
    throw new Fault(
      say(
        `${name} has no price, so the spending cap cannot be kept. Set its price in the config file, or clear the cap.`,
        `${name} 没有设置价格，无法执行花费上限。请在配置文件中设置价格，或清除上限。`,
      ),
    );
  }
  const { tools, replySchema, samples, resumable } = request;
  const messages = askingAgain(request);
  // No tokeniser makes more tokens than the text has bytes.
  const input = bytesIn(JSON.stringify([messages, tools, replySchema]));
  const usual = request.maxTokens ?? cappedLength(request);
  // A reply that can be gone on with is also worth having in part when money is short.
  const affordable =
    resumable && price?.output
      ? (room.cost * 1e6 - input * price.input) / price.output - 1
      : Infinity;
  const left = Math.min(room.tokens - input, affordable);
  const fitting = Math.max(SHORTEST_REPLY, Math.floor(left / samples));
  const limit = last ? Math.min(usual, fitting) : usual;
  const output = Math.max(limit, overruns.get(model) ?? 0) * samples;
  const cost = priceOf(model, { inputTokens: input, outputTokens: output }) ?? 0;
  const capped = room.tokens < Infinity || (room.cost < Infinity && cost > 0);
  return {
    worst: { cost, calls: 1, tokens: input + output },
    maxTokens: capped ? limit : request.maxTokens,
    squeezed: limit < usual,
  };
}

const BEYOND_ASCII = /[^\0-\x7f]/;

function bytesIn(text: string): number {
  return BEYOND_ASCII.test(text) ? new TextEncoder().encode(text).length : text.length;
}

/** Whether the reply passed its limit. Later quotes for the model then allow for as much. */
export function overran(model: Model, { maxTokens = Infinity }: Quote, reply: ModelReply): boolean {
  const each = Math.ceil((reply.outputTokens ?? 0) / reply.samples.length);
  if (each > maxTokens) overruns.set(model, Math.max(each, overruns.get(model) ?? 0));
  return each > maxTokens;
}

export function priceOf(
  { price }: Model,
  { inputTokens, outputTokens }: Omit<ModelReply, 'samples'>,
): number | null {
  if (!price) return null;
  if (price.input === 0 && price.output === 0) return 0;
  if (inputTokens === null || outputTokens === null) return null;
  return (inputTokens * price.input + outputTokens * price.output) / 1e6;
}
