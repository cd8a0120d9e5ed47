/** A reply's content, once the thinking that a server left in it is set apart. */
export interface Channels {
  text: string;
  thinking: string;
  calls: { name: string; arguments: string }[];
}

/** What the thinking stands between. `<think>` is left to the parsers, which meet it everywhere. */
const FENCES = [
  ['<|channel>thought', '<channel|>'],
  ['[THINK]', '[/THINK]'],
  ['<seed:think>', '</seed:think>'],
  ['<mm:think>', '</mm:think>'],
  ['◁think▷', '◁/think▷'],
];
const HARMONY = /^\s*<\|(?:channel|start)\|>|<\|(?:start\|>assistant|end\|>)\s*<\|channel\|>/;
/** Harmony from a server that drops special tokens: "analysisWe add.assistantfinal42". */
const STRIPPED = /^analysis(?=[A-Z]|\S[^]*assistant(?:final|commentary))/;
const STRIPPED_HEADER =
  /(?:^|assistant)(analysis|final|commentary(?: to=[\w.-]+(?: ?json)?)?)(?=\S| ?\{)/g;

/** Whether content that opens with these characters has channels. */
export function opensChannel(opening: string): boolean {
  const start = opening.trimStart();
  return HARMONY.test(start) || STRIPPED.test(start) || FENCES.some(([it]) => start.startsWith(it));
}

export function splitChannels(content: string): Channels {
  const start = content.trimStart();
  if (HARMONY.test(start)) return inHarmony(start);
  if (STRIPPED.test(start)) {
    return inHarmony(start.replace(STRIPPED_HEADER, '<|end|><|channel|>$1<|message|>'));
  }
  for (const [opening, closing] of FENCES) {
    // The opening may have been part of the prompt, and a reply that is cut off has no closing.
    const from = start.startsWith(opening) ? opening.length : 0;
    const to = start.indexOf(closing);
    if (from === 0 && (to < 0 || start.includes(opening))) continue;
    const text = to < 0 ? '' : start.slice(to + closing.length).trimStart();
    return { text, thinking: start.slice(from, to < 0 ? undefined : to).trim(), calls: [] };
  }
  return { text: content, thinking: '', calls: [] };
}

/** Each message has a header that names its channel, and maybe a tool. Only `final` is the reply. */
function inHarmony(content: string): Channels {
  const [text, thinking, calls]: [string[], string[], Channels['calls']] = [[], [], []];
  const messages = content.split(/<\|(?:end|return|call)\|>|(?=<\|start\|>)/);
  for (const message of messages.flatMap(withOneHeader)) {
    const [head, body] = message.split('<|message|>');
    const tool = /\bto=(?:functions\.)?([\w.-]+)/.exec(head)?.[1];
    if (body === undefined) thinking.push(head.includes('<|') ? '' : head.trim());
    else if (tool) calls.push({ name: tool, arguments: body.trim() });
    else (/<\|channel\|>\s*final/.test(head) ? text : thinking).push(body.trim());
  }
  return { text: text.join('\n'), thinking: thinking.filter(Boolean).join('\n'), calls };
}

/** Some servers drop the token that ends a message, so a new channel also starts one. */
function withOneHeader(text: string): string[] {
  const [opening, ...channels] = text.split(/(?=<\|channel\|>)/);
  if (channels.length === 0 || opening.includes('<|message|>')) return [opening, ...channels];
  return [opening + channels[0], ...channels.slice(1)];
}
