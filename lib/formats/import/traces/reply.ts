import type { Birth, ThinkingRecord } from '@/lib/core';
import { splitReply } from '@/lib/thinking/forms';
import type { SentenceRate } from './figures';

/** One reply of a model, as a file has it. */
export interface Reply extends ThinkingRecord {
  thinking: string;
  response: string;
  /** What stood before the thinking, such as a repeated prompt. */
  lead?: string;
  usage?: Birth['usage'];
  /** It asks for a tool, and so is a turn of an agent. */
  callsTool?: boolean;
  figures?: SentenceRate[];
}

/** A text that may have its thinking inside. With `opened`, a text with no mark is thinking. */
export function replyInText(text: string, opened = false): Reply {
  const { form, thinking, response, lead, calls } = splitReply(text, { opened });
  const called = calls.map(({ name, arguments: args }) => `${name}(${args})`);
  return {
    thinking,
    response: [response, ...called].filter(Boolean).join('\n\n'),
    lead: lead || undefined,
    cutOff: form === 'open' || undefined,
  };
}

/** Thinking that has a field of its own may still be in its tags, and the response may repeat it. */
export function withThinking(reply: Reply, written: string): Reply {
  if (written.trim() === '') return reply;
  const inner = replyInText(written);
  const isTagged = inner.thinking !== '' || inner.response !== written;
  if (!isTagged) return { ...reply, thinking: written };
  const response = reply.response || inner.response;
  const cutOff = reply.cutOff ?? (response === '' ? inner.cutOff : undefined);
  return { ...reply, thinking: inner.thinking, response, cutOff, lead: inner.lead ?? reply.lead };
}

export function thinks({ thinking, shown }: Reply): boolean {
  return thinking.trim() !== '' || (shown !== undefined && shown !== 'none');
}

/** Whether a server's reason for stopping is a limit. */
export function isLimit(reason: unknown): boolean {
  return /^(?:length|max_(?:output_)?tokens|incomplete|model_context_window_exceeded)$/i.test(
    String(reason),
  );
}
