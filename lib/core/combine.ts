import { z } from 'zod';
import { say, type Phrase } from './phrase';

export const combinationSchema = z.enum(['min', 'last', 'product', 'mean']);
export type Combination = z.infer<typeof combinationSchema>;

/** A solution's score from its steps' scores. Unscored steps are left out; null if all are. */
export function combine(scores: readonly (number | null)[], by: Combination): number | null {
  const read = scores.filter((score) => score !== null);
  if (read.length === 0) return null;
  if (by === 'last') return read[read.length - 1];
  if (by === 'min') return read.reduce((a, b) => Math.min(a, b));
  if (by === 'product') return read.reduce((a, b) => a * b);
  return read.reduce((a, b) => a + b) / read.length;
}

/** Each follows "by". */
export const COMBINATION_NAMES: Record<Combination, Phrase> = {
  min: say('the lowest step', '最低一步的分数'),
  last: say('the last step', '最后一步的分数'),
  product: say('the product of the steps', '各步分数之积'),
  mean: say('the mean of the steps', '各步的平均分'),
};
