import { say, type Json, type ModelReply, type Phrase, type Sample, type Token } from '@/lib/core';
import { ReplyFailure } from './failure';
import { tokensIn } from './probabilities';
import type { Carry } from './request-body';

// What servers really send: any field may be missing or null, whatever the SDK's types say.
interface WireToolCall {
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown };
  extra_content?: Json;
}

interface WireMessage {
  content?: unknown;
  refusal?: unknown;
  reasoning?: unknown;
  reasoning_content?: unknown;
  reasoning_details?: Json[] | null;
  tool_calls?: WireToolCall[] | null;
}

export interface WirePart {
  choices?:
    | {
        index?: number;
        message?: WireMessage;
        delta?: WireMessage;
        finish_reason?: string | null;
        logprobs?: unknown;
      }[]
    | null;
  usage?: { prompt_tokens?: unknown; completion_tokens?: unknown } | null;
}

interface Choice {
  text: string;
  reasoning: string;
  carry: Carry;
  calls: { index?: number; id: string; name: string; arguments: string; extra: Json }[];
  finish?: string;
  tokens?: Token[];
}

/** Reasons that mean the server gave up, so that the text is no answer. */
const GAVE_UP = ['error', 'aborted', 'network_error', 'insufficient_system_resource'];

/** Gathers a reply. A whole one is read as a stream of one part. */
export class Completion {
  private readonly choices = new Map<number, Choice>();
  private usage: WirePart['usage'];

  add(part: WirePart): void {
    this.usage = part.usage ?? this.usage;
    (Array.isArray(part.choices) ? part.choices : []).forEach((wire, place) => {
      // Some servers number every choice of a whole reply 0.
      const index = wire.delta ? (wire.index ?? place) : place;
      const choice = this.choices.get(index) ?? { text: '', reasoning: '', carry: {}, calls: [] };
      this.choices.set(index, choice);
      extend(choice, wire.delta ?? wire.message ?? {});
      if (wire.logprobs) choice.tokens = tokensIn(wire.logprobs, choice.tokens);
      choice.finish = wire.finish_reason || choice.finish;
    });
  }

  /** The first sample's text so far, or its thinking until there is some. */
  get preview(): string {
    const first = this.choices.get(0);
    return first?.text || first?.reasoning || '';
  }

  get isFinished(): boolean {
    return this.choices.size > 0 && [...this.choices.values()].every(({ finish }) => finish);
  }

  get stoppedWhileThinking(): boolean {
    return [...this.choices.values()].some(
      (it) => it.finish === 'stop' && it.reasoning && !it.text && it.calls.length === 0,
    );
  }

  /** `key` makes ids for tool calls that came without one. */
  reply(key: string): ModelReply {
    const choices = [...this.choices].sort(([a], [b]) => a - b).map(([, choice]) => choice);
    if (choices.length === 0) throw new ReplyFailure('garbled', 'no choices');
    const gaveUp = choices.find(({ finish = '' }) => GAVE_UP.includes(finish));
    if (gaveUp) throw new ReplyFailure('broken', `finish_reason: ${gaveUp.finish}`);
    return {
      samples: choices.map((choice) => sampleOf(choice, key)),
      inputTokens: tokens(this.usage?.prompt_tokens),
      outputTokens: tokens(this.usage?.completion_tokens),
    };
  }
}

function extend(choice: Choice, message: WireMessage): void {
  const { carry, calls } = choice;
  const returnable = textOf(message.reasoning_content);
  choice.text += textOf(message.content) + textOf(message.refusal);
  choice.reasoning += returnable || textOf(message.reasoning);
  if (returnable) carry.reasoning_content = (carry.reasoning_content ?? '') + returnable;
  for (const detail of message.reasoning_details ?? [])
    (carry.reasoning_details ??= []).push(detail);
  for (const { index, id, function: part = {}, extra_content } of message.tool_calls ?? []) {
    // Not every server numbers its calls, so a name that is not a repeat also starts a new one.
    let call = calls.findLast((it) => it.index === index);
    if (!call || (part.name && call.name && (!id || id !== call.id || index === undefined))) {
      calls.push((call = { index, id: '', name: '', arguments: '', extra: null }));
    }
    const text = part.arguments ?? '';
    call.id ||= id ?? '';
    call.name ||= part.name ?? '';
    call.arguments += typeof text === 'string' ? text : JSON.stringify(text);
    call.extra ??= extra_content ?? null;
  }
}

function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  const parts = Array.isArray(content) ? (content as ({ text?: unknown } | null)[]) : [];
  return parts.map((part) => (typeof part?.text === 'string' ? part.text : '')).join('');
}

function sampleOf(choice: Choice, key: string): Sample {
  const { text, reasoning, calls } = choice;
  const extras = calls.map(({ extra }) => extra);
  const carry = extras.some(Boolean) ? { ...choice.carry, extra_content: extras } : choice.carry;
  const toolCalls = calls.map(({ id, name, arguments: args }, i) => ({
    id: id || `call_${key}_${i}`,
    name,
    arguments: args,
  }));
  return {
    text,
    reasoning: reasoning || undefined,
    toolCalls: calls.length > 0 ? toolCalls : undefined,
    carry: Object.keys(carry).length > 0 ? carry : undefined,
    flag: flagOf(choice),
    tokens: choice.tokens?.length ? choice.tokens : undefined,
  };
}

function flagOf({ text, reasoning, calls, finish }: Choice): Phrase | undefined {
  const empty = text.trim() === '' && calls.length === 0;
  if (finish === 'length') {
    return empty && reasoning
      ? say(
          'The token limit cut the model off while it was still thinking. Raise maxTokens.',
          '模型还在思考时就达到了词元上限。请调高 maxTokens。',
        )
      : say('The reply was cut off at the token limit (length).', '回复在词元上限处被截断。');
  }
  if (finish === 'model_context_window_exceeded') {
    return say("The reply was cut off: the model's context is full.", '上下文已满，回复被截断。');
  }
  if (finish === 'content_filter' || finish === 'sensitive') {
    return say("The provider's content filter stopped the reply.", '回复被提供方的内容过滤拦截。');
  }
  if (!empty) return undefined;
  return reasoning
    ? say('The reply is empty: the model only thought.', '回复为空：模型只给出了思考过程。')
    : say('The reply is empty: it has no content.', '回复为空：没有任何内容。');
}

function tokens(count: unknown): number | null {
  return typeof count === 'number' && Number.isFinite(count) && count >= 0 ? count : null;
}
