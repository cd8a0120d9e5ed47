import { InputError, say, type SpeakerRole } from '@/lib/core';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { partsOfReply, withResults } from './calls-in-text';
import {
  fieldsOf,
  firstFigure,
  firstText,
  fromSeconds,
  jsonIn,
  recordsIn,
  type Fields,
} from './fields';
import { isCall, type ChatMessage, type MessagePart } from './message';
import { errorText, invocation, readCall, readParts, readResult, said } from './read-part';
import { readUsage } from './usage';

const ROLE_NAMES: Record<SpeakerRole, RegExp> = {
  system: /^(system|developer)$/,
  user: /^(user|human|customer)$/,
  assistant: /^(assistant|ai|model|gpt|chatgpt|bot|agent|function_call|tool_call)$/,
  tool: /^(tool|function|observation|ipython|environment|(tool|function)_?(result|response)s?)$/,
};
const CONTENT = ['content', 'parts', 'value', 'text', 'message', 'tool_calls', 'function_call'];
/** The items of OpenAI's Responses API that have no role. */
const ITEM = /^reasoning$|_call(_output)?$/;

function roleNamed(name: string): SpeakerRole | undefined {
  const plain = name.toLowerCase().replace(/message(chunk)?$/, '');
  return (Object.keys(ROLE_NAMES) as SpeakerRole[]).find((role) => ROLE_NAMES[role].test(plain));
}

/** A message's own fields, out of what LangChain, a whole API reply or a log's line puts round them. */
function unwrapped(value: unknown): Fields {
  const it = fieldsOf(value);
  if (it.lc && Array.isArray(it.id)) return { type: it.id.at(-1), ...fieldsOf(it.kwargs) };
  if (isRecord(it.data) && 'content' in it.data) return { type: it.type, ...it.data };
  const { message } = recordsIn(it.choices)[0] ?? it;
  return isRecord(message) && message.role ? { usage: it.usage, model: it.model, ...message } : it;
}

function isItem(it: Fields): boolean {
  return it.role === undefined && typeof it.type === 'string' && ITEM.test(it.type);
}

function speakerOf(it: Fields): string | undefined {
  const named = firstText(it.role, it.from);
  const other = [it.type, it.speaker, it.sender, it.author, it.source].map((name) =>
    firstText(name),
  );
  return named ?? other.find((name) => name && roleNamed(name));
}

/** Whether it is a message by a role that chat formats have. */
export function isMessage(value: unknown): boolean {
  const it = unwrapped(value);
  if (isItem(it)) return 'call_id' in it || 'summary' in it || 'status' in it;
  return roleNamed(speakerOf(it) ?? '') !== undefined && CONTENT.some((name) => name in it);
}

/** Reads a message of OpenAI, Anthropic, Gemini, LangChain, the AI SDK, Inspect or ShareGPT. */
export function readMessage(value: unknown): ChatMessage {
  const it = unwrapped(value);
  if (isItem(it)) {
    const parts = readParts(it);
    return { role: parts[0]?.type === 'result' ? 'tool' : 'assistant', parts };
  }
  const speaker = speakerOf(it);
  if (speaker === undefined) {
    throw new InputError(say('it is not a message with a role.', '这不是带有角色的消息。'));
  }
  const known = roleNamed(speaker);
  // Any other role is the name of one agent among several.
  const role = known ?? 'assistant';
  const hasParts = recordsIn(it.parts).length > 0;
  const content = hasParts
    ? it.parts
    : (it.content ?? it.parts ?? it.value ?? it.text ?? it.message);
  const duration =
    firstFigure(it.duration_ms, it.durationMs) ?? fromSeconds(it.generation_time_seconds);
  if (role === 'tool') return { role, parts: resultsIn(it, content, duration) };
  const name = firstText(it.name, it.agent, known ? undefined : speaker);
  if (role !== 'assistant') {
    return {
      role,
      name,
      parts: typeof content === 'string' ? withResults(content) : readParts(content),
    };
  }
  const written = /_call$/.test(speaker) ? recordsIn([jsonIn(asText(content))].flat()) : [];
  const parts = written.length > 0 ? written.map(readCall) : replyParts(it, content, hasParts);
  return { role, name, parts, duration, usage: usageIn(it), error: errorText(it.error) };
}

