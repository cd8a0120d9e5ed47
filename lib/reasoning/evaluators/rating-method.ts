import {
  merged,
  say,
  type Answer,
  type Json,
  type Judgement,
  type Phrase,
  type Reading,
} from '@/lib/core';
import type { Opinion } from '../practice/opinion';
import type { TextRange } from '../replies/lines';

export interface RatingReading extends Omit<Reading, 'origin'> {
  span?: TextRange;
  /** The model's reason, where the reply keeps it apart. */
  reason?: string;
}

/** One way to have a model rate a thought: what it is told, how it is read, and how it is played. */
export interface RatingMethod {
  id: string;
  /** `{{format}}`: how to reply about one thought. */
  format: Phrase;
  /** What to write for each of several thoughts, on its line. */
  lineFormat: Phrase;
  variables?: Record<string, string>;
  /** GBNF for a reply about one thought, and for the end of a line about one of several. */
  grammar: string;
  lineGrammar: string;
  replySchema?: Record<string, Json>;
  /** `whole` is false for a reply that was cut off. */
  read(text: string, whole: boolean): RatingReading;
  /** The practice model's reply about one thought, and its line about one of several. */
  rehearse(opinion: Opinion, reason: string): string;
  rehearseLine(opinion: Opinion): string;
  /** The figure before scaling, from the readable samples' values. */
  raw(total: number, count: number): number;
}

export type SampleReading = Reading & { reason?: string };

/** Reads one sample, or the part of it that `within` marks. */
export function readSample(
  method: RatingMethod,
  answer: Answer,
  within?: TextRange,
): SampleReading {
  const [from, to] = within ?? [0, answer.text.length];
  const { span, flag, ...reading } = method.read(answer.text.slice(from, to), !answer.flag);
  const origin = merged(answer.origin, {
    span: span && ([from + span[0], from + span[1]] as TextRange),
  });
  return merged(reading, { flag: answer.flag ?? flag, origin });
}

/** The mean of the readable samples. With none, the thought is unscored, which is not 0. */
export function judgementFrom(method: RatingMethod, samples: SampleReading[]): Judgement {
  const readings = samples.map(({ reason, ...reading }) => reading);
  const values = samples.map(({ value }) => value).filter((value) => value !== null);
  if (values.length === 0) return { evaluator: method.id, score: null, readings, why: UNREAD };
  const total = values.sort((a, b) => a - b).reduce((sum, value) => sum + value, 0);
  const reason = samples.find((sample) => sample.reason && sample.value !== null)?.reason;
  return {
    evaluator: method.id,
    score: steady(total / values.length),
    raw: steady(method.raw(total, values.length)),
    readings,
    why: reason ? { en: reason } : undefined,
  };
}

export const UNREAD = say(
  'No sample could be read, so the thought has no score.',
  '没有一个样本能被解析，所以这个想法没有分数。',
);

/** Drops rounding noise, because ties decide searches and equal opinions must tie exactly. */
function steady(value: number): number {
  return Number(value.toPrecision(12));
}

/** A JSON Schema for an object with exactly these fields, as strict servers want it. */
export function objectSchema(types: Record<string, string>): Record<string, Json> {
  const properties = Object.entries(types).map(([name, type]) => [name, { type }]);
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: Object.keys(types),
    additionalProperties: false,
  };
}
