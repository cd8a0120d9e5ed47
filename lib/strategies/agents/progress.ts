import {
  clip,
  say,
  scoreOf,
  type ActionOf,
  type Performer,
  type Phrase,
  type Thought,
} from '@/lib/core';
import { PASS_MARK } from '../lines/guide';
import { messagesFor, ownPrompt, TEMPERATURE, thoughtsIn } from '../lines/prompting';
import { judgementOf, rehearseVerdict, YES_OR_NO, yesOrNoGrammar } from '../lines/yes-or-no';
import { exchangesIn, metaOf, turnsOf, type ToolExchange } from './trail';

const PATIENCE = 3;

/** Why an agent should be stopped after these turns, if it should. */
export function stuck(turns: Thought[][]): Phrase | undefined {
  const failures = exchangesIn(turns.flat()).filter(({ result }) => result?.failed);
  const [last] = exchangesIn(turns.at(-1) ?? []).filter(({ result }) => result?.failed);
  const latest = progressOf(turns).slice(-PATIENCE);
  const repeats = last && failures.filter((it) => signatureOf(it) === signatureOf(last)).length > 1;
  if (repeats && !latest.at(-1)) {
    const call = clip(`${last.call.name}(${last.call.arguments})`, 80);
    return say(
      `Stopped: the model repeated a call that had already failed, ${call}.`,
      `已停止：模型重复了一次已经失败的调用 ${call}。`,
    );
  }
  if (latest.length < PATIENCE || latest.includes(true)) return undefined;
  return say(
    `Stopped: ${PATIENCE} steps in a row made no progress.`,
    `已停止：连续 ${PATIENCE} 步没有进展。`,
  );
}

/** A turn makes progress when a call tells it something new, unless a score says otherwise. */
function progressOf(turns: Thought[][], scored = true): boolean[] {
  const seen = new Set<string>();
  return turns.map((turn) => {
    const learned = exchangesIn(turn).filter(({ result }) => result && !result.failed);
    const known = seen.size;
    for (const exchange of learned) seen.add(signatureOf(exchange));
    const score = scored ? turn.map(scoreOf).findLast((it) => it !== null) : undefined;
    return score === undefined ? seen.size > known : score >= PASS_MARK;
  });
}

/** The thinking server's reply counts its thoughts, so only their wording tells a repeat. */
function signatureOf({ call, result, thought }: ToolExchange): string {
  return JSON.stringify(thought ?? [call.name, call.arguments.replace(/\s/g, ''), result?.text]);
}

const JUDGE = say(
  `{{problem}}\n\nAn agent has taken these steps:\n{{transcript}}\n\nDid its last step bring it closer to the answer? ${YES_OR_NO.en}`,
  `{{problem}}\n\n一个智能体已经执行了这些步骤：\n{{transcript}}\n\n它的最后一步是否更接近答案？${YES_OR_NO.zh}`,
);

export const PROGRESS_PROMPT = ownPrompt({ id: 'progress', template: JUDGE }, 'transcript');

export const judgeProgress: Performer = async (context, action) => {
  const { tree, spec } = context;
  const [node] = (action as ActionOf<'score'>).nodes;
  const trail = thoughtsIn(tree, action, 'trail');
  const lines = trail.map(
    (it) => `${it.kind}${metaOf(it).failed ? ' (failed)' : ''}: ${clip(it.text, 400)}`,
  );
  const about = tree.thoughts[0];
  const variables = { transcript: lines.join('\n') };
  const helped = progressOf(turnsOf(trail), false).at(-1) === true;
  const [reply] = await context.ask({
    role: 'critic',
    ...messagesFor(context, {
      role: 'critic',
      id: 'progress',
      template: JUDGE,
      about,
      variables,
      grammar: yesOrNoGrammar(spec.language),
    }),
    temperature: TEMPERATURE,
    rehearse: (stage) => rehearseVerdict(stage, helped, 0.1, spec.language),
  });
  return { type: 'score', scores: [{ node, judgement: judgementOf(reply) }] };
};
