import { inLanguage, merged, type Phrase, type RunSpec } from '@/lib/core';
import { fillTemplate, type Variables } from '../prompts/template';
import stored from './cues.json';

type Cues = Record<string, Phrase | undefined>;

/**
 * A cue names a question in words that never change, so prompts can be reworded freely. The
 * practice model draws its luck from it, and no model reads it. The words are those that version
 * 0.1 sent, which keeps its seeds and lets its journals be replayed. Never edit one.
 */
const CUES = stored as { general: Cues; byTask: { tasks: string[]; cues: Cues }[] };

/** The variables that hold a prompt's wording, and nothing of the problem. */
const WORDING = ['stepFormat', 'answerFormat', 'examples', 'format'];

export function hasOwnCues(task: string): boolean {
  return CUES.byTask.some(({ tasks }) => tasks.includes(task));
}

export function cueNamed({ task, language }: RunSpec, name: string): string | undefined {
  const own = CUES.byTask.find(({ tasks, cues }) => tasks.includes(task) && cues[name]);
  const cue = (own?.cues ?? CUES.general)[name];
  return cue && inLanguage(cue, language);
}

/** A template's variables, with cues in place of their wording. `format` names the cue for `{{format}}`. */
export function cueVariables(
  spec: RunSpec,
  template: string,
  variables: Variables,
  format = '',
): Variables {
  let cued = variables;
  for (const variable of WORDING) {
    if (!variables[variable] || !template.includes(variable)) continue;
    const cue = cueNamed(spec, variable === 'format' ? format : variable);
    if (cue !== undefined) cued = merged(cued, { [variable]: fillTemplate(cue, variables) });
  }
  return cued;
}
