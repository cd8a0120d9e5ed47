import {
  type Json,
  type ModelReply,
  type Sample,
  type Token,
  type ToolDescription,
} from '@/lib/core';
import { contentParts, readableDetails } from '@/lib/thinking/forms';
import { opensChannel, splitChannels } from './channels';
import { splitContinuation, type Framing } from './continuation/framing';
import { withheld } from './continuation/withheld';
import { ReplyFailure } from './failure';
import { flagOf } from './flags';
import { tokensIn } from './probabilities';
import type { Carry } from './request-body';
import { addFragment } from './thinking';
import { ownName } from './tool-names';
import { usageIn, type WireUsage } from './usage';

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
  /** LiteLLM's, for Anthropic's models. */
  thinking_blocks?: Json[] | null;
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
  usage?: WireUsage | null;
}

interface Choice {
  text: string;
  /** The start of the text. Looking at all of it after each part would take quadratic time. */
  opening: string;
  reasoning: string;
  carry: Carry;
  calls: { index?: number; id: string; name: string; arguments: string; extra: Json }[];
  finish?: string;
  tokens?: Token[];
  /** Blocks of thinking that cannot be read. */
  redacted?: Json[];
}

const OPENING = 40;
const CUT = ['length', 'model_context_window_exceeded', 'content_filter', 'sensitive'];
/** Reasons that mean the server gave up, so that the text is no answer. */
const GAVE_UP = ['error', 'aborted', 'network_error', 'insufficient_system_resource'];

/** Gathers a reply. A whole one is read as a stream of one part. */
export class Completion {
  private readonly choices = new Map<number, Choice>();
  private usage: WirePart['usage'];

  /** With a framing, the reply is to a question for thinking. */
  constructor(private readonly framing?: Framing) {}

  /** Whether the part brought anything of the reply. */
  add(part: WirePart): boolean {
    this.usage = part.usage ?? this.usage;
    const grew = (Array.isArray(part.choices) ? part.choices : []).map((wire, place) => {
      // Some servers number every choice of a whole reply 0.
      const index = wire.delta ? (wire.index ?? place) : place;
      const choice = this.choices.get(index) ?? {
        text: '',
        opening: '',
        reasoning: '',
        carry: {},
        calls: [],
      };
      this.choices.set(index, choice);
      if (wire.logprobs) choice.tokens = tokensIn(wire.logprobs, choice.tokens);
      choice.finish = wire.finish_reason || choice.finish;
      return extend(choice, wire.delta ?? wire.message ?? {}, Boolean(wire.delta));
    });
    return grew.includes(true);
  }

  /** The first sample so far. */
  get preview(): Sample {
    const first = this.choices.get(0);
    if (!first) return { text: '' };
    const { framing } = this;
    if (framing) {
      const parts = splitContinuation(first, framing, 'coming');
      return { ...parts, ...this.factsOf({ ...first, ...parts }, framing) };
    }
    const { text, reasoning } = opensChannel(first.opening) ? sorted(first) : first;
    return { text, reasoning };
  }

  /** How many characters the first sample has. */
  get length(): number {
    const { text = '', reasoning = '' } = this.choices.get(0) ?? {};
    return text.length + reasoning.length;
  }

  /** Whether the thinking had a closing tag alone, since the prompt held the opening. */
  get opensUnseen(): boolean {
    const { text = '' } = this.choices.get(0) ?? {};
    return !this.framing?.marks && text.includes('</think>') && !text.includes('<think>');
  }

  /** How many choices were begun. */
  get size(): number {
    return this.choices.size;
  }

  get isFinished(): boolean {
    return this.choices.size > 0 && [...this.choices.values()].every(({ finish }) => finish);
  }

  get stoppedWhileThinking(): boolean {
    return [...this.choices.values()]
      .map(sorted)
      .some((it) => it.finish === 'stop' && it.reasoning && !it.text && it.calls.length === 0);
  }

