import { clip, say, type Draft } from '@/lib/core';
import { fieldsOf, jsonIn } from './fields';
import {
  isCall,
  type ChatMessage,
  type MessagePart,
  type ToolCallPart,
  type ToolResult,
} from './message';
import { errorText } from './read-part';

const ERROR_LENGTH = 500;
const SAYS_ERROR =
  /^\s*(<tool_use_error>|Traceback \(most recent|\[?(tool |api )?(error|exception|fatal)\]?\s*[:：!\]]|[\w.]{1,60}(Error|Exception)[:(]|(an )?error (occurred|executing|calling|invoking|running|while|when)\b|错误[:：])/i;

const NO_RESULT = say('The record has no result for this call.', '记录中没有这次调用的结果。');
const NO_CALL = say('The record has no call for this result.', '记录中没有与这个结果对应的调用。');
const NOT_JSON = say('The arguments are not valid JSON.', '参数不是有效的 JSON。');
const FROM_TEXT = say('Its text reads as an error.', '从文字看，这是一个错误。');

export interface AgentStep {
  draft: Draft;
  /** On an action. */
  call?: ToolCallPart;
}

/** The thoughts of a message whose results are paired. The first holds what the message used. */
export function stepsOf(message: ChatMessage): AgentStep[] {
  const { role, name, usage, duration, error, facts } = message;
  const speaker = { role, ...(name && { name }) };
  const parts = joined(message.parts);
  const together = parts.filter(isCall).length;
  let nth = 0;
  const steps = parts.flatMap((part): AgentStep[] => {
    if (part.type === 'result') return [{ draft: { ...observationOf(part), remark: NO_CALL } }];
    if (part.type !== 'call') {
      return [
        { draft: { kind: part.type === 'text' ? 'message' : 'thought', text: part.text, speaker } },
      ];
    }
    const draft: Draft = { ...actionOf(part), speaker };
    if (nth > 0) draft.tool!.parallel = true;
    if (together > 1) {
      draft.facts = [
        {
          label: say('Call in its reply', '在该回复中的调用序号'),
          value: `${++nth} / ${together}`,
        },
      ];
    }
    const result = part.result && observationOf({ ...part.result, name: part.name });
    return [{ draft, call: part }, ...(result ? [{ draft: result }] : [])];
  });
  if (steps.length === 0 && (usage || error))
    steps.push({ draft: { kind: 'message', text: '', speaker } });
  const first = steps[0]?.draft;
  if (usage) first.usage = usage;
  if (error) first.error = error;
  if (first && duration !== undefined) first.duration = duration;
  if (first && facts) first.facts = [...(first.facts ?? []), ...facts];
  return steps;
}

/** Text in several parts is one thing said. */
function joined(parts: MessagePart[]): MessagePart[] {
  const all: MessagePart[] = [];
  for (const part of parts) {
    const last = all.at(-1);
    const isWords = part.type === 'text' || part.type === 'thinking';
    if (isWords && last?.type === part.type) {
      all[all.length - 1] = { type: part.type, text: `${last.text}\n\n${part.text}` };
    } else all.push(part);
  }
  return all;
}

/** `isOpen` says that its result may still come. */
export function actionOf({ name, arguments: given, result }: ToolCallPart, isOpen = false): Draft {
  const isBroken = given !== undefined && /^\s*\{/.test(given) && jsonIn(given) === undefined;
  const remark = isBroken ? NOT_JSON : result || isOpen ? undefined : NO_RESULT;
  return {
    kind: 'action',
    text: `${name}(${given ?? ''})`,
    tool: { name, arguments: given },
    ...(remark && { remark }),
  };
}

export function observationOf({ name, text, failed, duration }: ToolResult): Draft {
  const said = failed === false ? undefined : errorIn(text);
  const error = failed ? (said ?? (text.trim() || 'error')) : said;
  return {
    kind: 'observation',
    text,
    speaker: { role: 'tool', ...(name && { name }) },
    ...(name && { tool: { name } }),
    ...(duration !== undefined && { duration }),
    ...(error && { error: clip(error, ERROR_LENGTH) }),
    ...(error && !failed && { remark: FROM_TEXT }),
  };
}

/** Most formats have no flag for a tool that failed, so its result has to say so at its start. */
function errorIn(text: string): string | undefined {
  if (SAYS_ERROR.test(text.slice(0, 200))) return text.replace(/<\/?tool_use_error>/g, '').trim();
  return /^\s*\{/.test(text) && text.includes('"error"')
    ? errorText(fieldsOf(jsonIn(text)).error)
    : undefined;
}
