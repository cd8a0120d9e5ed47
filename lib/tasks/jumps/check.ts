import { clip, type CheckVerdict } from '@/lib/core';
import { cleanLine, finalAnswer, replyLines } from '@/lib/reasoning';
import type { Journey } from './input';
import { readLeap } from './read-jump';
import { advanceJumps, faultOf, writeJumps, type Position } from './steps';

const MOST_REPEATS = 10_000;

export function checkJumps(journey: Journey, reply: string): CheckVerdict {
  const labelled = jumpsIn(journey, finalAnswer(reply)?.text ?? '');
  const trail = labelled.length > 0 ? labelled : jumpsIn(journey, reply);
  const why = faultOf(journey, trail);
  const { start, goal } = journey;
  const answer = writeJumps(trail) || clip(reply, 200);
  return {
    answer,
    right: !why,
    why,
    // The same jumps in any order end in the same year.
    meaning: writeJumps(trail.toSorted((a, b) => a - b)) || answer,
    picture: { kind: 'line', start, goal, at: trail.reduce((year, jump) => year + jump, start) },
  };
}

function jumpsIn(journey: Journey, text: string): number[] {
  const lines = replyLines(text, cleanLine).map((line) => line.text);
  const lists = lines.map((line) => listed(journey, line));
  const list = lists.findLast((jumps) => jumps.length > 1);
  if (list) return list;
  const steps = lines.flatMap((line) =>
    line.split(/;|, (?=then|\d+ [-+]|go|jump|travel)|\bthen\b/i),
  );
  let at: Position = { year: journey.start, trail: [] };
  for (const step of steps.filter((it) => readLeap(it))) {
    const result = advanceJumps(journey, at, step);
    at = (result.legal ? result.state : result.claimed) ?? at;
  }
  return at.trail;
}

/** Reads "-100, -100, -30", "2 × -100, -30", "2025 - 100 - 30 = 1895" or "2025 → 1925 → 1895". */
function listed({ start, jumps }: Journey, line: string): number[] {
  const text = line
    .replace(
      /^[^\d:]{0,60}:|\([^()]*\p{L}[^()]*\)|\b(?:jumps?|years?|then|and|by)\b|[年。]|\.$/giu,
      ' ',
    )
    .replace(/= ?-?\d+ *$/, '')
    .replace(/[()[\]]/g, '')
    .replace(/(?<=\d ?)x(?= ?[-+]?\d)/g, '*')
    .replace(/\+ ?(?=-)|(?<=[-+]) (?=\d)/g, '');
  if (/[\p{L}=]/u.test(text)) return [];
  const terms = [...text.matchAll(/([-+]?\d{1,12})(?: ?\* ?([-+]?\d{1,12}))?/g)];
  const numbers = terms.flatMap(([, a, b]) => repeated(jumps, Number(a), Number(b ?? 1)));
  // "1825 - 30 = 1795" is one step of a longer answer.
  if (line.includes('=') && numbers[0] !== start && !jumps.includes(numbers[0])) return [];
  if (numbers[0] !== start || /^ *\+/.test(text)) return numbers;
  const rest = numbers.slice(1);
  const areYears = text.includes('->') && !rest.every((number) => jumps.includes(number));
  return areYears ? rest.map((year, i) => year - numbers[i]) : rest;
}

/** In "2 * -100", "-100 * 2" and "-2 * 100", the jump is whichever number can be one. */
function repeated(jumps: number[], a: number, b: number): number[] {
  if (b === 1) return [a];
  const jump = [a, b, -b].find((it) => jumps.includes(it) && (a * b) / it > 0);
  const times = jump === undefined ? 0 : (a * b) / jump;
  return jump && times <= MOST_REPEATS ? Array<number>(times).fill(jump) : [a * b];
}
