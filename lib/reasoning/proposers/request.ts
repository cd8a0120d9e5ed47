import {
  checking,
  draftAnswer,
  inLanguage,
  stateKeysOf,
  joinPhrases,
  say,
  type ActionOf,
  type Answer,
  type Context,
  type Message,
  type Phrase,
  type Proposal,
  type Proposer,
  type Question,
} from '@/lib/core';
import { promptVariables } from '../prompts/defaults';
import { answerGrammar, ANSWER_LABEL, linesOf } from '../prompts/grammar';
import { promptFor, surrounded, type Worded, type Wording } from '../prompts/prompt-for';
import { checkTemplate } from '../prompts/template';
import { stateOf } from '../prompts/variables';
import { replyBody } from '../replies/lines';
import { finalAnswer } from '../replies/steps';

type Expand = ActionOf<'expand'>;

const TEMPERATURE = 0.7;
const MOST_LISTED = 10;
const TRIED = say(
  'These next steps were tried from here and failed. Do not repeat them.',
  '下面这些步骤已经从这里试过，都失败了。请不要重复。',
);

export function verifyProposerPrompt(kind: string): Proposer['verify'] {
  return ({ spec, task }) =>
    checkTemplate(spec.proposer.prompt, promptVariables(task.problem, kind), 'proposer.prompt');
}

/** The question for next steps. A person's prompt goes out as it is, after any word of failures. */
export function stepsQuestion(context: Context, action: Expand, kind: string): Question {
  const question = questionFrom(context, action, stepsWording(context, action, kind));
  const told = failures(context, action);
  if (told.length === 0) return question;
  return { ...question, ...surrounded(question, (messages) => [...told, ...messages]) };
}

function stepsWording(context: Context, { node }: Expand, kind: string): Wording {
  const { tree, spec, problem, options } = context;
  const thought = tree.thoughts[node];
  const own = spec.proposer.prompt;
  // Where any step may be the answer, a last one that is not would be wasted.
  if (problem.prompts?.lastStep && thought.depth + 1 >= options.maxDepth) {
    const grammar = answerGrammar(context);
    return { name: 'lastStep', own, grammar, cues: { template: kind } };
  }
  // Without checks the rules give the model no help.
  const step = options.checks ? problem.stepGrammar?.(stateOf(context, thought)) : undefined;
  const grammar =
    step &&
    linesOf(step.line, kind === 'propose' ? Math.min(step.most ?? Infinity, MOST_LISTED) : 1);
  return { name: kind, own, grammar };
}

function questionFrom(
  context: Context,
  action: Expand,
  wording: Wording,
): Question & Worded['asked'] {
  const { node, round, warmer } = action;
  const { asked } = promptFor(context, context.tree.thoughts[node], wording);
  return { role: 'proposer', ...asked, temperature: TEMPERATURE, round, warmer };
}

// A system message, because some chat templates refuse two user messages in a row.
function failures({ tree, spec }: Context, { tried = [] }: Expand): Message[] {
  if (tried.length === 0) return [];
  const lines = tried.map(({ node, why }) => {
    const reason = why ? ` — ${inLanguage(why, spec.language)}` : '';
    return `- ${tree.thoughts[node].text}${reason}`;
  });
  return [{ role: 'system', content: [inLanguage(TRIED, spec.language), ...lines].join('\n') }];
}

/** The states that the tried steps reached. */
export function triedKeys({ tree, problem }: Context, { tried = [] }: Expand): string[] {
  return stateKeysOf(
    problem,
    tried.map(({ node }) => tree.thoughts[node]),
  );
}

/** Without checks a line that has reached its end still lacks its answer, which the model writes. */
export function needsAnswer(context: Context, action: Expand): boolean {
  const state = stateOf(context, context.tree.thoughts[action.node]);
  return !context.options.checks && context.problem.standing(state).is === 'final';
}

export async function proposeAnswer(context: Context, action: Expand): Promise<Proposal> {
  const { problem, spec, tree } = context;
  const state = stateOf(context, tree.thoughts[action.node]);
  const label = inLanguage(ANSWER_LABEL, spec.language);
  const [reply] = await context.ask({
    ...questionFrom(context, action, { name: 'answer', grammar: answerGrammar(context) }),
    rehearse: ({ knowledge, random }) => label + knowledge.answer(state, random),
  });
  const { text, span } = finalAnswer(reply.text) ?? replyBody(reply.text);
  if (!text) return { drafts: [], why: shortcomings([reply], 0) };
  const draft = draftAnswer(
    label + text,
    await checking(context, () => problem.check(text)),
    false,
  );
  return { drafts: [{ ...draft, origin: { ...reply.origin, span } }], why: reply.flag };
}

const EMPTY = say('The reply was empty.', '回复是空的。');
const ONLY_THINKING = say('The reply held only thinking.', '回复里只有思考过程。');
const NO_STEPS = say('No line of the reply could be read as a step.', '回复中没有一行能读作步骤。');

/** What was wrong with replies that gave this many steps, if anything. */
export function shortcomings(replies: Answer[], steps: number): Phrase | undefined {
  const faults = replies.flatMap(({ text, flag }) => {
    if (flag) return [flag];
    if (replyBody(text).text) return steps === 0 ? [NO_STEPS] : [];
    return [text.trim() ? ONLY_THINKING : EMPTY];
  });
  const distinct = new Map(faults.map((fault) => [fault.en, fault]));
  return distinct.size > 0 ? joinPhrases(...distinct.values()) : undefined;
}

export const NOTHING_TO_TRY = say('I see no step to take from here.', '我看不出从这里还能怎么走。');
