import { isRecord } from '@/lib/formats/text/parse-json';
import { contentParts } from '@/lib/thinking/forms';

/** What the fields and content blocks of one message hold. */
export interface Blocks {
  thinking: string[];
  text: string[];
  summarised: boolean;
  withheld: boolean;
  callsTool: boolean;
}

type Fields = Record<string, unknown>;

export function blocksOf(message: Fields): Blocks {
  const none = (): Blocks => ({
    thinking: [],
    text: [],
    summarised: false,
    withheld: false,
    callsTool: false,
  });
  const [found, details] = [none(), none()];
  add(found, message.content ?? message.parts ?? message.response ?? message.value);
  add(details, message.reasoning_details ?? message.thinking_blocks);
  // A server may give the same thinking in several places.
  const [apart] = [message.reasoning_content, message.reasoning, message.thinking].filter(
    (it): it is string => typeof it === 'string' && it !== '',
  );
  const calls = message.tool_calls ?? message.function_call;
  return {
    thinking: apart ? [apart] : found.thinking.length > 0 ? found.thinking : details.thinking,
    text: found.text,
    summarised: found.summarised || details.summarised,
    withheld: found.withheld || details.withheld,
    callsTool: found.callsTool || [calls ?? []].flat().length > 0,
  };
}

function add(found: Blocks, content: unknown): void {
  if (Array.isArray(content)) return content.forEach((block) => add(found, block));
  if (typeof content === 'string') return void found.text.push(content);
  if (!isRecord(content)) return;
  const type = String(content.type ?? '');
  if (/tool[_-](?:use|call)|_call$/.test(type) || content.functionCall || content.toolUse) {
    found.callsTool = true;
  } else if (/thinking|reasoning/.test(type) || content.thought || content.reasoningContent) {
    addThinking(found, content);
  } else add(found, content.text ?? content.refusal ?? content.content ?? content.parts);
}

function addThinking(found: Blocks, block: Fields): void {
  const bedrock = isRecord(block.reasoningContent) ? block.reasoningContent : {};
  const textsIn = (value: unknown): string[] =>
    [value ?? []]
      .flat()
      .flatMap((part) => contentParts([part]).text + contentParts([part]).thinking || []);
  const written = textsIn(
    block.thinking ?? block.text ?? block.reasoning ?? block.content ?? bedrock.reasoningText,
  );
  const summary = written.length === 0 ? textsIn(block.summary) : [];
  found.thinking.push(...written, ...summary);
  found.summarised ||= summary.length > 0;
  found.withheld ||= written.length + summary.length === 0;
}

/** Whether a value is a list of content blocks, of which one is thinking. */
export function isThinkingBlocks(value: unknown): boolean {
  const isThinking = (it: unknown): boolean =>
    isRecord(it) &&
    (/^(?:redacted_)?thinking$|^reasoning$/.test(String(it.type)) || it.thought === true);
  const isBlock = (it: unknown): boolean =>
    isThinking(it) ||
    (isRecord(it) && /^(?:text|message)$/.test(String(it.type ?? 'text')) && !('parent' in it));
  return Array.isArray(value) && value.some(isThinking) && value.every(isBlock);
}
