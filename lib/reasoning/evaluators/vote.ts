import { z } from 'zod';
import { say, type Context, type Evaluator, type Judgement, type Thought } from '@/lib/core';
import { samplesOption } from '../samples-option';
import { castBallots, inShownOrder, shareOfBallots, unopposed, verifyBallotPrompt } from './ballot';

const VOTERS = 5;
const options = z.strictObject({ samples: samplesOption(VOTERS) });

/** Scores each thought by its share of the votes, in one request. */
export async function holdVote(
  context: Context,
  thoughts: Thought[],
  { round, samples = VOTERS }: { round: number; samples?: number },
): Promise<Judgement[]> {
  if (thoughts.length < 2) return thoughts.map(() => unopposed('vote'));
  const shown = inShownOrder(context, thoughts, round);
  const ballots = await castBallots(context, 'vote', shown, { round, samples });
  return thoughts.map((it) => shareOfBallots('vote', ballots.get(it) ?? [], shown.indexOf(it) + 1));
}

export const vote: Evaluator<z.infer<typeof options>> = {
  id: 'vote',
  title: say('Vote', '投票'),
  summary: say(
    'The model sees all the candidates in shuffled order, and each sample votes for one.',
    '模型看到打乱顺序的全部候选，每个样本投一票。',
  ),
  options,
  asksModel: true,
  grouping: () => 'all',
  verify: verifyBallotPrompt('vote'),
  judge: (context, { thoughts, round }, { samples }) =>
    holdVote(context, thoughts, { round, samples }),
};