function resultsIn(it: Fields, content: unknown, duration?: number): MessagePart[] {
  const parts = typeof content === 'string' ? withResults(content) : readParts(content);
  if (parts.some(({ type }) => type === 'result')) return parts;
  return [{ ...readResult({ ...it, content, id: undefined }), duration }];
}

function replyParts(it: Fields, content: unknown, hasParts: boolean): MessagePart[] {
  const extra = { ...fieldsOf(it.additional_kwargs), ...it };
  const parts = readParts(content).flatMap((part) =>
    part.type === 'text' ? partsOfReply(part.text) : part,
  );
  const thinking = firstText(extra.reasoning_content, extra.reasoning, extra.thinking);
  const apart = thinking
    ? said('thinking', thinking)
    : readParts(recordsIn(it.thinking_blocks ?? it.reasoning_details));
  const listed =
    typeof it.tool_calls === 'string' ? jsonIn(it.tool_calls) : (it.tool_calls ?? it.toolCalls);
  const own = [...recordsIn(listed), ...recordsIn(it.invalid_tool_calls)];
  const legacy = [
    ...recordsIn(fieldsOf(it.additional_kwargs).tool_calls),
    ...recordsIn([extra.function_call]),
  ];
  // LangChain lists a call again that its content already holds.
  const inContent = new Set(parts.filter(isCall).map(({ id }) => id));
  const calls = (own.length > 0 ? own : legacy)
    .map(readCall)
    .filter(({ id }) => !inContent.has(id) && !inContent.has(undefined));
  return [
    ...(parts.some(({ type }) => type === 'thinking') ? [] : apart),
    ...parts,
    ...said('text', firstText(it.refusal)),
    ...calls,
    ...(hasParts ? [] : recordsIn(it.toolInvocations).flatMap(invocation)),
  ];
}

function usageIn(it: Fields): ChatMessage['usage'] {
  const about = fieldsOf(it.response_metadata ?? it.metadata);
  const given = it.usage ?? it.usage_metadata ?? about.token_usage ?? about.usage;
  const model = firstText(it.model, about.model_name, about.model);
  if (!given && !model) return undefined;
  const usage = readUsage(given);
  return { ...usage, model, cost: usage.cost ?? firstFigure(it.cost) };
}

/** The AI SDK keeps all the calls of a turn in one message, and marks where each begins. */
function stepsIn(it: Fields): Fields[] | undefined {
  const steps: Fields[][] = [[]];
  for (const part of recordsIn(it.parts)) {
    if (part.type === 'step-start') steps.push([]);
    else steps[steps.length - 1].push(part);
  }
  const filled = steps.filter((parts) => parts.length > 0);
  return filled.length > 1 ? filled.map((parts) => ({ role: it.role, parts })) : undefined;
}

/**
 * Reads a conversation. The Responses API's items of one reply become one message. With `skip`, what
 * is no message is left out and reported, and otherwise it is refused.
 */
export function readMessages(list: unknown[], skip?: (fault: InputError) => void): ChatMessage[] {
  const messages: ChatMessage[] = [];
  let wasItem = false;
  for (const [index, value] of list.entries()) {
    const it = unwrapped(value);
    if (!isItem(it) && speakerOf(it) === undefined) {
      const fault = new InputError(
        say(`message ${index + 1} has no role.`, `第 ${index + 1} 条消息没有角色。`),
      );
      if (!skip) throw fault;
      skip(fault);
      continue;
    }
    const [message, last] = [readMessage(value), messages.at(-1)];
    const goesOn = (wasItem || isItem(it)) && message.role === 'assistant';
    if (goesOn && last?.role === 'assistant') last.parts.push(...message.parts);
    else messages.push(...(stepsIn(it)?.map(readMessage) ?? [message]));
    wasItem = isItem(it);
  }
  return messages;
}
