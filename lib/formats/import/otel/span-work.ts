import { clip, type Span } from '@/lib/core';
import { asText } from '@/lib/formats/text/parse-json';
import { fieldsOf, firstText, recordsIn } from '../agents/fields';
import { messageText, type ChatMessage, type ToolResult } from '../agents/message';
import { isMessage, readMessage, readMessages } from '../agents/read-message';
import { readResult } from '../agents/read-part';
import { structured, type Dialect, type SpanFields } from './dialects/dialect';
import { genAi } from './dialects/gen-ai';
import { genAiEvents } from './dialects/gen-ai-events';
import { openInference, shown } from './dialects/open-inference';
import { openLlmetry } from './dialects/open-llmetry';
import { vercel } from './dialects/vercel';

/** One span may be written in several. For each field, the first that has it is believed. */
const DIALECTS: Dialect[] = [vercel, openInference, openLlmetry, genAi, genAiEvents];
const ERROR_LENGTH = 2000;

/** What a span did, in whichever dialect it was written. */
export interface SpanWork extends SpanFields {
  role: NonNullable<SpanFields['role']>;
  /** No dialect knows it: a request, a query, or the program's own span. */
  plain: boolean;
  span: Span;
  duration?: number;
  error?: string;
}

export function workOf(span: Span): SpanWork {
  const found = DIALECTS.flatMap((read) => read(span) ?? []);
  const fields: Record<string, unknown> = {};
  for (const each of found) {
    for (const name in each) fields[name] ??= each[name as keyof SpanFields];
  }
  const { start, end, attributes } = span;
  const work: SpanWork = Object.assign(fields as SpanFields, {
    role: (fields as SpanFields).role ?? (fields.replies ? 'model' : 'other'),
    plain: found.length === 0,
    span,
    duration: start > 0 && end >= start ? Math.round((end - start) * 100) / 100 : undefined,
    error: errorOf(span),
  });
  // Programs borrow these two names from OpenInference for spans of their own.
  work.input ??= shown(attributes['input.value']);
  work.output ??= shown(attributes['output.value']);
  return work;
}

function errorOf({ error, attributes, events }: Span): string | undefined {
  if (error === undefined && attributes['error.type'] === undefined) return undefined;
  const thrown = events.findLast(({ name }) => name === 'exception')?.attributes ?? {};
  const names = [thrown['exception.message'], thrown['exception.type'], attributes['error.type']];
  return clip(firstText(error, ...names) ?? 'error', ERROR_LENGTH);
}

/** A message with nothing in it is what is left when content is switched off. */
export function messagesOf(list: unknown[] = []): ChatMessage[] {
  const read = readMessages(list, () => undefined);
  return read.filter(({ parts }) => parts.length > 0);
}

export function repliesOf({ replies = [] }: SpanWork): ChatMessage[] {
  const all: ChatMessage[] = [];
  for (const reply of messagesOf(replies)) {
    // Some write one reply as several messages: its thinking, its text, and each of its calls.
    const last = all.at(-1);
    const goesOn = last && (messageText(last) === '') !== (messageText(reply) === '');
    if (goesOn) last.parts.push(...reply.parts);
    else all.push({ role: 'assistant', name: reply.name, parts: reply.parts });
  }
  return all;
}

export function resultOf({ output, error, duration }: SpanWork): ToolResult {
  const value = structured(output);
  const { type, kwargs, data } = fieldsOf(value);
  // LangChain's tools return a whole message, which has the call's id.
  const message = [kwargs, data, value].map(fieldsOf).find((it) => 'tool_call_id' in it);
  const result = message && type ? readResult(message) : { text: unquoted(output) };
  return { type: 'result', ...result, duration, ...(error && { failed: true }) };
}

function unquoted(value: unknown): string {
  if (typeof value !== 'string' || !value.startsWith('"')) return asText(value ?? '');
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** What a span that holds others was asked, or answered, if that is plain to see. */
export function spanText(work: SpanWork, role: 'user' | 'assistant'): string | undefined {
  const listed = role === 'user' ? work.prompt : work.replies;
  const value = structured(role === 'user' ? work.input : work.output);
  if (typeof value === 'string' && !/^\s*[[{]/.test(value)) return value.trim() && unquoted(value);
  const it = fieldsOf(value);
  const messages = listed
    ? messagesOf(listed)
    : recordsIn(it.messages).filter(isMessage).map(readMessage);
  const last = role === 'user' ? messages.findLast((one) => one.role === role) : messages.at(-1);
  if (last?.role === role) return messageText(last);
  const named =
    role === 'user' ? [it.input, it.question, it.query, it.task] : [it.output, it.answer];
  return firstText(...named);
}
