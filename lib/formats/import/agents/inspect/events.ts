import { isRecord } from '@/lib/formats/text/parse-json';
import {
  fieldsOf,
  firstText,
  fromSeconds,
  millisecondsBetween,
  recordsIn,
  type Fields,
} from '../fields';
import { isCall, type ChatMessage } from '../message';
import { readMessage, readMessages } from '../read-message';
import { errorText, readResult } from '../read-part';
import { readUsage } from '../usage';

const ATTACHMENT = 'attachment://';
const DEEPEST = 20;

/** A sample's calls of models and tools, by who made them. */
export interface SampleCalls {
  own: Fields[];
  graders: Fields[];
  /** By the event of the tool that they were made within. */
  within: Map<Fields, Fields[]>;
}

/** Long texts are kept once, and named elsewhere by their hash. */
export function withAttachments(value: unknown, attachments: Fields): unknown {
  if (typeof value === 'string') {
    const found = value.startsWith(ATTACHMENT) && attachments[value.slice(ATTACHMENT.length)];
    return typeof found === 'string' ? found : value;
  }
  if (Array.isArray(value)) return value.map((it) => withAttachments(it, attachments));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, it]) => [name, withAttachments(it, attachments)]),
  );
}

/** New logs nest events in spans. Old ones have steps, and lists inside a tool's event. */
export function callsOf(events: Fields[]): SampleCalls {
  const calls: SampleCalls = { own: [], graders: [], within: new Map() };
  const spans = new Map<unknown, Fields[]>();
  let opened: Fields[] | undefined;
  const visit = (list: Fields[], usual: Fields[]): void => {
    for (const event of list) {
      const into = spans.get(event.span_id ?? NaN) ?? usual;
      if (event.event === 'step' && event.type === 'scorer') usual = calls.graders;
      if (event.event === 'span_begin') {
        opened = event.type === 'tool' ? [] : undefined;
        const above = spans.get(event.parent_id ?? NaN) ?? usual;
        spans.set(
          event.id,
          opened ?? (/^scorers?$/.test(String(event.type)) ? calls.graders : above),
        );
      }
      if (event.event === 'model') into.push(event);
      if (event.event === 'subtask') visit(recordsIn(event.events), into);
      if (event.event !== 'tool') continue;
      const inner = opened ?? [];
      opened = undefined;
      (into === inner ? usual : into).push(event);
      calls.within.set(event, inner);
      visit(recordsIn(event.events), inner);
    }
  };
  visit(events, calls.own);
  return calls;
}

export function modelCalls(events: Fields[]): Fields[] {
  return events.filter(({ event }) => event === 'model');
}

function replyIn(event: Fields): Fields {
  return fieldsOf(recordsIn(fieldsOf(event.output).choices)[0]?.message);
}

function measured(event: Fields): Pick<ChatMessage, 'usage' | 'duration' | 'error'> {
  const output = fieldsOf(event.output);
  return {
    usage: { ...readUsage(output.usage), model: firstText(event.model) },
    duration: fromSeconds(event.working_time ?? output.time),
    error: errorText(event.error ?? output.error),
  };
}

function toolTime(event: Fields): number | undefined {
  return fromSeconds(event.working_time) ?? millisecondsBetween(event.timestamp, event.completed);
}

/** A sample's messages, with what its events add: tokens, times and sub-agents. */
export function conversationOf(listed: Fields[], calls: SampleCalls): ChatMessage[] {
  const isReply = ({ role, source }: Fields): boolean => role === 'assistant' && source !== 'input';
  const replies = listed.filter(isReply);
  // A solver may talk to the model and keep no messages.
  if (replies.length === 0)
    return [...readMessages(listed), ...fromEvents(calls.own, calls, new Set())];
  const all = [...calls.own, ...[...calls.within.values()].flat()];
  const byReply = new Map(modelCalls(all).map((event) => [replyIn(event).id ?? NaN, event]));
  const answered = modelCalls(calls.own).filter((event) => !event.error);
  const inOrder = new Map(
    answered.length === replies.length ? replies.map((it, i) => [it, answered[i]]) : [],
  );
  const tools = new Map<unknown, Fields[]>();
  for (const event of all)
    if (event.event === 'tool') tools.set(event.id, [...(tools.get(event.id) ?? []), event]);
  const shown = new Set(replies.flatMap(({ id }) => id ?? []));
  const times = new Map<unknown, number | undefined>();
  return listed.map((fields) => {
    const [message] = readMessages([fields]);
    const event = (fields.id ? byReply.get(fields.id) : undefined) ?? inOrder.get(fields);
    if (isReply(fields))
      Object.assign(message, event ? measured(event) : { usage: { ...message.usage } });
    for (const part of message.parts) {
      if (part.type === 'result') part.duration = times.get(part.id);
      const used = isCall(part) ? tools.get(part.id)?.shift() : undefined;
      if (!isCall(part) || !used) continue;
      times.set(part.id, toolTime(used));
      part.subAgent = fromEvents(calls.within.get(used) ?? [], calls, shown, part.name);
    }
    return message;
  });
}

/** Replies that are `shown` are left out: a handoff copies its agent's into the conversation. */
function fromEvents(
  events: Fields[],
  calls: SampleCalls,
  shown: Set<unknown>,
  name?: string,
  depth = 0,
): ChatMessage[] {
  const messages: ChatMessage[] = [];
  let reply: ChatMessage | undefined;
  for (const event of depth > DEEPEST ? [] : events) {
    if (event.event === 'model') {
      const written = replyIn(event);
      reply = shown.has(written.id)
        ? undefined
        : { ...readMessage({ ...written, role: 'assistant' }), ...measured(event), name };
      if (reply) messages.push(reply);
    }
    const call = reply?.parts.filter(isCall).find(({ id, result }) => id === event.id && !result);
    if (event.event !== 'tool' || !call) continue;
    call.result = { ...readResult(event), duration: toolTime(event) };
    call.subAgent = fromEvents(calls.within.get(event) ?? [], calls, shown, call.name, depth + 1);
  }
  return messages;
}
