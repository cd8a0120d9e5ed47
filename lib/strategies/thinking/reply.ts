import type { Answer, Context, Draft, Sample } from '@/lib/core';
import { replyLines } from '@/lib/reasoning';
import { splitReply as splitThinking } from '@/lib/thinking/forms';
import { splitAnswer } from '../lines/answers';
import { answerFrom } from '../lines/chain';

export interface ThinkingReply extends Pick<Sample, 'continuation' | 'shown' | 'prompted'> {
  /** Only what is new, with the white space that joins it to the text so far. */
  thinking: string;
  response: string;
  /** It met a token limit, or is not whole for another reason. */
  cutOff: boolean;
}

/** The parts of a reply to `thinkingQuestion`. A person, or a program's own model, may use tags. */
export function readThinkingReply(sample: Sample): ThinkingReply {
  const { continuation, shown, prompted, reasoning, text, flag } = sample;
  const { thinking, response, lead } =
    reasoning === undefined
      ? splitThinking(text)
      : { thinking: reasoning, response: text, lead: '' };
  return {
    ...{ thinking, continuation, shown, prompted, cutOff: flag !== undefined },
    response: `${lead}\n\n${response}`.trim(),
  };
}

/** The response as a checked answer, which keeps all of its text. */
export async function responseDraft(context: Context, reply: Answer): Promise<Draft> {
  const { problem } = context;
  const { response } = readThinkingReply(reply);
  const { working, answer } = splitAnswer(response, problem);
  // A problem that compares free text finds a boxed or bold answer anywhere in it.
  const unlabelled = problem.sameAnswer ? { text: response } : replyLines(working).at(-1);
  const stated = answer ?? (reply.flag ? undefined : unlabelled) ?? { text: '' };
  const place = answer ? 'first' : 'last';
  const draft = await answerFrom(context, { ...reply, text: response }, stated, place);
  return { ...draft, text: response || draft.text, origin: reply.origin };
}
