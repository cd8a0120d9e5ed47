import type { ChatMessage, ToolCallPart, ToolResult } from './message';

/** Calls that may still be answered. A log that lost its results must not take quadratic time. */
const MOST_WAITING = 500;

/**
 * Copies of the messages, with each result moved into its call. Ids are reused or missing in real
 * logs, so a result goes to the latest reply that waits for one like it, and there to the first call.
 */
export function pairResults(messages: ChatMessage[]): ChatMessage[] {
  const waiting: ToolCallPart[][] = [];
  const copies = new Map<ChatMessage, ChatMessage>();
  for (const message of messages) {
    const calls: ToolCallPart[] = [];
    waiting.unshift(calls);
    const parts = message.parts.flatMap((given) => {
      const part = { ...given };
      if (part.type === 'call' && !part.result) calls.push(part);
      return part.type === 'result' && answers(waiting, part) ? [] : part;
    });
    if (calls.length === 0) waiting.shift();
    waiting.splice(MOST_WAITING);
    copies.set(message, { ...message, parts, after: message.after && copies.get(message.after) });
  }
  return [...copies.values()];
}

function answers(waiting: ToolCallPart[][], result: ToolResult): boolean {
  const { id, name } = result;
  const hasId = (call: ToolCallPart): boolean => id !== undefined && call.id === id;
  const mayBe = (call: ToolCallPart): boolean => id === undefined || call.id === undefined;
  const isNamed = (call: ToolCallPart): boolean => name === undefined || call.name === name;
  const take = (calls: ToolCallPart[], fits: (call: ToolCallPart) => boolean): boolean => {
    const named = calls.findIndex((call) => fits(call) && isNamed(call));
    const at = named < 0 && fits === hasId ? calls.findIndex(fits) : named;
    if (at >= 0) calls.splice(at, 1)[0].result = result;
    return at >= 0;
  };
  const latest = waiting.find((calls) => calls.length > 0) ?? [];
  return waiting.some((calls) => take(calls, hasId)) || take(latest, mayBe);
}
