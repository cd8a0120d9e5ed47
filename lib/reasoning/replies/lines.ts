import { normalise, withoutEmphasis, withoutMarkdown } from './clean';

/** From and to, in the raw reply. */
export type TextRange = [number, number];

export interface Excerpt {
  text: string;
  span: TextRange;
}

const THINKING_ENDS = /<\/(?:think|thinking|reasoning)>/gi;
const THINKING_STARTS = /<(?:think|thinking|reasoning)>/i;
const DECORATION = /^(?:```[\w-]*|[-*_=]{3,}|\\[[\]]|\$\$)$/;

/** The reply after its thinking. Some models omit the opening tag; a cut-off one never closes it. */
export function withoutThinking(raw: string): { text: string; offset: number } {
  if (!raw.includes('<')) return { text: raw, offset: 0 };
  const closing = [...raw.matchAll(THINKING_ENDS)].at(-1);
  const offset = closing ? closing.index + closing[0].length : 0;
  return { text: raw.slice(offset).split(THINKING_STARTS, 1)[0], offset };
}

/** The lines that say something, as `tidy` leaves them. */
export function replyLines(raw: string, tidy = withoutMarkdown): Excerpt[] {
  const { text: body, offset } = withoutThinking(raw);
  const lines: Excerpt[] = [];
  for (const match of body.matchAll(/\S[^\r\n]*/g)) {
    const line = match[0].trimEnd();
    const text = DECORATION.test(line) ? '' : tidy(line);
    const from = offset + match.index;
    if (text) lines.push({ text, span: [from, from + line.length] });
  }
  return lines;
}

/** The whole reply after its thinking, trimmed. */
export function replyBody(raw: string): Excerpt {
  const { text: body, offset } = withoutThinking(raw);
  const text = body.trim();
  const from = offset + body.indexOf(text);
  return { text, span: [from, from + text.length] };
}

/** A reply in plain characters, which still knows where each part of it came from. */
export interface PlainReply {
  text: string;
  /** The place in the raw reply of `part`, found at `index`; its whole line if it was rewritten. */
  spanOf(index: number, part: string): TextRange;
}

export function plainReply(raw: string): PlainReply {
  const lines = replyLines(raw, (line) => normalise(withoutEmphasis(line)));
  const text = lines.map((line) => line.text).join('\n');
  return {
    text,
    spanOf(index, part) {
      const before = text.slice(0, index).split('\n');
      const [from, to] = lines[before.length - 1].span;
      const earlier = before[before.length - 1].split(part).length - 1;
      const pieces = raw.slice(from, to).split(part);
      if (pieces.length <= earlier + 1) return [from, to];
      const start = from + pieces.slice(0, earlier + 1).join(part).length;
      return [start, start + part.length];
    },
  };
}
