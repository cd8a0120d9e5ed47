import type { Context, Message, Prompt, Thought } from '@/lib/core';
import { cueNamed, cueVariables, hasOwnCues } from '../practice/cues';
import { generalTemplate, taskTemplate } from './defaults';
import { grammarOf } from './grammar';
import { fillTemplate, namesIn, type Variables } from './template';
import { stateOf, variablesFor } from './variables';

export interface Wording {
  /** The task may have a template of this name. Failing that it is `usual`, or the general one. */
  name: string;
  usual?: string;
  /** A person's template, which comes before all those. */
  own?: string;
  /** Holds the reply to the format even under a person's template, if that has `{{format}}`. */
  keepFormat?: boolean;
  /** Beside those of every prompt. */
  variables?: Variables;
  /** What a reply is held to, where the server can: a GBNF expression, and a JSON Schema. */
  grammar?: string;
  schema?: Prompt['replySchema'];
  /** The names of the cues for the template, where it is not `name`, and for `{{format}}`. */
  cues?: { template?: string; format?: string };
}

export interface Worded {
  template: string;
  asked: Pick<Prompt, 'messages' | 'replyGrammar' | 'replySchema'> & { cue: Message[] };
}

/** Chooses the template for a question about a thought, and fills it in. */
export function promptFor(
  setting: Pick<Context, 'tree' | 'spec' | 'problem'>,
  about: Thought,
  { name, usual, own, variables: added, grammar, schema, cues, keepFormat }: Wording,
): Worded {
  const { spec, problem } = setting;
  const fromTask = taskTemplate(problem, name, stateOf(setting, about));
  const template = own ?? fromTask ?? usual ?? generalTemplate(name, spec.language);
  // What a person wrote, in a spec or in a task of their own, is part of what is asked.
  const personal = own ?? (hasOwnCues(spec.task) ? undefined : fromTask);
  const cue = personal ?? cueNamed(spec, cues?.template ?? name) ?? template;
  const variables = Object.assign(variablesFor(setting, about), added);
  // A prompt that words its own format must not be forced into ours.
  const mayHold = own === undefined || keepFormat;
  const held = mayHold && (!personal || namesIn(personal).includes('format'));
  const message = (content: string): Message[] => [{ role: 'user', content }];
  const text = fillTemplate(template, variables);
  const cued = cueVariables(spec, cue, variables, cues?.format);
  return {
    template,
    asked: {
      messages: message(text),
      cue: message(cue === template && cued === variables ? text : fillTemplate(cue, cued)),
      replyGrammar: held && grammar ? grammarOf(grammar) : undefined,
      replySchema: held ? schema : undefined,
    },
  };
}

/** The same change to the messages and to their cue, such as a conversation around them. */
export function surrounded(
  asked: Worded['asked'],
  change: (messages: Message[]) => Message[],
): Worded['asked'] {
  return { ...asked, messages: change(asked.messages), cue: change(asked.cue) };
}
