import type { Language, Problem, Rehearsal } from '@/lib/core';
import { labelled } from '@/lib/strategies/lines/answers';
import { erring, rehearseSolution } from '@/lib/strategies/lines/practice';
import { IN_ITS_HEAD } from '@/lib/strategies/sampling/prompt-styles';
import { following, nextSentence, type Next } from './next-sentence';
import { progressOf, readOn, stateReached } from './progress';
import { wordRemark, type Remark } from './remarks';

/** The rates end a text long before this. It holds whatever a task's knowledge does. */
const MOST_SENTENCES = 400;
const NEW_PARAGRAPH: Remark[] = [
  'plan',
  'doubt',
  'clash',
  'misread',
  'back',
  'restart',
  'finish',
  'puzzled',
];
const ENDED = /[.?!。？！]$/;
const BARE_WAIT = /(?:^|[\s。？！])(Wait|等等)([,，]?)( ?)$/;

/**
 * The practice model's thinking, and its response. It writes a sentence at a time and reads each
 * back, so going on from a text is no different from having written it. `thinking` is the new text.
 */
export function rehearseThinking(
  stage: Rehearsal,
  { problem, language }: { problem: Problem; language: Language },
  { text, closed }: { text: string; closed?: boolean } = { text: '' },
): { thinking: string; response: string } {
  const { knowledge, random } = stage;
  const subject = { problem, knowledge };
  const word = (next: Next): string => {
    const said =
      'step' in next ? next.step : wordRemark(next.remark, next.about ?? '', language, random);
    return ENDED.test(said) ? said : said + (language === 'zh' ? '。' : '.');
  };

  let thinking = closed ? '' : restOfWait(text, stage);
  const progress = progressOf(text + thinking, subject);
  for (let count = 0; !closed && count < MOST_SENTENCES; count++) {
    const next = nextSentence(stage, problem, progress);
    if (!next) break;
    const sentence = word(next);
    thinking += gapBefore(next, thinking || text, language) + sentence;
    readOn(progress, sentence, subject);
  }

  const state = stateReached(progress, problem);
  const inItsHead = following(erring(stage, IN_ITS_HEAD), problem);
  const answer = progress.answer ?? rehearseSolution(inItsHead, problem, state).answer;
  const admission = progress.puzzled ? [word({ remark: 'puzzled' })] : [];
  return { thinking, response: [...admission, labelled(answer, language)].join('\n') };
}

/** A text that ends on a bare "Wait" has that sentence finished first. */
function restOfWait(text: string, { random }: Rehearsal): string {
  const [, wait, comma, space] = BARE_WAIT.exec(text.slice(-10)) ?? [];
  if (!wait) return '';
  const whole = wordRemark('doubt', '', wait === 'Wait' ? 'en' : 'zh', random);
  const rest = whole.slice(wait.length + comma.length);
  return space ? rest.trimStart() : rest;
}

function gapBefore(next: Next, written: string, language: Language): string {
  const last = written.slice(-1);
  if (last === '' || last === '\n') return '';
  const opens = 'remark' in next && NEW_PARAGRAPH.includes(next.remark);
  if (opens || !ENDED.test(written.trimEnd().slice(-1))) return '\n\n';
  return last === ' ' || (language === 'zh' && /[。？！]/.test(last)) ? '' : ' ';
}
