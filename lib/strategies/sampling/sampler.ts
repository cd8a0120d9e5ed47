import {
  merged,
  pathTo,
  say,
  type ActionOf,
  type Answer,
  type Context,
  type Json,
  type Performer,
  type Phrase,
  type Proposal,
  type Question,
  type Rehearsal,
  type Step,
  type Thought,
} from '@/lib/core';
import { stateOf, type Variables } from '@/lib/reasoning';
import { claimStep, isClaim } from '../lines/answers';
import { lineFrom, rejectedAlong, type LineGuide } from '../lines/guide';
import {
  expandVia,
  listed,
  messagesFor,
  rejectionNote,
  TEMPERATURE,
  thoughtsIn,
} from '../lines/prompting';
import { answerStep, quoted } from '../steps';

/** A way of asking for a whole solution in one reply. */
export interface PromptStyle {
  id: string;
  template: Phrase;
  variables?(context: Context): Variables;
  grammar(context: Context): string | undefined;
  read(context: Context, from: Json, reply: Answer): Promise<Proposal>;
  rehearse(stage: Rehearsal, context: Context, from: Json, rejected: Thought[]): string;
}

const SO_FAR = say(
  'This is already written. Go on from its last line, and do not repeat it:',
  '下面是已经写好的部分。请接着最后一行往下写，不要重复：',
);

/** The question for the rest of a solution, from a thought on. */
export function solutionQuestion(
  promptStyle: PromptStyle,
  context: Context,
  about: Thought,
  rejected: Thought[] = [],
): Question {
  const written = pathTo(context.tree, about.id).map(({ text }) => text);
  return {
    role: 'proposer',
    ...messagesFor(context, {
      role: 'proposer',
      id: promptStyle.id,
      template: promptStyle.template,
      about,
      notes: [listed(SO_FAR, written.slice(1)), rejectionNote(rejected)],
      variables: promptStyle.variables?.(context),
      grammar: promptStyle.grammar(context),
    }),
    temperature: TEMPERATURE,
    rehearse: (stage) => promptStyle.rehearse(stage, context, stateOf(context, about), rejected),
  };
}

/** Asks for `args.samples` solutions from a thought on, in one request. */
export function sampler(promptStyle: PromptStyle): Performer {
  return async (context, action) => {
    const { tree } = context;
    const { node, round, args } = action as ActionOf<'expand'>;
    const about = tree.thoughts[node];
    const from = stateOf(context, about);
    const replies = await context.ask({
      ...solutionQuestion(promptStyle, context, about, thoughtsIn(tree, action, 'rejected')),
      samples: Number(args?.samples ?? 1),
      round,
    });
    const proposals = await Promise.all(replies.map((it) => promptStyle.read(context, from, it)));
    return { type: 'expand', ...sideBySide(proposals) };
  };
}

function sideBySide(proposals: Proposal[]): Proposal {
  let offset = 0;
  const drafts = proposals.flatMap((proposal) => {
    const first = offset;
    offset += proposal.drafts.length;
    return proposal.drafts.map((it) => merged(it, { after: it.after?.map((i) => first + i) }));
  });
  const ignored = proposals.flatMap((proposal) => proposal.ignored ?? []);
  return { drafts, ignored, why: proposals.find(({ why }) => why)?.why };
}

/** Has the model go on from the end of a line that has no answer yet. */
export function goOnStep(guide: LineGuide, line: Thought[], first?: Phrase): Step {
  const { tree } = guide;
  const tip = line[line.length - 1];
  if (isClaim(tip)) return claimStep(tree, tip, 'ask');
  const rejected = rejectedAlong(guide, line);
  const { length } = rejected;
  const again = say(
    `Have the model go on from ${quoted(tip)} with a fresh sample${length > 0 ? `, told of the ${length} that you rejected` : ''}.`,
    `请模型从${quoted(tip)}重新采样，接着往下写${length > 0 ? `，并告知你否决的 ${length} 个想法` : ''}。`,
  );
  const why = first && tree.thoughts.length === 1 ? first : again;
  return { line: 'ask', why, focus: tip.id, actions: [expandVia(tree, 'ask', tip, { rejected })] };
}

/** Follows the one line from the root: to its answer, or to where the model must go on. */
export function followStep(guide: LineGuide, first: Phrase): Step {
  const line = lineFrom(guide, guide.tree.thoughts[0]);
  const tip = line[line.length - 1];
  return tip.final ? answerStep(tip) : goOnStep(guide, line, first);
}