  /** `key` makes ids for tool calls that came without one. */
  reply(key: string, tools?: ToolDescription[]): ModelReply {
    const begun = [...this.choices].sort(([a], [b]) => a - b).map(([, choice]) => choice);
    // LiteLLM's stream says how one choice ended, and nobody can tell whether the others are whole.
    const choices = begun.some(({ finish }) => finish) ? begun.filter((it) => it.finish) : begun;
    if (choices.length === 0) throw new ReplyFailure('garbled', 'no choices');
    const gaveUp = choices.find(({ finish = '' }) => GAVE_UP.includes(finish));
    if (gaveUp) throw new ReplyFailure('broken', `finish_reason: ${gaveUp.finish}`);
    const { framing } = this;
    const read = (choice: Choice): Sample => {
      if (!framing) return sampleOf(sorted(choice), key, tools);
      const finished = !CUT.includes(choice.finish ?? '');
      const parted = {
        ...choice,
        ...splitContinuation(choice, framing, finished ? 'whole' : 'cut'),
      };
      return { ...sampleOf(parted, key), ...this.factsOf(parted, framing), finished };
    };
    const sent = framing?.sent;
    return { samples: choices.map(read), ...usageIn(this.usage), ...(sent && { sent }) };
  }

  private factsOf({ reasoning, carry, redacted = [] }: Choice, framing: Framing): Partial<Sample> {
    const { continuation, prompted, withholds } = framing;
    const details = [...(carry.reasoning_details ?? []), ...redacted];
    // Usage is that of all choices together, and says nothing of one among several.
    const usage = this.size === 1 ? this.usage : undefined;
    return {
      continuation,
      prompted,
      ...withheld({ thinking: reasoning, details, usage, withholds }),
    };
  }
}

function extend(choice: Choice, message: WireMessage, isPart: boolean): boolean {
  const { carry, calls } = choice;
  const { text: said, thinking } = contentParts(message.content);
  const text = said + contentParts(message.refusal).text;
  const returnable = contentParts(message.reasoning_content).text;
  const details = Array.isArray(message.reasoning_details) ? message.reasoning_details : [];
  // A server may give the same thinking in several of these.
  const reasoning =
    returnable || contentParts(message.reasoning).text || thinking || readableDetails(details);
  const blocks = [message.content, message.thinking_blocks].flat() as ({ type?: Json } | null)[];
  if (blocks.some((it) => it?.type === 'redacted_thinking'))
    choice.redacted = [{ type: 'redacted' }];
  choice.text += text;
  if (choice.opening.length < OPENING) choice.opening += text;
  choice.reasoning += reasoning;
  if (returnable) carry.reasoning_content = (carry.reasoning_content ?? '') + returnable;
  for (const detail of details) {
    const kept = (carry.reasoning_details ??= []);
    if (isPart) addFragment(kept, detail);
    else kept.push(detail);
  }
  for (const { index, id, function: part = {}, extra_content } of message.tool_calls ?? []) {
    // Not every server numbers its calls, so a name that is not a repeat also starts a new one.
    let call = calls.findLast((it) => it.index === index);
    if (!call || (part.name && call.name && (!id || id !== call.id || index === undefined))) {
      calls.push((call = { index, id: '', name: '', arguments: '', extra: null }));
    }
    const args = part.arguments ?? '';
    call.id ||= id ?? '';
    call.name ||= part.name ?? '';
    call.arguments += typeof args === 'string' ? args : JSON.stringify(args);
    call.extra ??= extra_content ?? null;
  }
  return Boolean(text || reasoning || details.length || message.tool_calls?.length);
}

/** The choice, with the thinking and the calls that the server left in its text moved out. */
function sorted(choice: Choice): Choice {
  const { text, thinking, calls } = splitChannels(choice.text);
  const written = calls.map((call) => ({ ...call, id: '', extra: null }));
  const reasoning = choice.reasoning || thinking;
  return { ...choice, text, reasoning, calls: choice.calls.length > 0 ? choice.calls : written };
}

function sampleOf(choice: Choice, key: string, tools?: ToolDescription[]): Sample {
  const { text, reasoning, calls } = choice;
  const extras = calls.map(({ extra }) => extra);
  const carry = extras.some(Boolean) ? { ...choice.carry, extra_content: extras } : choice.carry;
  const toolCalls = calls.map(({ id, name, arguments: args }, i) => ({
    id: id || `call_${key}_${i}`,
    name: ownName(name, tools),
    arguments: args,
  }));
  const sample = {
    text,
    reasoning: reasoning || undefined,
    toolCalls: calls.length > 0 ? toolCalls : undefined,
    carry: Object.keys(carry).length > 0 ? carry : undefined,
    tokens: choice.tokens?.length ? choice.tokens : undefined,
  };
  return { ...sample, flag: flagOf(sample, choice.finish) };
}
