import type { OutsideThought, SpeakerRole } from '@/lib/core';
import { fitText } from './fit';

interface ToolCall {
  id?: string;
  name: string;
  args: unknown;
}

/** What is read of a LangChain message. */
interface Message {
  getType(): string;
  id?: string;
  name?: string;
  content: string | Record<string, string | undefined>[];
  status?: string;
  tool_call_id?: string;
  tool_calls?: ToolCall[];
  usage_metadata?: { input_tokens?: number; output_tokens?: number };
  response_metadata?: { model_name?: string; model?: string };
  additional_kwargs?: { reasoning_content?: string };
}

interface Library {
  MemorySaver: new () => unknown;
  coerceMessageLikeToMessage(message: unknown): unknown;
}

const ROLES: Record<string, SpeakerRole> = { human: 'user', tool: 'tool', system: 'system' };
const CALL_BLOCKS = ['tool_use', 'tool_call', 'function_call'];

/** What a step of a graph shows: the messages that it added, and the fields that it changed. */
export function thoughtsOfStep(nodes: string[], old: unknown, now: unknown): OutsideThought[] {
  const [before, after] = [messagesIn(old), messagesIn(now)];
  const names = [...new Set(nodes)];
  const name = names.length === 1 && names[0] !== '__start__' ? names[0] : undefined;
  const parallel = [...after.values()].flatMap(({ tool_calls: calls = [] }) =>
    calls.length > 1 ? calls : [],
  );
  const said = [...after].flatMap(([key, it]) =>
    before.has(key) ? [] : saidIn(it, parallel, name),
  );
  if (names[0] === '__start__') return said.map(({ usage, ...unpaid }) => unpaid);
  const changes = changesIn(old, now).join(', ');
  if (!changes && said.length > 0) return said;
  const text = [names.join(', '), changes].filter(Boolean).join(': ');
  const changed: OutsideThought = { text, speaker: { role: 'assistant', name } };
  // Nothing may come between a call and its result.
  return said[0]?.kind === 'observation' ? [...said, changed] : [changed, ...said];
}

/** A provider refuses a conversation in which a call has no result, so those get one. */
export async function asUserTurn(content: string, values: unknown): Promise<unknown> {
  const messages = [...messagesIn(values).values()];
  const answered = new Set(messages.map((message) => message.tool_call_id));
  const skipped = messages
    .flatMap((message) => message.tool_calls ?? [])
    .filter(({ id }) => !answered.has(id))
    .map(({ id }) => ({
      role: 'tool',
      tool_call_id: id,
      content: 'The user cancelled this call.',
    }));
  const turn = [...skipped, { role: 'user', content }];
  if (messages.length === 0) return { messages: turn };
  const { coerceMessageLikeToMessage } = await load('@langchain/core/messages');
  return { messages: turn.map((it) => coerceMessageLikeToMessage(it)) };
}

/** By a name in a variable, so that no bundler or compiler looks for the library. */
export function load(library: string): Promise<Library> {
  return import(library);
}

function fieldsOf(values: unknown): Record<string, unknown> {
  const isRecord = typeof values === 'object' && values !== null && !Array.isArray(values);
  return isRecord ? (values as Record<string, unknown>) : { value: values };
}

function messagesOf(value: unknown): Message[] {
  return [value].flat().filter((it): it is Message => typeof Object(it).getType === 'function');
}

/** Each under a key that it keeps from step to step. */
function messagesIn(values: unknown): Map<string, Message> {
  return new Map(
    Object.entries(fieldsOf(values)).flatMap(([field, value]) =>
      messagesOf(value).map(
        (it, i) => [it.id ?? `${field} ${i} ${fitText(it.content)}`, it] as const,
      ),
    ),
  );
}

function changesIn(old: unknown, now: unknown): string[] {
  return Object.entries(fieldsOf(now)).flatMap(([field, value]) => {
    const was = fieldsOf(old)[field];
    const same = (other: unknown): boolean => fitText(other) === fitText(was);
    if (messagesOf(value).length > 0 || same(value)) return [];
    const grew = Array.isArray(was) && Array.isArray(value) && same(value.slice(0, was.length));
    return grew
      ? `${field} += ${fitText(value.slice(was.length))}`
      : `${field} = ${fitText(value)}`;
  });
}

function saidIn(message: Message, parallel: ToolCall[], node?: string): OutsideThought[] {
  const role = ROLES[message.getType()] ?? 'assistant';
  const { text, thinking } = wordsOf(message);
  const name = message.name ?? (role === 'assistant' ? node : undefined);
  const speaker = { role, name };
  if (role === 'tool') {
    const error = message.status === 'error' ? text || 'error' : undefined;
    const call = parallel.filter(({ id }) => id === message.tool_call_id).slice(-1);
    const tool = name === undefined ? undefined : { name };
    return [...call.map(actionOf), { kind: 'observation', text, speaker, tool, error }];
  }
  const calls = (message.tool_calls ?? []).map(actionOf);
  // Several calls each become an action when their result comes, so that the result can follow.
  const listed = calls.length > 1 ? calls.map((call) => call.text) : [];
  const words = [text, ...listed].join('\n').trim();
  const thoughts: OutsideThought[] = [];
  if (thinking) thoughts.push({ kind: 'thought', text: thinking });
  if (words || calls.length === 0) thoughts.push({ kind: 'message', text: words });
  if (calls.length === 1) thoughts.push(calls[0]);
  const { usage_metadata: used, response_metadata: about } = message;
  const model = about?.model_name ?? about?.model;
  if (used || model) {
    thoughts[0].usage = {
      model,
      inputTokens: used?.input_tokens,
      outputTokens: used?.output_tokens,
    };
  }
  return thoughts.map((thought) => ({ ...thought, speaker }));
}

function actionOf({ name, args }: ToolCall): OutsideThought {
  const tool = { name, arguments: fitText(args) };
  const speaker = { role: 'assistant' as const };
  return { kind: 'action', text: `${name}(${tool.arguments})`, tool, speaker };
}

function wordsOf({
  content,
  additional_kwargs: extra,
}: Message): Record<'text' | 'thinking', string> {
  const blocks = Array.isArray(content) ? content : [{ text: String(content) }];
  const thinking = [extra?.reasoning_content];
  const texts: string[] = [];
  for (const { type = '', ...block } of blocks) {
    if (type === 'thinking' || type === 'reasoning') thinking.push(block[type]);
    else if (!CALL_BLOCKS.includes(type)) texts.push(block.text ?? `[${type}]`);
  }
  return { text: texts.join('\n\n'), thinking: thinking.filter(Boolean).join('\n\n') };
}
