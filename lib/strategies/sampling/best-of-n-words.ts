import { COMBINATION_NAMES, counted, formatScore, isTied, say, type Phrase } from '@/lib/core';
import type { SampleScoring } from './sample-scores';

export const NO_SAMPLES = say('No sample is left to choose from.', '没有可供选择的样本了。');

/** Why the sample with this score was taken, among samples with these. */
export function picked(
  best: number | null,
  scores: (number | null)[],
  { scoring, combine }: SampleScoring,
  byHand: boolean,
): Phrase {
  const { length } = scores;
  if (best === null) {
    return say(
      `No sample has a score, so the first of ${length} is taken.`,
      `所有样本都没有分数，因此取 ${length} 个中的第一个。`,
    );
  }
  const score = formatScore(best);
  const { en, zh } = COMBINATION_NAMES[combine];
  const stepwise = scoring === 'steps' ? say(`, by ${en}`, `（按${zh}）`) : say('', '');
  const how = byHand ? say(', with your score', '（计入了你给的分数）') : stepwise;
  const tied = scores.filter((it) => it !== null && isTied(it, best)).length;
  if (tied === 1) {
    return say(
      `The best of ${counted(length, 'sample')} scores ${score}${how.en}.`,
      `${length} 个样本中最好的得 ${score} 分${how.zh}。`,
    );
  }
  const taken = byHand
    ? say('The one that you scored is taken.', '取你打过分的那个。')
    : say('The earliest is taken.', '取最早的那个。');
  return say(
    `${tied} of ${length} samples tie at ${score}${how.en}. ${taken.en}`,
    `${length} 个样本中有 ${tied} 个同得 ${score} 分${how.zh}。${taken.zh}`,
  );
}
