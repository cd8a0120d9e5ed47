import {
  checking,
  joinPhrases,
  say,
  type ActionOf,
  type Answer,
  type Branch,
  type Draft,
  type Performer,
  type Phrase,
  type Proposal,
  type Strategy,
} from '@/lib/core';
import { wordsFor } from '@/lib/thinking';
import { readChain } from '../lines/chain';
import { thinkingQuestion } from './question';
import { readThinkingReply, responseDraft } from './reply';
import { sentencesAfter, textUpTo, withEnds } from './sentences';

/** `closed` ends the thinking at the action's sentence. The rest is the edit that led there. */
export type ThinkArgs = Pick<Branch, 'how' | 'at'> & { closed?: boolean };

const SHOWN = {
  hidden: say(
    'The provider hides whatever this model thought, so only its response is drawn.',
    '提供方隐藏了这个模型的思考，因此只画出它的回复。',
  ),
  summary: say(
    'The provider gives only a summary of this model’s thinking, and that is what is drawn.',
    '提供方只给出这个模型思考的摘要，画出的就是这份摘要。',
  ),
  part: say('The provider withheld part of the thinking.', '提供方隐去了部分思考。'),
  none: say(
    'The reply has no thinking in it, so it is drawn as a plain chain.',
    '回复中没有思考内容，因此画成一条普通的思维链。',
  ),
};
const NO_RESPONSE = say('The model gave no response.', '模型没有给出回复。');
const STOPPED = say('The reply was stopped here.', '回复在这里被停止。');

/** Has the model go on from the end of a sentence, or begin. */
export const think: Performer = async (context, given) => {
  const { tree, problem, spec } = context;
  const action = given as ActionOf<'expand'>;
  const { closed } = action.args as ThinkArgs;
  const question = thinkingQuestion(context, { text: textUpTo(tree, action.node), closed });
  if (spec.options.open) question.thinking!.open = true;
  const [reply] = await context.ask({ ...question, round: action.round, resumable: true });
  if (reply.interrupted) return { type: 'expand', ...keepPart(tree, problem, action, reply) };

  const { thinking, response, cutOff } = readThinkingReply(reply);
  // A person, or a program's own model, does not join its reply to the text so far.
  const gap = !reply.continuation && action.node > 0 && /^\S/.test(thinking) ? ' ' : '';
  const sentences = await checking(context, () =>
    sentencesAfter(tree, problem, action.node, gap + thinking, response),
  );
  if (sentences.length > 0 && response === '') {
    // A model that stops by itself with no response has finished thinking, and is asked for one.
    const isOver = reply.finished && !closed;
    const last = isOver ? { meta: { closed: true } } : { remark: reply.flag ?? NO_RESPONSE };
    return { type: 'expand', ...proposal(action, reply, sentences, last, !isOver) };
  }
  if (sentences.length === 0 && response === '' && reply.finished && !closed && action.node > 0) {
    return think(context, { ...action, args: { ...action.args, closed: true } });
  }
  const isPlain = sentences.length === 0 && action.node === 0;
  const ending = isPlain
    ? await readChain(context, problem.start, { ...reply, text: response })
    : { drafts: [{ ...(await responseDraft(context, reply)), after: lastOf(sentences) }] };
  const drafts = [...sentences, ...ending.drafts];
  return {
    type: 'expand',
    ...ending,
    ...proposal(action, reply, drafts, {}, cutOff && !reply.finished),
  };
};

/** What had arrived when a reply was stopped. The strategy goes on from its last sentence. */
export const keepPart: NonNullable<Strategy['keepPart']> = (tree, problem, action, part) => {
  const { thinking, response } = readThinkingReply(part);
  const sentences = sentencesAfter(tree, problem, action.node, thinking);
  const meta = { interrupted: true, ...(response !== '' && { closed: true }) };
  const kept = proposal(action, part, sentences, { meta, remark: part.flag ?? STOPPED }, true);
  if (response === '') return kept;
  const scrap: Draft = { kind: 'thought', text: response, remark: part.flag ?? STOPPED };
  const fields = { after: lastOf(sentences), origin: part.origin, meta: { scrap: true } };
  return { ...kept, drafts: [...kept.drafts, { ...scrap, ...fields }] };
};

function proposal(
  action: ActionOf<'expand'>,
  reply: Answer,
  drafts: Draft[],
  last: Partial<Draft>,
  cutOff: boolean,
): Proposal {
  const { origin } = reply;
  // The record is of a whole text, and a continuation's count is of its own part.
  const tokens = action.node === 0 && reply.thinkingTokens;
  const isPlain = action.node === 0 && !drafts[0]?.sentence && !reply.interrupted;
  const shown = reply.shown ?? (isPlain ? 'none' : undefined);
  const branch = branchOf(action, reply);
  const record = { ...(shown && { shown }), ...(cutOff && { cutOff }), ...(tokens && { tokens }) };
  const said: (Phrase | false | undefined)[] = [
    Object.keys(branch).length > 0 && wordsFor(branch),
    shown && SHOWN[shown],
    cutOff && reply.flag,
  ];
  const phrases = said.filter((it) => typeof it === 'object');
  const ends = { ...last, ...(Object.keys(record).length > 0 && { thinking: record }) };
  return {
    drafts: withEnds(drafts, { branch }, ends).map((it) => ({ origin, ...it })),
    why: phrases.length > 0 ? joinPhrases(...phrases) : undefined,
  };
}

function branchOf({ node, args }: ActionOf<'expand'>, reply: Answer): Branch {
  const { how, at } = args as ThinkArgs;
  // A model that does not say how it went on cannot be taken to have continued.
  const continuation = reply.continuation ?? (node > 0 ? 'asked-again' : undefined);
  const goesOn = node > 0 || how !== undefined || continuation === 'simulated';
  return {
    ...(how && { how, at }),
    ...(goesOn && continuation && { continuation }),
    ...(reply.prompted && { prompted: true }),
  };
}

function lastOf(drafts: Draft[]): number[] | undefined {
  return drafts.length > 0 ? [drafts.length - 1] : undefined;
}
