import type { Json } from '@/lib/core';

type Part = { type?: unknown; thought?: unknown; text?: unknown; thinking?: unknown } | null;
type Detail = Record<string, Json>;

/** Content is text, or a list of parts of which some may be thinking. */
export function contentParts(content: unknown): { text: string; thinking: string } {
  if (typeof content === 'string') return { text: content, thinking: '' };
  const found = { text: '', thinking: '' };
  for (const part of Array.isArray(content) ? (content as Part[]) : []) {
    const thinks = part?.thought === true || /thinking|reasoning/.test(String(part?.type));
    const inside = typeof part === 'string' ? part : (part?.thinking ?? part?.text);
    found[thinks ? 'thinking' : 'text'] += contentParts(inside).text;
  }
  return found;
}

/** What a person can read of `reasoning_details`. */
export function readableDetails(details: Json[]): string {
  return (details as (Detail | null)[])
    .map((it) => contentParts(it?.text ?? it?.summary).text)
    .join('');
}
