import { say, type Advance, type Phrase } from '@/lib/core';
import { cleanLine } from '@/lib/reasoning';
import { BLANK, cellsOf, findSlot, fits, SIDE, slotName, withWord, wordAt } from './slots';

/** `fresh` holds the cells that the last step filled. */
export type CrosswordState = { cells: string; fresh: number[] };

interface Entry {
  slot: number | null;
  word: string;
}

const LONGEST_LINE = 1500;
const CONFIDENCE = /[ ,-]*\b(?:confidence:? )?(?:certain|high|medium|low)(?: confidence)?$/i;

/** Reads "h1. apple (high)", "1 Across: A fruit - APPLE" or "Put APPLE in row 1". */
export function readEntry(line: string): Entry | undefined {
  if (line.length > LONGEST_LINE) return undefined;
  const text = cleanLine(line)
    .replace(/\([^()]*\)|\[[^[\]]*\]/g, ' ')
    .replace(/(?<![a-z])[a-z](?:[ -][a-z]){4}(?![a-z])/gi, (spelt) => spelt.replace(/[ -]/g, ''));
  const label = findSlot(text);
  if (!label) return undefined;
  const after = text.slice(label.to).replace(/[ .。]+$/, '');
  const parts = after.replace(CONFIDENCE, '').split(/[.:=,]| - |->|—|\bis\b|[是填]入?/);
  const single = parts.map((part) => /^[ "'“”]*([a-z]+)[ "'“”]*$/i.exec(part)?.[1]).filter(Boolean);
  const word =
    `${after} ${text.slice(0, label.from)}`.match(/\b[A-Z]{5}\b/)?.[0] ??
    single.findLast((it) => it?.length === SIDE) ??
    (/[_?]/.test(after) ? undefined : single[0]);
  return word ? { slot: label.slot, word: word.toUpperCase() } : undefined;
}

export function writeEntry(slot: number, word: string): string {
  return `${slotName(slot)}. ${word.toLowerCase()}`;
}

const NOT_AN_ENTRY = say(
  'This cannot be read as a word for h1 to h5 or v1 to v5, such as "h1. apple".',
  '这一行无法读作 h1 到 h5 或 v1 到 v5 的单词（例如“h1. apple”）。',
);

export function advanceCrossword({ cells }: CrosswordState, line: string): Advance<CrosswordState> {
  const { slot = null, word = '' } = readEntry(line) ?? {};
  if (slot === null) return { legal: false, why: NOT_AN_ENTRY };
  if (word.length !== SIDE) {
    const why = say(
      `${word} has ${word.length} letters, not 5.`,
      `${word} 有 ${word.length} 个字母，应为 5 个。`,
    );
    return { legal: false, why };
  }
  const fresh = cellsOf(slot).filter((cell, i) => cells[cell] !== word[i]);
  const state = { cells: withWord(cells, slot, word), fresh };
  const why = faultOf(slotName(slot), wordAt(cells, slot), word);
  return why
    ? { legal: false, why, claimed: state }
    : { legal: true, state, text: writeEntry(slot, word) };
}

function faultOf(name: string, pattern: string, word: string): Phrase | undefined {
  if (!pattern.includes(BLANK))
    return say(`${name} is already ${pattern}.`, `${name} 已经是 ${pattern}。`);
  if (fits(pattern, word)) return undefined;
  const shown = pattern.replaceAll(BLANK, '_');
  return say(
    `${word} does not fit ${name}, which is ${shown}.`,
    `${name} 现在是 ${shown}，${word} 填不进去。`,
  );
}
