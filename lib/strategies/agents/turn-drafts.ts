import {
  inLanguage,
  say,
  type Answer,
  type Context,
  type Draft,
  type Phrase,
  type Proposal,
  type Thought,
  type ToolCall,
} from '@/lib/core';
import { replyBody } from '@/lib/reasoning';
import { THINKING_TOOL } from '@/lib/tools';
import { answerDraft, withFlag } from '../lines/answers';
import type { Calling } from './conversation';
import { readTextTurn } from './read-turn';
import { referencesOf, thinkingDraft, toldIn } from './thinking';
import { runCall, toolNamed, type OfferedTool } from './toolset';
import { actionDraft } from './trail';

/** Where a turn is taken. */
export interface TurnContext {
  context: Context;
  calling: Calling;
  thinks: boolean;
  offers: OfferedTool[];
  trail: Thought[];
  tips: number[];
  round: number;
}

const INVENTED = say(
  'The reply went on past its action and invented what followed. That part was dropped.',
  '回复在行动之后还继续往下写，编造了后面的内容。这部分已被丢弃。',
);
const FORMAT_ERRORS: Record<Calling, Phrase> = {
  text: say(
    'Format error: write "Action:" and "Action Input:" lines to use a tool, or a "Final Answer:" line to finish.',
    '格式错误：使用工具请写“Action:”和“Action Input:”两行；结束请写一行“Final Answer:”。',
  ),
  functions: say(
    'Format error: call a tool, or give a "Final Answer:" line to finish.',
    '格式错误：请调用工具，或写一行“Final Answer:”来结束。',
  ),
};

/** A reply as thoughts: what it says, in a chain, and then its actions side by side or its answer. */
export async function readTurn(setting: TurnContext, reply: Answer): Promise<Proposal> {
  const { context, calling, tips } = setting;
  const body = replyBody(reply.text).text;
  const text = readTextTurn(reply.text);
  const called = withOwnIds(reply.toolCalls ?? []);
  const calls = called.length > 0 ? called : text.call ? [text.call, ...(text.others ?? [])] : [];
  // With function calling, a whole reply that calls nothing is the answer.
  const unlabelled = calling === 'functions' && !reply.flag ? body : undefined;
  const answer = calls.length > 0 ? undefined : text.answer || unlabelled;

  const drafts: Draft[] = [];
  const next = (): Pick<Draft, 'parents' | 'after'> =>
    drafts.length === 0 ? { parents: tips } : { after: [drafts.length - 1] };
  const add = (draft: Draft): number => drafts.push({ ...draft, ...next() });

  if (calls.length === 0 && !answer) {
    const failure = inLanguage(FORMAT_ERRORS[calling], context.spec.language);
    add({ kind: 'thought', text: body || '…', remark: reply.flag });
    add({ kind: 'observation', text: failure, meta: { failed: true } });
  } else if (answer) {
    if (text.thought && answer !== body) add({ kind: 'thought', text: text.thought });
    add(withFlag(await answerDraft(context, answer, text.answer ? 'first' : 'last'), reply.flag));
  } else {
    if (text.thought) add({ kind: 'thought', text: text.thought });
    const others = setting.thinks ? await think(setting, calls, drafts, next) : calls;
    const place = next();
    const remark = text.invented && called.length === 0 ? INVENTED : reply.flag;
    for (const call of others) drafts.push({ ...actionDraft(call), ...place, remark });
  }

  if (reply.carry !== undefined) drafts[0].meta = { ...drafts[0].meta, carry: reply.carry };
  return {
    drafts: drafts.map((draft) => ({ ...draft, origin: reply.origin })),
    ignored: text.invented?.split('\n').filter(Boolean),
    why: text.invented ? INVENTED : undefined,
  };
}

/** Some servers leave ids empty or repeat them. Such a call is named after its thought. */
function withOwnIds(calls: ToolCall[]): ToolCall[] {
  const ids = calls.map(({ id }) => id);
  return calls.map((call, i) => (ids.indexOf(call.id) === i ? call : { ...call, id: '' }));
}

/**
 * Tells the server each thought, in order, and adds it to the drafts. Gives back the other calls,
 * with any that the server refused: those become actions, so that the model observes the error.
 */
async function think(
  { context, offers, trail, tips, round }: TurnContext,
  calls: ToolCall[],
  drafts: Draft[],
  next: () => Pick<Draft, 'parents' | 'after'>,
): Promise<ToolCall[]> {
  const told = toldIn(context, trail);
  const others: ToolCall[] = [];
  for (const call of calls) {
    const history = told.map(({ args }) => args);
    const occasion = { round: [round, history.length], history };
    const isThought = toolNamed(offers, call.name)?.name === THINKING_TOOL;
    const result = isThought ? await runCall(context, offers, call, occasion) : undefined;
    if (!result?.args || result.failed) {
      others.push(call);
      continue;
    }
    const { args, text: reply } = result;
    const { before, ...draft } = thinkingDraft(context, { call, args, reply }, told);
    const { origin, revised } = referencesOf(args, told);
    const refs = revised && 'id' in revised.place ? [revised.place.id] : undefined;
    const index = drafts.length;
    if (origin) {
      const { place } = origin;
      const from = 'id' in place ? { parents: [place.id] } : { after: [place.index] };
      const meta = { ...draft.meta, follows: index === 0 ? tips : 'previous' };
      drafts.push({ ...draft, ...from, refs, meta });
    } else {
      drafts.push({ ...draft, ...next(), refs });
    }
    told.push({ place: { index }, args, state: draft.state, before });
  }
  return others;
}
