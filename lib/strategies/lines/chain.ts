import {
  draftStep,
  merged,
  say,
  type Answer,
  type Context,
  type Draft,
  type Json,
  type Problem,
  type Proposal,
  type Thought,
  type Tree,
} from '@/lib/core';
import { readSteps, replyBody, replyLines, type Excerpt } from '@/lib/reasoning';
import { answerDraft, claimIn, splitAnswer, withFlag } from './answers';

// The problem comes after the formats, or a small model solves their examples instead.
export const CHAIN_PROMPT = say(
  'Work out the problem below step by step, one step a line. How to write a step: {{stepFormat}}\nEnd with "Answer: " and then the answer, in this form: {{answerFormat}}\n\nThe problem: {{problem}}\n\n{{notes}}Write your steps.',
  '请一步一步地求解下面的问题，每步一行。步骤的写法：{{stepFormat}}\n最后写“答案：”，后面写出答案，格式：{{answerFormat}}\n\n问题：{{problem}}\n\n{{notes}}请写出你的步骤。',
);

const CUT = say('The answer itself may be incomplete.', '答案本身可能不完整。');

/** A step that is believed, legal or not. It never ends its line: the answer does that. */
export function believedStep(problem: Problem, from: Json, text: string): Draft {
  // A line that has reached its end may start over, or only talk about its result.
  const state = problem.standing(from).is === 'open' ? from : problem.start;
  const { legal } = problem.advance(state, text);
  if (state !== from && !legal) return { kind: 'thought', text, state: from };
  const draft = draftStep(problem, state, text, false);
  if (!legal) return { ...draft, ruling: 'illegal' };
  const standing = problem.standing(draft.state ?? state);
  return standing.is === 'dead-end' ? { ...draft, remark: standing.why } : draft;
}

/** Only a line's first wrong step is ruled on, since the later ones may follow from it. */
export function unruled(draft: Draft): Draft {
  return { ...draft, ruling: undefined };
}

/** Reads a reply as steps from a state, each the child of the one before, and then its answer. */
export async function readChain(context: Context, from: Json, reply: Answer): Promise<Proposal> {
  const { problem, options } = context;
  const { working, answer } = splitAnswer(reply.text, problem);
  const { steps, ignored } = readSteps(working, (line) => problem.isStep(line));
  const drafts: Draft[] = [];
  let state = from;
  let checking = options.checks;
  for (const { text, span } of steps) {
    const draft = believedStep(problem, state, text);
    drafts.push(
      merged(checking ? draft : unruled(draft), { origin: merged(reply.origin, { span }) }),
    );
    checking &&= draft.ruling === undefined;
    state = draft.state ?? state;
  }

  // With no label, the answer is where the steps arrived, or else the reply's last line.
  const standing = problem.standing(state);
  const arrived = standing.is === 'final' ? standing.answer : undefined;
  const last = answer ?? (arrived || reply.flag ? undefined : replyLines(working).at(-1));
  const ending = await answerFrom(context, reply, last ?? { text: arrived ?? '' });
  const chain = [...drafts, ending].map((it, i) => (i === 0 ? it : merged(it, { after: [i - 1] })));
  return { drafts: chain, ignored };
}

/** Reads a reply that should be an answer and nothing else. */
export async function readAnswerOnly(context: Context, reply: Answer): Promise<Proposal> {
  const { working, answer } = splitAnswer(reply.text, context.problem);
  const ignored = answer ? replyLines(working).map(({ text }) => text) : [];
  const given = answer ?? replyBody(working);
  return { drafts: [await answerFrom(context, reply, given, answer ? 'first' : 'last')], ignored };
}

export async function answerFrom(
  context: Context,
  reply: Answer,
  { text, span }: Pick<Excerpt, 'text'> & Partial<Excerpt>,
  stated?: 'first' | 'last',
): Promise<Draft> {
  const draft = withFlag(await answerDraft(context, text, stated), reply.flag);
  // "Answer: 12" at the very end of a cut reply may have been going on to 128.
  const mayGoOn = reply.flag && reply.text.endsWith(text) && /^[^\n]*[\p{L}\d]$/u.test(text);
  const final =
    mayGoOn && draft.final?.how ? { ...draft.final, right: null, how: CUT } : draft.final;
  const remark = final === draft.final ? draft.remark : reply.flag;
  return { ...draft, final, remark, origin: { ...reply.origin, span } };
}

/** What a person adds to a chain: an answer, a step of the task, or else a note to the model. */
export function readAddedStep(tree: Tree, problem: Problem, parent: Thought, text: string): Draft {
  const claim = claimIn(text, problem);
  if (claim) return claim;
  if (!problem.isStep(text)) return { kind: 'thought', text };
  let before = parent;
  while (before.state === undefined) before = tree.thoughts[before.parents[0]];
  const draft = believedStep(problem, before.state, text);
  return tree.spec.options.checks === false ? unruled(draft) : draft;
}
