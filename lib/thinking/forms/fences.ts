import type { ReplyPart } from './split-reply';

export type Fence = readonly [opening: string, closing: string];

/** A model's special tokens, which no ordinary text holds. */
export const TOKEN_FENCES: readonly Fence[] = [
  ['<|channel>thought', '<channel|>'],
  ['<|channel|>thought', '<channel|>'],
  ['[THINK]', '[/THINK]'],
  ['<seed:think>', '</seed:think>'],
  ['<mm:think>', '</mm:think>'],
  ['◁think▷', '◁/think▷'],
  ['<|begin_of_thought|>', '<|end_of_thought|>'],
  ['<|START_THINKING|>', '<|END_THINKING|>'],
];

/** What thinking stands between. The last two are how Ollama and llama.cpp print it. */
export const FENCES: readonly Fence[] = [
  ['<think>', '</think>'],
  ...TOKEN_FENCES,
  ['<thinking>', '</thinking>'],
  ['<thought>', '</thought>'],
  ['<reasoning>', '</reasoning>'],
  ['<scratchpad>', '</scratchpad>'],
  ['Thinking...\n', '...done thinking.'],
  ['[Start thinking]', '[End thinking]'],
];

interface Mark {
  at: number;
  end: number;
  opens: boolean;
}

/** The text between the marks of the fence that comes first, or nothing if it has none. */
export function partsInFences(text: string, fences: readonly Fence[]): ReplyPart[] | undefined {
  const [marks] = fences
    .map((fence) => marksOf(text, fence))
    .filter((found) => found.length > 0)
    .sort((a, b) => a[0].at - b[0].at || Number(b[0].opens) - Number(a[0].opens));
  if (!marks) return undefined;
  const parts: ReplyPart[] = [];
  let from = 0;
  let isOpen = false;
  for (const { at, end, opens } of marks) {
    // A closing mark with no opening ends thinking too: the prompt held the opening.
    const outside = parts.length === 0 ? 'lead' : 'response';
    parts.push({ is: isOpen || !opens ? 'thinking' : outside, text: text.slice(from, at) });
    [from, isOpen] = [end, opens];
  }
  return [...parts, { is: isOpen ? 'thinking' : 'response', text: text.slice(from) }];
}

/** Leaves out a mark that is only talked about, as in "put it in <think> and </think> tags". */
function marksOf(text: string, [opening, closing]: Fence): Mark[] {
  const found = [...placesOf(text, opening, true), ...placesOf(text, closing, false)];
  const marks: Mark[] = [];
  let isMentioned = false;
  for (const mark of found.sort((a, b) => a.at - b.at)) {
    const before = text.slice(Math.max(0, mark.at - 40), mark.at);
    const after = text.slice(mark.end, mark.end + 40);
    const startsLine = /(?:^|[\r\n])[ \t]*$/.test(before);
    const isQuoted = /[`"'“]$/.test(before) && /^[`"'”]/.test(after);
    const isOpen = marks.at(-1)?.opens === true;
    const counts: boolean = mark.opens
      ? startsLine || (!isOpen && /[.:!?>\]。：！？]\s*$/.test(before))
      : !isMentioned || startsLine || /^[ \t]*(?:[\r\n]|$)/.test(after);
    if (counts && !isQuoted) marks.push(mark);
    isMentioned = mark.opens && !counts && !isQuoted;
  }
  // In prose, a line may well be "Thinking...".
  const isWords = /^\w/.test(opening) && marks[0]?.at !== text.search(/\S/);
  return isWords && marks.every(({ opens }) => opens) ? [] : marks;
}

function placesOf(text: string, mark: string, opens: boolean): Mark[] {
  // Most replies have no mark, and making the patterns would cost more than reading the reply.
  if (!text.includes(mark[0])) return [];
  const isTag = /^<\/?\w+>$/.test(mark);
  const pattern = new RegExp(mark.replace(/[|.[\]]/g, '\\$&'), isTag ? 'gi' : 'g');
  return Array.from(text.matchAll(pattern), ({ index: at }) => ({
    at,
    end: at + mark.length,
    opens,
  }));
}
