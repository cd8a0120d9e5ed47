import { clip, say, type Phrase } from '@/lib/core';
import { parseNumber } from '@/lib/formats/text/parse-number';

/**
 * What a number's field holds. Text that is no number stays text, for a schema to refuse: it must
 * never pass for an empty field, which for a cap means no cap.
 */
export type TypedNumber = number | string | undefined;

/** A point is always a decimal point. A comma is one too, unless it could be grouping thousands. */
function readingsOf(text: string): number[] {
  const tidy = text
    .normalize('NFKC')
    .trim()
    .replaceAll('。', '.')
    .replace(/^\$\s*/, '');
  if (tidy.includes('%')) return [];
  const marks = tidy.includes(',') ? ([',', '.'] as const) : (['.'] as const);
  return [...new Set(marks.flatMap((mark) => parseNumber(tidy, mark) ?? []))];
}

export function readTyped(text: string): TypedNumber {
  if (text.trim() === '') return undefined;
  const readings = readingsOf(text);
  return readings.length === 1 ? readings[0] : text;
}

export function whyUnread(text: string): Phrase {
  const [small, large] = readingsOf(text);
  const shown = clip(text.trim(), 20);
  return large === undefined
    ? say(`"${shown}" is not a number.`, `“${shown}”不是数字。`)
    : say(
        `"${shown}" could be ${small} or ${large}. Type one of those.`,
        `“${shown}”可能是 ${small}，也可能是 ${large}。请输入其中一个。`,
      );
}

/** Why this cannot be a spending cap. Undefined if it can, or if it is empty. */
export function whyNoCap(cap: TypedNumber): Phrase | undefined {
  if (typeof cap === 'string') return whyUnread(cap);
  if (cap === undefined || cap > 0) return undefined;
  return say('Give a number above 0.', '请输入大于 0 的数。');
}
