import { say } from '@/lib/core';
import { normalise } from '@/lib/reasoning';

export const NO_LIST = say('The reply holds no list of numbers.', '回复中没有数字列表。');

const NUMBER = /(?<![\w.])-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/gi;
const LIST_MARKER = /^[ \t]*(?:\d+[.)]|[-*•])[ \t]+/gm;
const DECORATION = /[*`"']/g;
const SEPARATOR = /^[,;、<≤]?(?:and|和)?$/;
const ANSWER_LABEL = /(?:answer|output|答案|输出)\s*:/gi;

interface Run {
  numbers: number[];
  start: number;
  onePerLine: boolean;
}

/**
 * The list that a reply gives as its result: the one after an "Answer:" label, or else the last of
 * the long ones. Numbers in remarks, and an echo of the question, are passed over.
 */
export function readNumberList(reply: string, asked: number[] = []): number[] | undefined {
  const text = normalise(reply).replace(DECORATION, '').replace(LIST_MARKER, '');
  const runs = runsIn(text);
  const longest = runs.reduce((most, { numbers }) => Math.max(most, numbers.length), 0);
  if (longest < Math.min(2, asked.length || 1)) return undefined;
  const long = runs.filter(({ numbers }) => numbers.length * 2 > longest);
  const label = [...text.matchAll(ANSWER_LABEL)].at(-1)?.index ?? Infinity;
  const labelled = long.find(({ start }) => start > label);
  const fresh = long.findLast(({ numbers }) => numbers.join() !== asked.join());
  return (labelled ?? fresh ?? long.at(-1))?.numbers;
}

/** Stretches of numbers with nothing but a separator between them. */
function runsIn(text: string): Run[] {
  const runs: Run[] = [];
  let end = 0;
  for (const { 0: word, index: start } of text.matchAll(NUMBER)) {
    const value = Number(word) + 0;
    if (!Number.isFinite(value)) continue;
    const gap = text.slice(end, start);
    const run = runs.at(-1);
    const mark = gap.replace(/\s/g, '');
    const bareBreak = gap.includes('\n') && mark === '';
    if (run && SEPARATOR.test(mark) && (!bareBreak || run.onePerLine)) {
      run.numbers.push(value);
      run.onePerLine &&= bareBreak;
    } else {
      runs.push({ numbers: [value], start, onePerLine: true });
    }
    end = start + word.length;
  }
  return runs;
}
