import {
  clip,
  inLanguage,
  say,
  type Action,
  type ActionOf,
  type Context,
  type Json,
  type Message,
  type OwnPrompt,
  type Phrase,
  type Role,
  type Thought,
  type Tree,
} from '@/lib/core';
import { namesIn, promptFor, surrounded, type Variables, type Worded } from '@/lib/reasoning';

export const TEMPERATURE = 0.7;

export interface LineRequest {
  role: Role;
  /** The task may have a better prompt under this id. */
  id: string;
  template: Phrase;
  /** The name of its cue, where that is not the id. */
  cue?: string;
  about: Thought;
  /** What has happened so far, as paragraphs: `{{notes}}`. */
  notes?: (Phrase | undefined)[];
  variables?: Variables;
  /** GBNF for the reply. */
  grammar?: string;
}

/**
 * The role's prompt, filled in. A person's prompt that leaves `{{notes}}` out is still sent as it
 * is, and the notes go before it, so that edits reach the model whatever the prompt.
 */
export function messagesFor(context: Context, brief: LineRequest): Worded['asked'] {
  const { spec } = context;
  const paragraphs = (brief.notes ?? []).flatMap((it) => (it ? inLanguage(it, spec.language) : []));
  const notes = paragraphs.map((paragraph) => `${paragraph}\n\n`).join('');
  const { template, asked } = promptFor(context, brief.about, {
    name: brief.id,
    usual: inLanguage(brief.template, spec.language),
    own: spec[brief.role].prompt,
    variables: { ...brief.variables, notes },
    grammar: brief.grammar,
    cues: { template: brief.cue },
  });
  if (!notes || namesIn(template).includes('notes')) return asked;
  const before: Message = { role: 'system', content: paragraphs.join('\n\n') };
  return surrounded(asked, (messages) => [before, ...messages]);
}

/** Describes a prompt that goes through `messagesFor`, with the variables that it adds. */
export function ownPrompt(
  { id, template }: Pick<LineRequest, 'id' | 'template'>,
  ...variables: string[]
): OwnPrompt {
  return { id, template, variables: ['notes', ...variables] };
}

/** A heading with lines under it; nothing when there are no lines. */
export function listed(heading: Phrase, lines: string[]): Phrase | undefined {
  if (lines.length === 0) return undefined;
  return say([heading.en, ...lines].join('\n'), [heading.zh, ...lines].join('\n'));
}

export function rejectionNote(rejected: Thought[]): Phrase | undefined {
  const heading = say(
    'A person rejected the following. Do something different:',
    '下面的内容被人否决了，请换一种做法：',
  );
  return listed(
    heading,
    rejected.map(({ text }) => `- ${clip(text, 600)}`),
  );
}

/** An expansion by one of the strategy's performers. Its round is new, so its samples are fresh. */
export function expandVia(
  tree: Tree,
  via: string,
  thought: Thought,
  args: Record<string, Json> = {},
): ActionOf<'expand'> {
  return { do: 'expand', node: thought.id, round: tree.expansions, via, args };
}

/** The thoughts whose ids an action lists under this name. */
export function thoughtsIn(tree: Tree, action: Action, name: string): Thought[] {
  return ((action.args?.[name] ?? []) as number[]).map((id) => tree.thoughts[id]);
}
