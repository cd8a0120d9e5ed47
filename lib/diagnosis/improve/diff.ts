import type { Picture } from '@/lib/core';

export type Diff = Extract<Picture, { kind: 'diff' }>;
type Part = Diff['parts'][number];

/** A variable, a word, white space, or any other character, such as a Chinese one. */
const TOKEN = /\{\{\w+\}\}|\d*\.\d+|[\p{Script=Latin}\p{N}'’]+|\s+|[^]/gu;
/** Beyond this many pairs of tokens, the middle of the text is shown as replaced whole. */
const MOST_PAIRS = 2_000_000;
/** Less than this between two changes is chance, and reads better as part of them. */
const LEAST_KEPT = 4;

/** The difference between two texts, by words. */
export function diffOf(before: string, after: string): Diff {
  const [a, b] = [before, after].map((text): string[] => text.match(TOKEN) ?? []);
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head += 1;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail += 1;
  const parts = [
    { text: a.slice(0, head).join('') },
    ...changesBetween(a.slice(head, a.length - tail), b.slice(head, b.length - tail)),
    { text: a.slice(a.length - tail).join('') },
  ];
  return { kind: 'diff', parts: parts.filter(({ text }) => text !== '') };
}

function changesBetween(a: string[], b: string[]): Part[] {
  const parts: Part[] = [];
  let [i, j] = [0, 0];
  const changeUpTo = (inA: number, inB: number): number =>
    parts.push(
      { text: a.slice(i, inA).join(''), change: 'removed' },
      { text: b.slice(j, inB).join(''), change: 'added' },
    );
  for (const { inA, inB, length } of a.length * b.length > MOST_PAIRS ? [] : commonRuns(a, b)) {
    const text = a.slice(inA, inA + length).join('');
    if (text.trim().length < LEAST_KEPT) continue;
    changeUpTo(inA, inB);
    parts.push({ text });
    [i, j] = [inA + length, inB + length];
  }
  changeUpTo(a.length, b.length);
  return parts;
}

/** The longest common subsequence, as its unbroken runs. */
function commonRuns(a: string[], b: string[]): { inA: number; inB: number; length: number }[] {
  const longest = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      longest[i][j] =
        a[i] === b[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  const runs = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length;) {
    const [inA, inB] = [i, j];
    while (i < a.length && a[i] === b[j]) [i, j] = [i + 1, j + 1];
    if (i > inA) runs.push({ inA, inB, length: i - inA });
    else if (longest[i + 1][j] >= longest[i][j + 1]) i += 1;
    else j += 1;
  }
  return runs;
}

/** Each Chinese character counts as a word. */
export function wordsIn(text: string): number {
  return text.match(/\p{Script=Han}|[^\s\p{Script=Han}\p{P}\p{S}]+(?:['’]\p{L}+)?/gu)?.length ?? 0;
}

export function wordsChanged({ parts }: Diff, change: Part['change']): number {
  return parts.reduce((sum, it) => sum + (it.change === change ? wordsIn(it.text) : 0), 0);
}
