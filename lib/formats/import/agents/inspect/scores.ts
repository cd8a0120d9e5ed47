import { clip, joinPhrases, say, type Phrase } from '@/lib/core';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { parseNumber } from '@/lib/formats/text/parse-number';
import { fieldsOf, firstText, type Fields } from '../fields';

export interface Score {
  scorer: string;
  value: unknown;
  answer?: string;
  explanation?: string;
}

const REASONS_LENGTH = 2000;
/** Correct, partly correct, incorrect and no answer, as Inspect's own metrics count them. */
const WORDS = new Map(
  Object.entries({ c: 1, p: 0.5, i: 0, n: 0, yes: 1, no: 0, true: 1, false: 0 }),
);

export function inspectScores(sample: Fields): Score[] {
  const scores = sample.scores ?? (sample.score ? { score: sample.score } : {});
  return Object.entries(fieldsOf(scores)).map(([scorer, it]) => {
    const { value, answer, explanation, reason } = fieldsOf(it);
    return {
      scorer,
      value,
      answer: firstText(answer),
      explanation: firstText(explanation, reason),
    };
  });
}

/** A score of several parts is one figure only if they agree. */
export function rewardOf(value: unknown): number | undefined {
  if (Array.isArray(value) || isRecord(value)) {
    const parts = new Set(Object.values(value).map(rewardOf));
    return parts.size === 1 ? [...parts][0] : undefined;
  }
  return WORDS.get(asText(value).toLowerCase()) ?? parseNumber(value);
}

/** A scorer that only matches text gives the reply itself as its explanation. */
export function reasonsOf({ scorer, value, explanation }: Score, reply: string): Phrase {
  const written = clip(asText(value), 200);
  const meaning = MEANINGS.get(written);
  const [en, zh] = meaning
    ? [`${written} (${meaning.en})`, `${written}（${meaning.zh}）`]
    : [written, written];
  const gave = say(`The grader ${scorer} gave ${en}.`, `评分器 ${scorer} 给出 ${zh}。`);
  if (!explanation || explanation.trim() === reply.trim()) return gave;
  const reasons = clip(explanation, REASONS_LENGTH);
  return joinPhrases(gave, say(`Its reasons: ${reasons}`, `理由：${reasons}`));
}

const MEANINGS = new Map([
  ['C', say('correct', '正确')],
  ['I', say('incorrect', '错误')],
  ['P', say('partly correct', '部分正确')],
  ['N', say('no answer', '未作答')],
]);
