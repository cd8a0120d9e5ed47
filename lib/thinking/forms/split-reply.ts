import { FENCES, partsInFences, type Fence } from './fences';
import { isHarmony, partsInHarmony } from './harmony';

export interface ReplyPart {
  is: 'lead' | 'thinking' | 'response' | 'call';
  text: string;
  tool?: string;
}

/** A reply with its thinking set apart. */
export interface SplitReply {
  /** `open` thinking never ended, so the reply was cut off or is still coming. */
  form: 'none' | 'closed' | 'open';
  /** Exactly as written between its marks. A blank line parts blocks that would run together. */
  thinking: string;
  response: string;
  /** What stands before the thinking opens, such as the prompt that a transcript repeats. */
  lead: string;
  calls: { name: string; arguments: string }[];
}

export interface SplitOptions {
  /** The prompt opened the thinking, so text with no mark in it is thinking. */
  opened?: boolean;
  /** More is to come, so the start of a mark at the very end is held back. */
  streaming?: boolean;
  fences?: readonly Fence[];
}

/** Tokens that end a turn or wrap its response, which raw output keeps. */
const WRAPPING =
  /<\|(?:(?:begin|end)_of_solution|(?:START|END)_RESPONSE)\|>|(?:<\|(?:im_end|endoftext|eot_id)\|>|<｜end▁of▁sentence｜>)\s*$/g;

export function splitReply(content: string, options: SplitOptions = {}): SplitReply {
  const { opened = false, streaming = false, fences = FENCES } = options;
  const text = streaming ? withoutHalfMark(content, fences) : content;
  const found = isHarmony(text) ? partsInHarmony(text) : partsInFences(text, fences);
  if (!found && !opened) return { form: 'none', thinking: '', response: text, lead: '', calls: [] };
  const parts = found ?? [{ is: 'thinking', text }];
  const texts = (kind: ReplyPart['is']): string[] =>
    parts.filter(({ is, text }) => is === kind && text.trim() !== '').map(({ text }) => text);
  const trimmed = (kind: ReplyPart['is']): string =>
    joinBlocks(texts(kind)).replace(WRAPPING, '').trim();
  return {
    form: (parts.at(-1)?.is ?? 'thinking') === 'thinking' ? 'open' : 'closed',
    thinking: joinBlocks(texts('thinking')),
    response: trimmed('response'),
    lead: trimmed('lead'),
    calls: parts.flatMap(({ tool, text }) => (tool ? { name: tool, arguments: text.trim() } : [])),
  };
}

export function joinBlocks(blocks: string[]): string {
  return blocks
    .map((block, i) => {
      const runsOn = i > 0 && !/[\r\n]/.test(blocks[i - 1].slice(-1) + block.slice(0, 1));
      return runsOn ? `\n\n${block}` : block;
    })
    .join('');
}

function withoutHalfMark(text: string, fences: readonly Fence[]): string {
  const marks = [...fences.flat(), '<|channel|>', '<|start|>', '<|end|>', '<|return|>'];
  const tags = marks.filter((mark) => /^[<[◁]/.test(mark));
  for (let at = Math.max(0, text.length - 24); at < text.length; at++) {
    const tail = text.slice(at);
    if (tags.some((tag) => tag !== tail && tag.startsWith(tail))) return text.slice(0, at);
  }
  return text;
}
