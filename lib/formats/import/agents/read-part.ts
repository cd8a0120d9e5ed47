import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { fieldsOf, firstText, type Fields } from './fields';
import type { MessagePart, ToolCallPart, ToolResult } from './message';

const MEDIA = /image|audio|video|document|file|blob|^uri$|inlinedata|screenshot/;
const THINKING = /^(redacted)?(thinking|reasoning)/;
const CALL = /(call|tooluse)$/;
const RESULT = /(result|response|calloutput|toolerror)$/;
/** Gemini and Bedrock name a part's type by its only key. */
const KEYED = /^(function_?(call|response)|tool(use|result)|reasoningcontent|inline_?data|image)$/i;
/** Marks of the interface, which hold nothing that was said. */
const SILENT = ['stepstart', 'cachepoint', 'itemreference'];

/** The content of a message or of a tool's result: text, or a list of any library's parts. */
export function readParts(content: unknown): MessagePart[] {
  if (content === null || content === undefined) return [];
  if (Array.isArray(content)) return content.flatMap(readParts);
  return isRecord(content) ? readPart(content) : said('text', asText(content));
}

export function said(type: 'text' | 'thinking', text = ''): MessagePart[] {
  return text.trim() === '' ? [] : [{ type, text }];
}

function readPart(part: Fields): MessagePart[] {
  const key = part.type ? undefined : Object.keys(part).find((it) => KEYED.test(it) && part[it]);
  if (key) return readPart({ ...fieldsOf(part[key]), type: key });
  if (isRecord(part.toolInvocation)) return invocation(part.toolInvocation);
  const named = firstText(part.type) ?? '';
  const type = named.toLowerCase().replace(/[-_]/g, '');
  if ('state' in part && 'toolCallId' in part) {
    return invocation({ toolName: named.replace(/^tool-/, ''), ...part });
  }
  if (THINKING.test(type) || part.thought === true) return said('thinking', thinkingIn(part));
  if (RESULT.test(type)) return [readResult(part)];
  if (CALL.test(type)) {
    // A tool that the provider ran has its result in the same part.
    const call = readCall({ name: named.replace(/_call$/, ''), ...part });
    return [
      (part.output ?? part.result ?? part.error) ? { ...call, result: readResult(part) } : call,
    ];
  }
  if (SILENT.includes(type)) return [];
  const text = [part.text, fieldsOf(part.text).value, part.refusal].find(isString);
  if (text !== undefined) return said('text', text);
  const media = MEDIA.exec(type)?.[0];
  if (media) return said('text', mediaNote(media, part));
  return said('text', isString(part.content) ? part.content : asText(part));
}

function isString(value: unknown): value is string {
  return typeof value === 'string';
}

function thinkingIn(part: Fields): string {
  const open = part.redacted ? [] : [part.thinking, part.reasoning, part.text, part.content];
  const texts = [...open, fieldsOf(part.reasoningText).text, part.summary].map((it) =>
    [it ?? []].flat().length > 0 ? resultText(it) : '',
  );
  return texts.find(Boolean) ?? '[thinking, not shown by the provider]';
}

/** The data is left out: it can be megabytes, and an address is never fetched. */
function mediaNote(media: string, part: Fields): string {
  const source = fieldsOf(part.image_url ?? part.source ?? part.file);
  const names = [part.filename, source.filename, source.url, part.image_url, part.url, part.uri];
  const name = names.find((it) => isString(it) && it.length < 300 && !it.startsWith('data:'));
  const kind = ['blob', 'uri', 'inlinedata'].includes(media) ? 'file' : media;
  return name ? `[${kind}: ${asText(name)}]` : `[${kind}]`;
}

function idOf(it: Fields): string | undefined {
  return firstText(it.tool_call_id, it.tool_use_id, it.call_id, it.toolCallId, it.toolUseId, it.id);
}

export function readCall(call: Fields): ToolCallPart {
  const it = { ...call, ...fieldsOf(call.function ?? call.custom) };
  const given = it.arguments ?? it.args ?? it.input ?? it.parameters ?? it.action ?? it.code;
  return {
    type: 'call',
    id: idOf(call),
    name: firstText(it.toolName, call.function, it.name) ?? '?',
    arguments: given === undefined || given === null ? undefined : asText(given),
  };
}

export function readResult(it: Fields): ToolResult {
  const given = it.content ?? it.output ?? it.response ?? it.result ?? it.value;
  // The AI SDK wraps a result in its type.
  const { type, value } = fieldsOf(given);
  const isWrapped =
    isString(type) && /^(error-)?(text|json)$|^content$/.test(type) && value !== undefined;
  const error = errorText(it.error ?? it.errorText);
  const isError =
    error !== undefined || it.status === 'error' || (isWrapped && type.startsWith('error'));
  const flag = [it.is_error, it.isError].find((flag) => typeof flag === 'boolean');
  const text = resultText(isWrapped ? value : given);
  return {
    type: 'result',
    id: idOf(it),
    name: firstText(it.toolName, it.name, it.tool_name, it.function),
    text: error && it.error !== true && !text.includes(error) ? `${error}\n\n${text}`.trim() : text,
    failed: isError || flag,
  };
}

export function errorText(error: unknown): string | undefined {
  if (!error || (typeof error === 'object' && Object.keys(error).length === 0)) return undefined;
  return error === true ? 'error' : (firstText(fieldsOf(error).message) ?? asText(error));
}

/** A list is content parts only if it looks so: a tool may as well return a list of its own data. */
function resultText(value: unknown): string {
  const isPart = (it: unknown): it is Fields =>
    isRecord(it) &&
    ((isString(it.text) && (/text/.test(asText(it.type)) || Object.keys(it).length === 1)) ||
      (/^(input_)?(image|audio|document)|screenshot$/.test(asText(it.type)) &&
        ['source', 'data', 'image', 'image_url', 'audio'].some((name) => name in it)));
  const items = [value ?? []].flat();
  if (value === null || value === undefined) return '';
  if (items.length === 0 || !items.every(isPart)) return asText(value);
  const note = (it: Fields): string => mediaNote(MEDIA.exec(asText(it.type))![0], it);
  return items.map((it) => (isString(it.text) ? it.text : note(it))).join('\n\n');
}

/** The AI SDK's messages for a page keep a call and its result in one part. */
export function invocation(it: Fields): MessagePart[] {
  const isDone = ['output', 'result', 'errorText'].some((name) => it[name] !== undefined);
  return [{ ...readCall(it), result: isDone ? readResult(it) : undefined }];
}
