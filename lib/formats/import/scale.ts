import { say, type Judgement, type Phrase } from '@/lib/core';

/** Turns a source's figures into scores from 0 to 1. */
export interface ScoreScale {
  judge(raw: number): Judgement;
  /** How the figures were changed, if they were. */
  note?: Phrase;
}

/**
 * For a judge of solutions, whose middle parts "sound" from "flawed": 0 among logits, 50 among
 * percentages. The map is a straight line, so that it keeps the order of means too.
 */
export function judgeScale(figures: readonly number[]): ScoreScale {
  const low = figures.reduce((a, b) => Math.min(a, b), Infinity);
  const high = figures.reduce((a, b) => Math.max(a, b), -Infinity);
  if (low < 0 && high > 0) return rangeScale([Math.min(low, -high), Math.max(high, -low)]);
  const top = [10, 100].find((it) => low >= 0 && high > it / 2 && high <= it);
  return rangeScale(top ? [top] : figures);
}

/** Leaves figures from 0 to 1 alone. Others are spread over that range, in the same order. */
export function rangeScale(figures: readonly number[], evaluator = 'score'): ScoreScale {
  const low = figures.reduce((a, b) => Math.min(a, b), 0);
  const high = figures.reduce((a, b) => Math.max(a, b), low < 0 ? -Infinity : 1);
  if (low === 0 && high === 1) return { judge: (raw) => ({ evaluator, score: raw }) };
  // Halved, so that the span of two huge figures stays finite.
  const span = high / 2 - low / 2;
  return {
    judge: (raw) => ({ evaluator, score: span > 0 ? (raw / 2 - low / 2) / span : 1, raw }),
    note: say(
      `Scores were scaled so that ${low} is 0 and ${high} is 1. Each thought keeps its raw figure.`,
      `分数已缩放：${low} 对应 0，${high} 对应 1。每个想法都保留了原始数值。`,
    ),
  };
}
