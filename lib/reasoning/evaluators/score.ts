import { z } from 'zod';
import { clip, field, inLanguage, merged, say } from '@/lib/core';
import { literal, oneOf, reasonThen } from '../prompts/grammar';
import { findField } from '../replies/json';
import { plainReply } from '../replies/lines';
import { isBareScore, readScore } from '../replies/score';
import { samplesOption } from '../samples-option';
import { ratingEvaluator, thriftOptions } from './by-model';
import { objectSchema } from './rating-method';

export function scaleOption(usual: number): z.ZodDefault<z.ZodNumber> {
  const label = field(say('Scale', '满分'), say('The highest score.', '分数的上限。'));
  return z.number().min(1).max(1000).default(usual).meta(label);
}

/** A share of the scale as a model would write it: whole, unless the scale is too short. */
export function onScale(worth: number, scale: number): number {
  return Number((worth * scale).toFixed(scale < 10 ? 1 : 0));
}

/** GBNF for the marks that `onScale` gives. */
export function marksOn(scale: number): string {
  const each = scale < 10 ? 10 : 1;
  return oneOf(Array.from({ length: Math.floor(scale * each) + 1 }, (_, i) => i / each));
}

const REASON_LENGTH = 240;

export function reasonIn(reply: string): string | undefined {
  if (isBareScore(reply)) return undefined;
  const stated = findField(reply, ['reason', 'reasoning', 'explanation', '理由'])?.value;
  const reason =
    typeof stated === 'string'
      ? stated
      : plainReply(reply).text.match(/(?:\breason(?:ing)?|理由) ?:\s?(.+)/i)?.[1];
  return reason ? clip(reason, REASON_LENGTH) : undefined;
}

const LABEL = say('Score: ', '分数：');

const options = z.strictObject({
  samples: samplesOption(1),
  scale: scaleOption(100),
  ...thriftOptions,
});

export const scoreEvaluator = ratingEvaluator<z.infer<typeof options>>(
  {
    id: 'score',
    title: say('Score', '打分'),
    summary: say(
      'The model gives each thought a number on a scale, with a reason.',
      '模型按给定的满分为每个想法打分，并说明理由。',
    ),
    options,
  },
  ({ scale }, { spec }) => ({
    id: 'score',
    format: say(
      `Score it from 0 (hopeless) to ${scale} (certain to succeed). Reply with one JSON object that has "reason", your working in a sentence or two, and then "score", a number.`,
      `请打分：0 表示毫无希望，${scale} 表示必定成功。请用一个 JSON 对象回复：先写 "reason"（一两句推演），再写 "score"（一个数字）。`,
    ),
    lineFormat: say(
      `"Score: N", where N runs from 0 (hopeless) to ${scale} (certain to succeed)`,
      `“分数：N”，N 从 0（毫无希望）到 ${scale}（必定成功）`,
    ),
    variables: { scale: String(scale) },
    grammar: reasonThen([['score', marksOn(scale)]]),
    lineGrammar: `${literal(inLanguage(LABEL, spec.language))} ${marksOn(scale)}`,
    replySchema: objectSchema({ reason: 'string', score: 'number' }),
    read: (text) => merged(readScore(text, scale), { reason: reasonIn(text) }),
    rehearse: ({ worth }, reason) => JSON.stringify({ reason, score: onScale(worth, scale) }),
    rehearseLine: ({ worth }) => inLanguage(LABEL, spec.language) + onScale(worth, scale),
    raw: (total, count) => (total / count) * scale,
  }),
);
