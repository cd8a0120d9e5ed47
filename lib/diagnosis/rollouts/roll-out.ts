import {
  joinPhrases,
  say,
  type Answer,
  type Context,
  type Draft,
  type Question,
  type Thought,
} from '@/lib/core';
import { stateOf } from '@/lib/reasoning';
import { splitAnswer } from '@/lib/strategies/lines/answers';
import { STEP_BY_STEP } from '@/lib/strategies/sampling/prompt-styles';
import { thinkingQuestion } from '@/lib/strategies/thinking/question';
import { readThinkingReply, responseDraft } from '@/lib/strategies/thinking/reply';
import { questionFor, type RolloutPlan } from './continuation';
import type { Rollout, RolloutSet } from './replies';

const UNFINISHED = say('It stops before it gives an answer.', '它还没有给出答案就结束了。');
const UNCHECKED = say('Its answer could not be checked.', '它的答案无法检验。');

/** Asks for one set of rollouts of a thought, and checks each. `pass` counts the job's earlier sets of it. */
export async function rollOut(
  plan: RolloutPlan,
  context: Context,
  from: Thought,
  { samples, round, pass }: { samples: number; round: number; pass: number },
): Promise<Omit<RolloutSet, 'job' | 'node' | 'model'>> {
  const offset = pass * samples;
  const question = { ...questionFor(plan, from), samples, round, offset };
  const replies = await context.ask(question);
  const parts = [...question.messages.map(({ content }) => content), question.thinking?.soFar];
  const prompt = parts.filter(Boolean).join('\n\n');
  if (!plan.isTrace) {
    return {
      prompt,
      rollouts: await Promise.all(replies.map((it) => readChain(context, from, it))),
    };
  }
  const read = replies.map((it, index) =>
    readThinking(context, { ...question, offset: offset + index }, it),
  );
  // A model that does not say how it went on cannot be taken to have continued.
  const hows = replies.map((it) => it.continuation ?? (from.id > 0 ? 'asked-again' : undefined));
  const continuation = hows.includes('asked-again') ? 'asked-again' : hows[0];
  return { prompt, pass, continuation, rollouts: await Promise.all(read) };
}

async function readChain(context: Context, from: Thought, reply: Answer): Promise<Rollout> {
  const { drafts } = await STEP_BY_STEP.read(context, stateOf(context, from), reply);
  const last = drafts[drafts.length - 1];
  const rollout = { ...checked(reply, last), span: last.origin?.span };
  const trailsOff = rollout.right === false && !statesAnswer(reply.text, rollout.answer, context);
  return trailsOff ? { ...rollout, right: null, why: UNFINISHED } : rollout;
}

/** As in a run, a model that stops thinking by itself with no response is then asked for one. */
async function readThinking(
  context: Context,
  { thinking: asked, round, offset }: Question,
  first: Answer,
): Promise<Rollout> {
  const { thinking, response } = readThinkingReply(first);
  const closing = (): Question =>
    thinkingQuestion(context, { text: asked!.soFar + thinking, closed: true });
  const [reply] =
    response === '' && first.finished
      ? await context.ask({ ...closing(), round, offset })
      : [first];
  const text = readThinkingReply(reply).response;
  return {
    ...checked({ ...reply, text }, await responseDraft(context, reply)),
    ...(thinking && { thinking }),
  };
}

function checked({ text, flag }: Answer, { final, remark }: Draft): Rollout {
  const read = { text, answer: final?.answer ?? '' };
  if (flag || !final?.answer) return { ...read, right: null, why: flag ?? remark };
  if (final.right !== null) return { ...read, right: final.right };
  return { ...read, right: null, why: final.how ? joinPhrases(UNCHECKED, final.how) : UNCHECKED };
}

/** With no label the last line stands for the answer, but it may be a refusal, or one more step. */
function statesAnswer(reply: string, lastLine: string, { problem }: Context): boolean {
  return splitAnswer(reply, problem).answer !== undefined || /^[^=]*\d[^=]*$/.test(lastLine);
}
