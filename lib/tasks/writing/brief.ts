import { counted, InputError, say, type Phrase } from '@/lib/core';

const MOST_ENDINGS = 20;
const ENDINGS_LABEL = /^[ \t]*(?:endings|结尾句?)[ \t]*[:：]/im;
/** What shows that a text asks for a piece of writing, and is not itself material for one. */
const REQUEST =
  /(?:^|[.!?] )(?:write|draft|compose|describe|explain|create|tell|please|can you|could you|i (?:need|want|would like) (?:an?|you)\b)|\b(?:essay|story|poem|article|paragraphs?|e-?mail|blog)\b|请|写|篇/i;
/** A sentence that lacks its full stop shows by the capital that begins the next. */
const RUN_ON = /(?<=[a-z]) (?=(?:He|She|It|They|We|You|The|There|This|That|My|Just)\b)/;

export interface WritingBrief {
  /** What to write; empty when only the endings are given. */
  request: string;
  /** Sentences that must end the paragraphs, in order. */
  endings: string[];
}

/**
 * A brief is a request, with any ending sentences under "Endings:". Four bare sentences on a line
 * are the creative writing task of the Tree of Thoughts paper: they must end four paragraphs.
 */
export function readBrief(input: string): WritingBrief {
  const text = input.trim();
  if (text === '') throw new InputError(say('say what is to be written.', '请说明要写什么。'));
  const label = ENDINGS_LABEL.exec(text);
  if (label) {
    const endings = listedEndings(text.slice(label.index + label[0].length));
    return { request: text.slice(0, label.index).trim(), endings };
  }
  const whole = sentencesOf(text);
  const sentences = whole.length < 4 ? whole.flatMap((it) => it.split(RUN_ON)) : whole;
  const areEndings = sentences.length === 4 && !REQUEST.test(text);
  return areEndings ? { request: '', endings: sentences } : { request: text, endings: [] };
}

function listedEndings(text: string): string[] {
  const lines = text
    .split('\n')
    .map((line) => line.replace(/^\s*(?:[-*•]|\d+[.)、])\s*/, '').trim());
  const filled = lines.filter((line) => line !== '');
  const endings = filled.length === 1 ? sentencesOf(filled[0]) : filled;
  if (endings.length > 0 && endings.length <= MOST_ENDINGS) return endings;
  throw new InputError(
    say(
      `"Endings:" must be followed by 1 to ${MOST_ENDINGS} sentences, not ${endings.length}.`,
      `“结尾句：”后面应有 1 到 ${MOST_ENDINGS} 个句子，现在有 ${endings.length} 个。`,
    ),
  );
}

function sentencesOf(text: string): string[] {
  const pieces = text.split(
    /(?<=[.!?]["”’']?)(?<!\b(?:Mr|Mrs|Ms|Dr|St)\.)\s+(?=["“]?[A-Z\d])|(?<=[。！？]”?)(?!”)/,
  );
  return pieces.map((piece) => piece.trim()).filter((piece) => piece !== '');
}

/** Which of the endings close a paragraph of the text, whatever its quotes and Markdown. */
function endingsMet(text: string, endings: string[]): boolean[] {
  const bare = (it: string): string => it.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const paragraphs = text.split('\n').map(bare);
  return endings.map((ending) => paragraphs.some((it) => it.endsWith(bare(ending))));
}

export function unmetEndings(text: string, endings: string[]): Phrase | undefined {
  const unmet = endingsMet(text, endings).filter((met) => !met).length;
  if (unmet === 0) return undefined;
  return say(
    `No paragraph ends with ${unmet} of the ${counted(endings.length, 'required sentence')}.`,
    `${endings.length} 个指定的结尾句中，有 ${unmet} 个没有出现在段落末尾。`,
  );
}
