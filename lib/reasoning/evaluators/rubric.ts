import { z } from 'zod';
import { field, isRecord, rule, say, type Json } from '@/lib/core';
import { literal, reasonThen } from '../prompts/grammar';
import { fieldOf, findField, findJson } from '../replies/json';
import { plainReply } from '../replies/lines';
import { readScore, type ScoreReading } from '../replies/score';
import { samplesOption } from '../samples-option';
import { ratingEvaluator, thriftOptions } from './by-model';
import { objectSchema, type RatingReading } from './rating-method';
import { marksOn, onScale, reasonIn, scaleOption } from './score';

const MOST_CRITERIA = 20;
/** The default criteria. A model that answers in Chinese may translate their names. */
const IN_CHINESE = new Map([
  ['feasibility', '可行性'],
  ['coherence', '连贯性'],
  ['progress', '进展'],
  ['creativity', '创造性'],
]);

const options = z.strictObject({
  samples: samplesOption(1),
  scale: scaleOption(10),
  criteria: z
    .record(z.string().trim().min(1).max(80), z.number().positive().max(1e6))
    .refine(
      (criteria) => {
        const { length } = Object.keys(criteria);
        return length > 0 && length <= MOST_CRITERIA;
      },
      rule(say(`give 1 to ${MOST_CRITERIA} criteria`, `请给出 1 到 ${MOST_CRITERIA} 个评分项`)),
    )
    .default({ feasibility: 4, coherence: 2, progress: 3, creativity: 1 })
    .meta(field(say('Criteria', '评分项'), say('Each name with its weight.', '每一项及其权重。'))),
  ...thriftOptions,
});
type Options = z.infer<typeof options>;

export const rubric = ratingEvaluator<Options>(
  {
    id: 'rubric',
    title: say('Rubric', '分项评分'),
    summary: say(
      'The model scores each thought on several criteria, which are weighed together.',
      '模型按几个评分项分别打分，再加权平均。',
    ),
    options,
  },
  (settings) => {
    const { scale } = settings;
    const names = Object.keys(settings.criteria);
    const shape = names.map((name) => `${JSON.stringify(name)}: N`).join(', ');
    const line = names.map((name) => `${name}: N`).join(', ');
    // The criteria lean to either side of the opinion in turn.
    const marks = (worth: number): [string, number][] =>
      names.map((name, i) => [name, onScale(worth + (i % 2 === 0 ? -0.04 : 0.04), scale)]);
    return {
      id: 'rubric',
      format: say(
        `Score it on each criterion, from 0 (worst) to ${scale} (best). Reply with one JSON object that has "reason", your working in a sentence or two, and then a number for each: ${shape}`,
        `请逐项打分，从 0（最差）到 ${scale}（最好）。请用一个 JSON 对象回复：先写 "reason"（一两句理由），再给每一项一个数字：${shape}`,
      ),
      lineFormat: say(
        `"${line}", where each N runs from 0 (worst) to ${scale} (best)`,
        `“${line}”，每个 N 从 0（最差）到 ${scale}（最好）`,
      ),
      variables: { scale: String(scale), criteria: names.join(', '), shape, line },
      grammar: reasonThen(names.map((name) => [name, marksOn(scale)])),
      lineGrammar: names.map((name) => `${literal(`${name}: `)} ${marksOn(scale)}`).join(' ", " '),
      replySchema: objectSchema({
        reason: 'string',
        ...Object.fromEntries(names.map((name) => [name, 'number'])),
      }),
      read: (text) => readRubric(text, settings),
      rehearse: ({ worth }, reason) =>
        JSON.stringify({ reason, ...Object.fromEntries(marks(worth)) }),
      rehearseLine: ({ worth }) =>
        marks(worth)
          .map((mark) => mark.join(': '))
          .join(', '),
      raw: (total, count) => (total / count) * scale,
    };
  },
);

/** The weighted mean of the criteria that could be read. The others are flagged, never 0. */
function readRubric(reply: string, { criteria, scale }: Options): RatingReading {
  const marks = Object.entries(criteria).map(([name, weight]) => {
    const names = [name.toLowerCase(), IN_CHINESE.get(name) ?? name];
    return { name, weight, ...readCriterion(reply, names, scale) };
  });
  const read = marks.flatMap(({ value, ...mark }) => (value === null ? [] : [{ ...mark, value }]));
  const missing = marks.flatMap(({ name, value }) => (value === null ? [name] : [])).join(', ');
  const flag = missing
    ? say(
        `No score on the scale was found for: ${missing}.`,
        `没有找到这些项的有效分数：${missing}。`,
      )
    : undefined;
  if (read.length === 0) return { value: null, flag };
  const total = read.reduce((sum, { value, weight }) => sum + value * weight, 0);
  const weights = read.reduce((sum, { weight }) => sum + weight, 0);
  return {
    value: Math.min(1, total / weights),
    label: read.map(({ name, label }) => `${name} ${label}`).join(', '),
    flag,
    reason: reasonIn(reply),
    span: findJson(reply).at(-1)?.span,
  };
}

function readCriterion(reply: string, names: string[], scale: number): ScoreReading {
  const nested = findField(reply, ['scores', 'criteria'])?.value ?? null;
  const stated: Json | undefined = findField(reply, names)?.value ?? fieldOf(nested, names);
  if (isRecord(stated)) return readScore(JSON.stringify(stated), scale);
  if (stated !== undefined) return readScore(`Score: ${stated}`, scale);

  const text = plainReply(reply).text.toLowerCase().replaceAll('|', ':');
  const readings = names
    .flatMap((name) => text.split(name).slice(1))
    .map((after) => readScore(`Score: ${after.split('\n', 1)[0].replace(/^ ?-(?= )/, '')}`, scale));
  return readings.findLast(({ label }) => label !== undefined) ?? { value: null };
}
