import {
  inLanguage,
  say,
  type Answer,
  type Judgement,
  type Language,
  type Rehearsal,
} from '@/lib/core';
import { oneOf, readVerdict, replyBody, workingThen } from '@/lib/reasoning';

export const YES_OR_NO = say(
  'Give your reason in a sentence or two. End with the line "Verdict: yes" or "Verdict: no".',
  '请用一两句话说明理由，最后一行写“结论：是”或“结论：否”。',
);

export function yesOrNoGrammar(language: Language): string {
  const [label, ...words] = language === 'zh' ? ['结论：', '是', '否'] : ['Verdict: ', 'yes', 'no'];
  return workingThen(label, oneOf(words), 4);
}

const UNREAD = say('No verdict was found in the reply.', '回复中没有找到结论。');

/** A model judge's reply as a score of 1 or 0. One that cannot be read gives no score. */
export function judgementOf(reply: Answer): Judgement {
  const found = readVerdict(reply.text);
  const score = found ? Number(found.verdict !== 'impossible') : null;
  const origin = { ...reply.origin, span: found?.span };
  const reading = found ? { label: score ? 'yes' : 'no' } : { flag: reply.flag ?? UNREAD };
  const said = replyBody(reply.text).text;
  return {
    evaluator: 'model judge',
    score,
    readings: [{ value: score, origin, ...reading }],
    why: say(
      `A model judged this, not a checker: ${said}`,
      `这是模型的评判，不是检验结果：${said}`,
    ),
  };
}

/** The practice model's verdict, which is the wrong one at the given rate. */
export function rehearseVerdict(
  { random, rate }: Rehearsal,
  truth: boolean,
  wrongly: number,
  language: Language,
): string {
  const approves = truth !== random() < rate('misjudgements', wrongly);
  const verdict = approves
    ? say('I see nothing wrong with it.\nVerdict: yes', '我没有看出问题。\n结论：是')
    : say('It does not convince me.\nVerdict: no', '它不能让我信服。\n结论：否');
  return inLanguage(verdict, language);
}
