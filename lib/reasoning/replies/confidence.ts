import { say, type Alternative, type Phrase, type Reading, type Sample } from '@/lib/core';
import { replyBody, type Excerpt, type TextRange } from './lines';

/** Each verdict, with what it is worth and the words that give it. */
const VERDICTS: { name: Phrase; value: number; words: string }[] = [
  {
    name: say('Yes', '是'),
    value: 1,
    words: 'yes sure correct true right good 是 是的 能 可以 对 正确 确定',
  },
  { name: say('Maybe', '也许'), value: 0.5, words: 'maybe likely 可能 也许' },
  {
    name: say('No', '否'),
    value: 0,
    words: 'no impossible incorrect false wrong bad 否 不 不是 不能 不行 不对 不可能 错 错误',
  },
];
const VALUES = new Map(
  VERDICTS.flatMap(({ value, words }) => words.split(' ').map((word) => [word, value])),
);

/** Below this share for all verdicts together, the model was about to say something else. */
const LEAST_SHARE = 0.5;
/** What may stand before the verdict: marks and a label. */
const LEAD_IN = /^[^\p{L}\d]*(?:(?:verdict|answer|结论|答案|回答)[^\p{L}\d]+)?/iu;

export type Confidence = Omit<Reading, 'origin'> & { why: Phrase; span?: TextRange };

/**
 * The probability of yes among the verdicts that could have opened the reply. `prompt` is the
 * template that asked, which shows what words were on offer.
 */
export function readConfidence(reply: Sample, prompt: string): Confidence {
  const body = replyBody(reply.text);
  const place = verdictPlace(reply, body);
  if (!place) return unscored(reply.flag ?? NO_WORD);
  const offered = prompt.toLowerCase().match(/[a-z]+/g) ?? [];
  const alternatives = place.alternatives
    .toSorted((a, b) => b.probability - a.probability)
    .map((it) => ({ ...it, value: valueOf(it, place.alternatives, offered) }));
  const shareOf = (value: number): number =>
    alternatives.reduce((sum, it) => sum + (it.value === value ? it.probability : 0), 0);
  const held = VERDICTS.map((it) => ({ ...it, share: shareOf(it.value) }));
  const total = held.reduce((sum, { share }) => sum + share, 0);
  const shown = { alternatives, span: place.span };
  if (total < LEAST_SHARE) return { ...shown, ...unscored(tooLittle(total)) };
  // The one token that was written says nothing of its rivals.
  if (alternatives.length === 1 && total < 0.99) return { ...shown, ...unscored(NO_RIVALS) };

  const worth = held.reduce((sum, { value, share }) => sum + value * share, 0);
  const listed = held.filter(({ value, share }) => value !== 0.5 || share > 0);
  const why = say(
    `The verdict’s probabilities: ${listed.map((it) => `${it.name.en} ${percent(it.share)}`).join(', ')}.`,
    `各结论的概率：${listed.map((it) => `“${it.name.zh}”${percent(it.share)}`).join('，')}。`,
  );
  const value = Number((worth / total).toPrecision(12));
  return { ...shown, value, label: body.text.slice(...place.word), why };
}

/** The token in which the reply's first word begins. Tokens of thinking may come before it. */
function verdictPlace(
  { tokens = [], reasoning }: Sample,
  body: Excerpt,
): { alternatives: Alternative[]; word: TextRange; span: TextRange } | undefined {
  const from = LEAD_IN.exec(body.text)![0].length;
  const length = /^[\p{L}\d]*/u.exec(body.text.slice(from))![0].length;
  if (length === 0) return undefined;
  const written = tokens.map(({ text }) => text).join('');
  let start = written.lastIndexOf(body.text);
  // Tokens that split a character do not spell the text, so only their order can be trusted.
  if (start < 0 && !reasoning && body.span[0] + from === 0) start = 0;
  if (start < 0) return undefined;
  let end = 0;
  const token = tokens.find(({ text }) => (end += text.length || 1) > start + from);
  const word: TextRange = [from, from + length];
  const span: TextRange = [body.span[0] + word[0], body.span[0] + word[1]];
  return token && { alternatives: token.alternatives, word, span };
}

/** Null for a token that is no verdict. Case, spaces and marks make no difference. */
function valueOf(token: Alternative, rivals: Alternative[], offered: string[]): number | null {
  const word = wordIn(token);
  // "Sure" also opens a chatty reply, so it counts only where its scale is in use.
  const onScale = offered.includes('impossible') || rivals.map(wordIn).includes('impossible');
  if (word === 'sure' && !onScale) return null;
  const whole = offered.find((it) => VALUES.has(it) && word.length >= 3 && it.startsWith(word));
  return VALUES.get(word) ?? VALUES.get(whole ?? '') ?? null;
}

function wordIn({ text }: Alternative): string {
  return text.toLowerCase().replace(/^[^\p{L}\d]+|[^\p{L}\d]+$|^ġ/gu, '');
}

function percent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}

function unscored(why: Phrase): Confidence {
  return { value: null, why };
}

const NO_WORD = say(
  'The reply has no first word whose probability can be found, so the thought has no score.',
  '找不到回复中第一个词的概率，所以这个想法没有分数。',
);
const NO_RIVALS = say(
  'The server gave the probability of the written word alone, so the thought has no score.',
  '服务器只给出了所写的那个词的概率，所以这个想法没有分数。',
);

function tooLittle(total: number): Phrase {
  return say(
    `The verdicts held only ${percent(total)} of the probability: the model would rather have said something else. So the thought has no score.`,
    `各结论合计只占 ${percent(total)} 的概率，模型更想说别的话，所以这个想法没有分数。`,
  );
}
