import type { Json } from '@/lib/core';
import type { ThinkingSubject } from './progress';
import { bare, flat, type Remark } from './remarks';

const ANSWER =
  /(?:\banswer(?: (?:is|must be|should be|would be)\b:?|:)|答案(?:应该|应当|就)?[是为：:]：?)\s*(?!\s|not\b)(.{1,80})$/i;
const DOUBT = /^(?:(?:but )?wait|hold on|let me (?:double-)?check|等等|等一下|检查一下)[,，]?/i;
const RESTART = /^(?:alternatively|(?:let me )?start (?:again|over)|或者|换个思路|从头再来)[,，]?/i;
const LEAD_IN = /^(?:(?:so|then|next|now|first|wait|actually),? |(?:所以|然后|接着|先|等等)，?)+/i;
const FIGURE = /-?\d+(?:\.\d+)?/g;

/** The little that the simulator makes of a sentence that is not its own. */
export function readOtherWords(
  sentence: string,
): { remark: Remark; about: string; whole: boolean } | undefined {
  const text = bare(sentence);
  const [, answer] = ANSWER.exec(text) ?? [];
  if (answer) return { remark: 'conclude', about: answer, whole: true };
  const [doubt, restart] = [DOUBT, RESTART].map((cue) => cue.exec(text)?.[0]);
  const cue = doubt ?? restart;
  return cue ? { remark: doubt ? 'doubt' : 'restart', about: '', whole: cue === text } : undefined;
}

/** The step that a sentence takes, in words that the task's knowledge can follow. */
export function stepIn(sentence: string, from: Json, subject: ThinkingSubject): string | undefined {
  const { problem, knowledge } = subject;
  const text = sentence.replace(LEAD_IN, '');
  if (!problem.freeText && problem.isStep(text)) return text;
  const moves = knowledge.moves(from);
  const own = moves.find((move) => flat(move) === sentence);
  if (own !== undefined || !problem.freeText) return own;

  // A worked step is "what it finds: its sum". Other words count if they do a sum on its figures.
  const [, label, working] = /^(.+?(?:: |：))(.*\d)$/.exec(moves[0] ?? '') ?? [];
  const figures: string[] = text.match(FIGURE) ?? [];
  if (!label || figures.length === 0) return undefined;
  if (text.startsWith(label)) return text;
  const known: string[] = working.match(FIGURE) ?? [];
  const sharesOne =
    /=|\bis\b|等于/.test(text) && figures.slice(0, -1).some((it) => known.includes(it));
  return sharesOne || figures.at(-1) === known.at(-1) ? label + text : undefined;
}
