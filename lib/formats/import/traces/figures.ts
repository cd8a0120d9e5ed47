import { InputError, say, type Phrase } from '@/lib/core';
import { isRecord } from '@/lib/formats/text/parse-json';
import { isMissing, parseNumber } from '@/lib/formats/text/parse-number';
import { notA } from '../solutions/cells';

/** A piece of the thinking, with the share of continuations that ended right. */
export interface SentenceRate {
  text: string;
  rate?: number;
  /** The continuations began before the piece and wrote it again, and not after it. */
  before: boolean;
  rollouts?: number;
}

const TEXT = ['chunk', 'sentence', 'text', 'content'];
/** Thought Anchors (Bogdan et al., 2025) resamples from the start of each chunk. */
const BEFORE = ['accuracy', 'accuracy_before'];
const AFTER = ['accuracy_after', 'success_rate', 'successRate', 'mc_value'];

function keyIn(item: Record<string, unknown>, names: string[]): string | undefined {
  return names.find((name) => name in item);
}

export function isFigureList(value: unknown): boolean {
  const hasText = (it: unknown): it is Record<string, unknown> =>
    isRecord(it) && typeof it[keyIn(it, TEXT) ?? ''] === 'string';
  return (
    Array.isArray(value) &&
    value.every(hasText) &&
    value.some((it) => keyIn(it, [...BEFORE, ...AFTER]))
  );
}

export function figuresOf(value: unknown): SentenceRate[] | undefined {
  if (isMissing(value) || (Array.isArray(value) && value.length === 0)) return undefined;
  if (!isFigureList(value)) {
    throw notA(
      'sentences',
      value,
      say('a list of {text, accuracy}', '由 {text, accuracy} 组成的列表'),
    );
  }
  return (value as Record<string, unknown>[]).map((item, index) => {
    const name = keyIn(item, [...AFTER, ...BEFORE]) ?? '';
    const rate = parseNumber(item[name]);
    if (!isMissing(item[name]) && !(rate !== undefined && rate >= 0 && rate <= 1)) {
      const at = `sentences.${index}.${name}`;
      throw new InputError(say(`${at}: it must be from 0 to 1.`, `${at}：应在 0 到 1 之间。`));
    }
    const count = item.rollouts ?? item.num_rollouts;
    const rollouts = Number.isSafeInteger(count) && Number(count) > 0 ? Number(count) : undefined;
    return {
      text: String(item[keyIn(item, TEXT)!]),
      rate,
      before: BEFORE.includes(name),
      rollouts,
    };
  });
}

/** How far past the last piece the next is looked for, which keeps the search linear. */
const REACH = 5000;

/**
 * Each figure under the offset from which its continuations began: the end of the text before
 * them, or 0. Pieces are found by their text, in order, whatever their white space.
 */
export function placeFigures(text: string, figures: SentenceRate[]): Map<number, SentenceRate> {
  const ends = Array.from(text.matchAll(/\S/g), ({ index }) => index + 1);
  const solid = text.replace(/\s/g, '');
  const placed = new Map<number, SentenceRate>();
  let from = 0;
  for (const figure of figures) {
    const piece = figure.text.replace(/\s/g, '');
    const found = piece === '' ? -1 : solid.slice(from, from + REACH + piece.length).indexOf(piece);
    if (found < 0) continue;
    const start = from + found;
    from = start + piece.length;
    if (figure.rate !== undefined)
      placed.set(ends[(figure.before ? start : from) - 1] ?? 0, figure);
  }
  return placed;
}

export function figuresNote(figures: SentenceRate[], used: number): Phrase {
  const total = figures.filter(({ rate }) => rate !== undefined).length;
  const shift = figures.some(({ before }) => before)
    ? say(
        ' An "accuracy" is measured from the start of its piece, so it stands on the sentence before.',
        '“accuracy”是从所在片段的开头测得的，因此记在它的前一句上。',
      )
    : say('', '');
  return say(
    `Of the file’s ${total} figures, ${used} fall where a sentence ends, and are shown.${shift.en}`,
    `文件的 ${total} 个数据中，有 ${used} 个正好落在句末，已予显示。${shift.zh}`,
  );
}
