import { isRecord } from '@/lib/formats/text/parse-json';
import { splitReply } from '@/lib/thinking/forms';
import { jsonIn } from './fields';
import type { MessagePart } from './message';
import { readCall, said } from './read-part';

/** An open model's reply, with its thinking and its calls in tags, as training sets keep it. */
export function partsOfReply(content: string): MessagePart[] {
  const { form, lead, thinking, response, calls } = splitReply(content);
  if (form === 'none') return withCalls(content);
  return [
    ...said('text', lead),
    ...said('thinking', thinking.trim()),
    ...withCalls(response),
    ...calls.map((call) => readCall({ ...call })),
  ];
}

function withCalls(text: string): MessagePart[] {
  return tagged(text, 'tool_call', (inner) => {
    const call = jsonIn(inner);
    return isRecord(call) && call.name ? readCall(call) : undefined;
  });
}

/** The same sets give a tool's results in tags, as the user's or the tool's message. */
export function withResults(text: string): MessagePart[] {
  if (!text.trimStart().startsWith('<tool_response>')) return said('text', text);
  return tagged(text, 'tool_response', (inner) => ({ type: 'result', text: inner.trim() }));
}

/** What `read` cannot read stays text. */
function tagged(
  text: string,
  tag: string,
  read: (inner: string) => MessagePart | undefined,
): MessagePart[] {
  const [first, ...pieces] = text.split(`<${tag}>`);
  if (pieces.length === 0) return said('text', text);
  const parts: MessagePart[] = [];
  let plain = first;
  for (const piece of pieces) {
    const [inner, ...rest] = piece.split(`</${tag}>`);
    const part = read(inner);
    if (part) parts.push(...said('text', plain.trim()), part);
    plain = part ? rest.join('') : `${plain}<${tag}>${piece}`;
  }
  return [...parts, ...said('text', plain.trim())];
}
