import { clip, say, type BodyOf, type Draft, type Phrase, type Source } from '@/lib/core';

/** What a source says of how a run went, beside `source.trial`. */
export interface RecordedVerdict {
  /** The grader's reasons, or how the run was judged. */
  why?: Phrase;
  /** What ended the run before its time. */
  error?: string;
  /** A limit that ended it. */
  limit?: string;
  /** For a run that is judged by its answer: what the grader took for it, and held it against. */
  graded?: { answer?: string; expected: string };
}

type Ending = Omit<BodyOf<'end'>, 'type'>;

const UNJUDGED = say(
  'The agent replied. The record does not say whether it did well.',
  '智能体已作出回复，记录中没有说明它做得如何。',
);
const UNFINISHED = say(
  'The record ends here, with no last reply from the agent.',
  '记录到此结束，智能体没有给出最后的回复。',
);

/** How a run ends, given its line from the last thought up. Its last reply is made its answer. */
export function agentEnding(
  line: { id: number; draft: Draft }[],
  { source: { trial }, why, limit, graded, ...verdict }: RecordedVerdict & { source: Source },
): Ending {
  const node = line[0].id;
  const passed = trial?.passed;
  const own = line.find(({ draft }) => draft.speaker?.role === 'assistant')?.draft;
  const error = verdict.error ?? (passed === undefined ? own?.error : undefined);
  const isReply = own?.kind === 'message' && own.text !== '' && !own.error && !error;
  const answer = graded?.answer ?? (isReply ? own.text : undefined);
  if (isReply) {
    const key = graded && passed !== undefined && { expected: graded.expected, how: why };
    own.kind = 'answer';
    own.final = { answer: answer!, right: key ? passed : null, ...key };
  }
  const judged = why ?? rewardPhrase(trial?.reward, passed);
  if (passed) return { outcome: 'solved', node, answer, why: judged! };
  if (error) {
    const shown = clip(error, 600);
    return {
      outcome: 'exhausted',
      failed: true,
      node,
      why: say(`It ended in an error: ${shown}`, `运行因错误而结束：${shown}`),
    };
  }
  if (passed === false) return { outcome: 'exhausted', failed: true, node, why: judged! };
  if (limit) return { outcome: 'budget', node, why: judged ?? limitPhrase(limit) };
  if (answer === undefined) return { outcome: 'stopped', node, why: judged ?? UNFINISHED };
  return { outcome: 'answered', node, answer, why: judged ?? UNJUDGED };
}

/** Only the ends of a scale that stops at 1 are plainly a pass or a failure. */
export function passedBy(reward: number | undefined, isUnitScale: boolean): boolean | undefined {
  if (reward === undefined || !isUnitScale) return undefined;
  return reward > 1 - 1e-6 ? true : reward === 0 || reward === -1 ? false : undefined;
}

export function limitPhrase(limit: string): Phrase {
  return say(`It reached a limit: ${limit}.`, `运行达到了上限：${limit}。`);
}

function rewardPhrase(reward?: number, passed?: boolean): Phrase | undefined {
  if (reward === undefined) {
    if (passed === undefined) return undefined;
    return passed
      ? say('The record says that it passed.', '记录表明它通过了。')
      : say(
          'The record says that it failed, and gives no reason.',
          '记录表明它没有通过，但未给出原因。',
        );
  }
  if (passed) return say(`It passed, with a reward of ${reward}.`, `它通过了，奖励为 ${reward}。`);
  if (passed === false) return say(`Its reward was ${reward}.`, `它得到的奖励为 ${reward}。`);
  return say(
    `Its reward was ${reward}, which is not plainly a pass or a failure.`,
    `它得到的奖励为 ${reward}，看不出是通过还是失败。`,
  );
}
