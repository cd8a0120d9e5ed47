/** A reply's content, once the thinking that a server left in it is set apart. */
export interface Channels {
  text: string;
  thinking: string;
  calls: { name: string; arguments: string }[];
}

/** What the thinking stands between. `<think>` is left to the parsers, which meet it everywhere. */
const FENCES = [
  ['<|channel>thought', '<channel|>'],
  ['<|channel|>thought', '<channel|>'],
  ['[THINK]', '[/THINK]'],
  ['<seed:think>', '</seed:think>'],
  ['<mm:think>', '</mm:think>'],
  ['◁think▷', '◁/think▷'],
];
const HARMONY =
  /^<\|(?:channel\|>(?!thought)|start\|>)|<\|channel\|>(?:final|commentary to=).{0,240}<\|message\|>/;
/** Harmony from a server that drops special tokens: "analysisWe add.assistantfinal42". */
const STRIPPED = /^analysis(?=[A-Z]|\S[^]*assistant(?:final|commentary))/;
const STRIPPED_HEADER = /(?:^|assistant)(analysis|final|commentary(?: to=[\w.-]+(?: ?json)?)?)/g;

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
    const opensLater = FENCES.some(([it]) => start.includes(it));
    if (from === 0 && (opensLater || !start.includes(closing))) continue;
    // A model may go back to thinking, and each piece is then a thought and what follows it.
    const pieces = start
      .slice(from)
      .split(opening)
      .map((piece) => piece.split(closing));
    const text = pieces
      .flatMap(([, ...after]) => after)
      .join('')
      .trimStart();
    return { text, thinking: pieces.map(([thought]) => thought.trim()).join('\n'), calls: [] };
  }
  return { text: content, thinking: '', calls: [] };
}

/** Each message has a header that names its channel, and maybe a tool. Only `final` is the reply. */
function inHarmony(content: string): Channels {
  const [text, thinking, calls]: [string[], string[], Channels['calls']] = [[], [], []];
  const messages = content.split(/<\|(?:end|return|call)\|>|(?=<\|start\|>)/);
  for (const [place, message] of messages.flatMap(withOneHeader).entries()) {
    const [head, body] = message.split('<|message|>');
    const tool = /\bto=(?:functions\.)?([\w.-]+)/.exec(head)?.[1];
    // Text with no header is thinking that the prompt opened, or else a reply that lost its own.
    if (body === undefined)
      (place === 0 ? thinking : text).push(head.includes('<|') ? '' : head.trim());
    else if (tool) calls.push({ name: tool, arguments: body.trim() });
    else (/<\|channel\|>\s*final/.test(head) ? text : thinking).push(body.trim());
  }
  return {
    text: text.filter(Boolean).join('\n'),
    thinking: thinking.filter(Boolean).join('\n'),
    calls,
  };
}

/** Some servers drop the token that ends a message, so a new channel also starts one. */
function withOneHeader(text: string): string[] {
  const [opening, ...channels] = text.split(/(?=<\|channel\|>)/);
  const isRole =
    /^(?:<\|start\|>|\s*assistant\b)/.test(opening) && !opening.includes('<|message|>');
  if (channels.length === 0 || !isRole) return [opening, ...channels];
  return [opening + channels[0], ...channels.slice(1)];
}
