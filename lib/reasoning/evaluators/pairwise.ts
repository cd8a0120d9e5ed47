import { z } from 'zod';
import { field, say, type Evaluator, type Reading, type Thought } from '@/lib/core';
import { samplesOption } from '../samples-option';
import { castBallots, inShownOrder, shareOfBallots, unopposed, verifyBallotPrompt } from './ballot';

const options = z.strictObject({
  samples: samplesOption(1),
  rounds: z
    .int()
    .min(1)
    .max(50)
    .default(2)
    .meta(
      field(
        say('Rounds', '轮数'),
        say('In a round each candidate meets two others.', '每一轮里，每个候选与另外两个比较。'),
      ),
    ),
});

export const pairwise: Evaluator<z.infer<typeof options>> = {
  id: 'pairwise',
  title: say('Pairwise', '两两比较'),
  summary: say(
    'The model compares the candidates two at a time. The score is the share of wins.',
    '模型每次比较两个候选，分数是获胜的比例。',
  ),
  options,
  asksModel: true,
  grouping: () => 'all',
  verify: verifyBallotPrompt('pairwise'),

  async judge(context, { thoughts, round }, { samples, rounds }) {
    if (thoughts.length < 2) return thoughts.map(() => unopposed('pairwise'));
    const pairs = pairings(inShownOrder(context, thoughts, round), rounds);
    const matches = pairs.map((pair) => castBallots(context, 'pairwise', pair, { round, samples }));
    const results = new Map<Thought, Reading[]>();
    for (const match of await Promise.all(matches)) {
      for (const [thought, readings] of match) {
        results.set(thought, [...(results.get(thought) ?? []), ...readings]);
      }
    }
    return thoughts.map((thought) => shareOfBallots('pairwise', results.get(thought) ?? []));
  },
};

/** Neighbours on a ring, so that each is shown first as often as second, and no pair meets twice. */
function pairings(ring: Thought[], rounds: number): Thought[][] {
  const { length } = ring;
  const gaps = Array.from({ length: Math.min(rounds, Math.floor(length / 2)) }, (_, i) => i + 1);
  return gaps.flatMap((gap) =>
    ring
      .slice(0, gap * 2 === length ? gap : length)
      .map((thought, i) => [thought, ring[(i + gap) % length]]),
  );
}
