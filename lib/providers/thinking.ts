import type { Json } from '@/lib/core';

type Part = { type?: unknown; thought?: unknown; text?: unknown; thinking?: unknown } | null;
type Detail = Record<string, Json>;

/** Content is text, or a list of parts of which some may be thinking. */
export function partsOf(content: unknown): { text: string; thinking: string } {
  if (typeof content === 'string') return { text: content, thinking: '' };
  const found = { text: '', thinking: '' };
  for (const part of Array.isArray(content) ? (content as Part[]) : []) {
    const thinks = part?.thought === true || /thinking|reasoning/.test(String(part?.type));
    const inside = typeof part === 'string' ? part : (part?.thinking ?? part?.text);
    found[thinks ? 'thinking' : 'text'] += partsOf(inside).text;
  }
  return found;
}

/** What a person can read of `reasoning_details`. */
export function wordsIn(details: Json[]): string {
  return (details as (Detail | null)[]).map((it) => partsOf(it?.text ?? it?.summary).text).join('');
}

/**
 * Adds a streamed fragment of `reasoning_details` to its block. A signature covers a block's whole
 * text, so a provider refuses the fragments if they are sent back apart.
 */
export function addFragment(blocks: Json[], fragment: Json): void {
  const more = (fragment ?? {}) as Detail;
  const candidates = (more.index === undefined ? blocks.slice(-1) : blocks) as Detail[];
  const block = candidates.findLast((it) => continues(it, more));
  if (!block || typeof fragment !== 'object') return void blocks.push(fragment ?? {});
  for (const [name, value] of Object.entries(more)) {
    const grows = (name === 'text' || name === 'summary') && typeof value === 'string';
    block[name] = grows ? `${block[name] ?? ''}${value}` : block[name] || value;
  }
}

/** Encrypted blocks come whole, and some providers number every block 0. */
function continues(block: Detail, more: Detail): boolean {
  const differs = (name: string): boolean =>
    Boolean(block[name] && more[name]) && block[name] !== more[name];
  const closed = block.signature && more.text;
  return block.index === more.index && !closed && !['type', 'id', 'data'].some(differs);
}
