import {
  counted,
  describePasses,
  formatScore,
  isMarkedByHand,
  say,
  scoreOf,
  statusOf,
  type Phrase,
  type Thought,
} from '@/lib/core';
import { asFormula, plainText } from '@/lib/core/markup';
import { headingOf, KIND_NAMES, STATUS_NAMES } from '@/lib/layout';
import { MOVE_NAMES } from '@/lib/thinking/move-names';
import type { Figure } from './figure';
import { describeOwn } from './fold';

export const VERDICTS = { right: say('right', '正确'), wrong: say('wrong', '错误') };
const USER_MARKS: Record<string, Phrase> = {
  pruned: say('pruned by hand', '人工剪枝'),
  kept: say('kept by hand', '人工保留'),
};

/** A card's text. One that counts the steps to an answer gives the answer alone. */
export function textOf({ folded, t }: Figure, { id, text, final }: Thought): string {
  const answer = folded.get(id)?.steps ? final?.answer : undefined;
  if (answer === undefined) return text;
  return answer.trim() === '' ? t(say('No answer', '没有答案')) : asFormula(answer);
}

/** All of a card's text but its summary, for formats that typeset nothing. */
export function plainTextOf(figure: Figure, thought: Thought): string {
  const { heading, answer } = figure.passages?.get(thought.id) ?? {};
  const text = [heading, textOf(figure, thought), answer].filter(Boolean).join('\n');
  return figure.passages || text !== thought.text ? plainText(text) : text;
}

/** What a card says beside its text, score and status: its kind, its visits, a person's edits. */
export function asidesOf({ t, folded, options }: Figure, thought: Thought): string[] {
  const { kind, text, visits, reward, byUser, userScore, userMark, judgement, final } = thought;
  const mean = formatScore(reward / visits);
  const before = formatScore(judgement?.score ?? null);
  const rescored = judgement
    ? say(`re-scored from ${before}`, `人工改分，原为 ${before}`)
    : say('scored by hand', '人工评分');
  const givesAnswer = final !== undefined && Boolean(folded.get(thought.id)?.steps);
  const kindIsPlain =
    givesAnswer ||
    (options.columns && typeof final?.right === 'boolean') ||
    kind === 'step' ||
    kind === 'problem' ||
    text.slice(0, kind.length).toLowerCase() === kind;
  const isActive = (thought.speaker ?? thought.tool) !== undefined;
  const asides = [
    thought.sentence
      ? MOVE_NAMES[thought.sentence.move]
      : !kindIsPlain && !isActive && KIND_NAMES[kind],
    text.trim() === '' && say('blank', '空白'),
    final?.right === false && VERDICTS.wrong,
    final?.right === true && (givesAnswer || statusOf(thought) !== 'solved') && VERDICTS.right,
    ...describeOwn(folded.get(thought.id), givesAnswer),
    thought.recorded?.trials && describePasses(thought.recorded.trials),
    visits > 0 &&
      say(`${counted(visits, 'visit')}, mean ${mean}`, `访问 ${visits} 次，均值 ${mean}`),
    byUser && say('added by hand', '人工添加'),
    userScore !== null && rescored,
    userMark && isMarkedByHand(thought) && USER_MARKS[userMark.mark],
  ];
  // The names of tools and agents keep their capitals.
  return [
    ...(isActive ? [headingOf(thought)] : []).concat(activityOf(thought)).map((it) => t(it)),
    ...asides.flatMap((aside) => (aside ? [t(aside).toLowerCase()] : [])),
  ];
}

function activityOf({ text, error, duration, usage = {} }: Thought): Phrase[] {
  const { inputTokens: input, outputTokens: output } = usage;
  const said = error === undefined || text.includes(error.replace(/…$/, '')) ? '' : `: ${error}`;
  return [
    error !== undefined && say(`failed${said}`, `出错${said}`),
    duration !== undefined && { en: `${Math.round(duration)} ms` },
    input !== undefined &&
      output !== undefined &&
      say(`${input} tokens in, ${output} out`, `输入 ${input} 词元，输出 ${output}`),
  ].filter((it) => it !== false);
}

/** The score, the status and the asides on one line, for formats whose cards hold only text. */
export function statusLine(figure: Figure, thought: Thought): string {
  const score = scoreOf(thought);
  const status = statusOf(thought);
  const saysStatus = status !== 'open' && !(status === 'pruned' && thought.userMark);
  return [
    ...(score === null ? [] : [formatScore(score)]),
    ...(saysStatus ? [figure.t(STATUS_NAMES[status]).toLowerCase()] : []),
    ...asidesOf(figure, thought),
  ].join(' · ');
}
