import type { Trace } from '@/lib/thinking';
import type { SentenceRange } from './cards';

/** A row this long goes on in the next, so that a text with no line break is windowed too. */
const LONGEST_ROW = 1200;
const PAGE_ROWS = 12;

/** Code, a table or a formula on a line of its own cannot stand inside a line. */
export function isBlock(text: string): boolean {
  return /```|~~~|\$\$|\\\[|\\begin\{|\n *\|/.test(text);
}

export function sentenceText({ text, sentences }: Trace, at: number): string {
  return text.slice(sentences[at].start, sentences[at].end);
}

export function spaceBefore({ text, sentences }: Trace, at: number): string {
  return text.slice(sentences[at - 1]?.end ?? 0, sentences[at].start);
}

/** The text in pages of rows. A row is sentences of one move on one line. Only the last ones grow. */
export function pagesOf(trace: Trace, count: number): SentenceRange[][] {
  const pages: SentenceRange[][] = [];
  let row: SentenceRange | undefined;
  for (let at = 0; at < count; at++) {
    const { move, opens, start } = trace.sentences[at];
    const first = trace.sentences[row?.from ?? at];
    const goesOn = move === first.move && !opens && start - first.start < LONGEST_ROW;
    if (row && goesOn && !spaceBefore(trace, at).includes('\n')) {
      row.to = at + 1;
      continue;
    }
    row = { from: at, to: at + 1 };
    if ((pages.at(-1)?.length ?? PAGE_ROWS) === PAGE_ROWS) pages.push([row]);
    else pages.at(-1)!.push(row);
  }
  return pages;
}
