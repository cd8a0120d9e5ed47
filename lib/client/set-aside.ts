import { commonOptionsSchema, ROLES, type RunSpec } from '@/lib/core';
import { formOutline, type FormOutline, type Setup } from './setup';

/** What a form held for the tasks, strategies and kinds that it has left, by "task/strategy/…". */
export type Aside = Record<string, object>;

export interface Switched<Form> {
  form: Form;
  aside: Aside;
  /** Typed text was written over, so the person should be able to get it back. */
  overwrote?: boolean;
}

/** A shorter problem is quicker to type again than to look for. */
const WORTH_KEEPING = 40;

/**
 * Carries out a change to a set-up so that nothing typed is lost: what belongs to the task, strategy
 * or kind that is left is set aside, and comes back with it. For a fork, `base` is its parent's spec.
 */
export function switchSetup(
  before: Setup,
  after: Setup,
  aside: Aside,
  base?: RunSpec,
): Switched<Setup> {
  if (before.task !== after.task) return switchTask(before, after, aside);
  const [was, is] = [before, after].map((setup) => formOutline(setup, 'en', base));
  if (was.strategy !== is.strategy) return switchStrategy({ before, after, was, is }, aside);
  return {
    ...switchKind({ before, after, was, is }, aside),
    overwrote: overwrote(before, after, is),
  };
}

interface Change {
  before: Setup;
  after: Setup;
  was: FormOutline;
  is: FormOutline;
}

/** The model and the budget stay together whatever the task, so a paid model never loses its cap. */
function switchTask(before: Setup, after: Setup, aside: Aside): Switched<Setup> {
  const { model, budget, practice, language, seed, concurrency, paused, ...own } = before;
  const shared = { model, budget, practice, language, seed, concurrency, paused };
  const given = Object.entries(shared).filter(([, value]) => value !== undefined);
  return {
    form: { ...after, ...aside[after.task], ...Object.fromEntries(given) },
    aside: { ...aside, [before.task]: own },
  };
}

function switchStrategy(change: Change, aside: Aside): Switched<Setup> {
  const { before, after, was, is } = change;
  const options = Object.entries(before.options ?? {});
  const left = {
    ...Object.fromEntries(ROLES.flatMap((role) => (before[role] ? [[role, before[role]]] : []))),
    options: Object.fromEntries(options.filter(([name]) => !(name in commonOptionsSchema.shape))),
  };
  const kept: Partial<Setup> = aside[placeOf(is)] ?? sharedPrompts(change);
  return {
    form: { ...after, ...kept, options: { ...kept.options, ...after.options } },
    aside: { ...aside, [placeOf(was)]: left },
  };
}

/** A strategy chosen for the first time takes on the edits of prompts that it has too. */
function sharedPrompts({ before, was, is }: Change): Partial<Setup> {
  const shared = is.roles.filter(({ role, prompt }) => {
    const earlier = was.roles.find((it) => it.role === role)?.prompt;
    return before[role]?.prompt && prompt && prompt.template === earlier?.template;
  });
  return Object.fromEntries(shared.map(({ role }) => [role, { prompt: before[role]?.prompt }]));
}

function switchKind({ before, after, was, is }: Change, aside: Aside): Switched<Setup> {
  for (const { role, kinds } of is.roles) {
    const [from, to] = [was.roles.find((it) => it.role === role)?.kinds?.chosen, kinds?.chosen];
    if (!from || !to || from === to) continue;
    const [left, entered] = [from, to].map(({ id }) => `${placeOf(is)}/${role}/${id}`);
    return {
      form: { ...after, [role]: { ...aside[entered], ...after[role] } },
      aside: { ...aside, [left]: before[role] ?? {} },
    };
  }
  return { form: after, aside };
}

/** An example, a file or a paste took the place of a typed problem: neither of its ends is left. */
function overwrote({ input: typed }: Setup, { input }: Setup, { task }: FormOutline): boolean {
  if (typed.length <= WORTH_KEEPING || task.examples.some((it) => it.input === typed)) return false;
  const third = Math.floor(typed.length / 3);
  return !input.includes(typed.slice(0, third)) && !input.includes(typed.slice(-third));
}

function placeOf({ task, strategy }: FormOutline): string {
  return `${task.id}/${strategy.id}`;
}
