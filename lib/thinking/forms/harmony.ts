import type { ReplyPart } from './split-reply';

const HARMONY =
  /^<\|(?:channel\|>(?!thought)|start\|>)|<\|channel\|>(?:final|commentary to=).{0,240}<\|message\|>/;
/** Harmony from a server that drops special tokens: "analysisWe add.assistantfinal42". */
const STRIPPED = /^analysis(?=[A-Z]|\S[^]*assistant(?:final|commentary))/;
const STRIPPED_HEADER = /(?:^|assistant)(analysis|final|commentary(?: to=[\w.-]+(?: ?json)?)?)/g;

export function isHarmony(content: string): boolean {
  const start = content.trimStart();
  return HARMONY.test(start) || STRIPPED.test(start);
}

/** Each message has a header that names its channel, and maybe a tool. Only `final` is the reply. */
export function partsInHarmony(content: string): ReplyPart[] {
  const start = content.trimStart();
  const marked = HARMONY.test(start)
    ? start
    : start.replace(STRIPPED_HEADER, '<|end|><|channel|>$1<|message|>');
  const messages = marked.split(/<\|(?:end|return|call)\|>|(?=<\|start\|>)/);
  return messages.flatMap(withOneHeader).flatMap((message, place): ReplyPart[] => {
    const [head, text] = message.split('<|message|>');
    // Text with no header is thinking that the prompt opened, or else a reply that lost its own.
    if (text === undefined) {
      const isEmpty = head.includes('<|') || head.trim() === '';
      return isEmpty ? [] : [{ is: place === 0 ? 'thinking' : 'response', text: head }];
    }
    if (/^<\|start\|>(?:system|developer)/.test(head)) return [];
    if (head.startsWith('<|start|>user')) return [{ is: 'lead', text }];
    const tool = /\bto=(?:functions\.)?([\w.-]+)/.exec(head)?.[1];
    if (tool) return [{ is: 'call', text, tool }];
    return [{ is: /<\|channel\|>\s*final/.test(head) ? 'response' : 'thinking', text }];
  });
}

/** Some servers drop the token that ends a message, so a new channel also starts one. */
function withOneHeader(text: string): string[] {
  const [opening, ...channels] = text.split(/(?=<\|channel\|>)/);
  const isRole =
    /^(?:<\|start\|>|\s*assistant\b)/.test(opening) && !opening.includes('<|message|>');
  if (channels.length === 0 || !isRole) return [opening, ...channels];
  return [opening + channels[0], ...channels.slice(1)];
}
