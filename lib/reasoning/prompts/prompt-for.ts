import type { Context, Message, Thought } from '@/lib/core';
import { cueNamed, cueVariables, hasOwnCues } from '../practice/cues';
import { generalTemplate, taskTemplate } from './defaults';
import { fillTemplate, type Variables } from './template';
import { stateOf, variablesFor } from './variables';

export interface Wording {
  /** The task may have a template of this name. Failing that it is `usual`, or the general one. */
  name: string;
  usual?: string;
  /** A person's template, which comes before all those. */
  own?: string;
  /** Beside those of every prompt. */
  variables?: Variables;
  /** The names of the cues for the template, where it is not `name`, and for `{{format}}`. */
  cues?: { template?: string; format?: string };
}

export interface Worded {
  template: string;
  asked: { messages: Message[]; cue: Message[] };
}

/** Chooses the template for a question about a thought, and fills it in. */
export function promptFor(
  setting: Pick<Context, 'tree' | 'spec' | 'problem'>,
  about: Thought,
  { name, usual, own, variables: added, cues }: Wording,
): Worded {
  const { spec, problem } = setting;
  const fromTask = taskTemplate(problem, name, stateOf(setting, about));
  const template = own ?? fromTask ?? usual ?? generalTemplate(name, spec.language);
  // What a person wrote, in a spec or in a task of their own, is part of what is asked.
  const personal = own ?? (hasOwnCues(spec.task) ? undefined : fromTask);
  const cue = personal ?? cueNamed(spec, cues?.template ?? name) ?? template;
  const variables = { ...variablesFor(setting, about), ...added };
  const message = (content: string): Message[] => [{ role: 'user', content }];
  return {
    template,
    asked: {
      messages: message(fillTemplate(template, variables)),
      cue: message(fillTemplate(cue, cueVariables(spec, variables, cues?.format))),
    },
  };
}

/** The same change to the messages and to their cue, such as a conversation around them. */
export function surrounded(
  { messages, cue }: Worded['asked'],
  change: (messages: Message[]) => Message[],
): Worded['asked'] {
  return { messages: change(messages), cue: change(cue) };
}
