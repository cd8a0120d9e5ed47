import { z } from 'zod';
import { languageSchema, ROLES, type RunSpec } from '@/lib/core';
import { CATALOGUE } from '@/lib/engine';
import { useFormDraft, type FormDraft, type FormLink } from './form-draft';
import { switchSetup } from './set-aside';
import type { Setup } from './setup';

const text = z.string().optional();
const values = z.looseObject({}).optional();
const role = z.looseObject({ kind: text, model: text, prompt: text }).optional();

function idIn(table: readonly { id: string }[]): z.ZodType<string> {
  return z.enum(table.map(({ id }) => id));
}

/** What the fields need in order to show a way of solving. Its values are judged at Start. */
export const methodShape = z.looseObject({
  ...{
    strategy: idIn(CATALOGUE.strategies).optional(),
    model: text,
    language: languageSchema.optional(),
  },
  ...{ options: values, budget: values, practice: values },
  ...Object.fromEntries(ROLES.map((name) => [name, role])),
});

export const problemShape = {
  task: idIn(CATALOGUE.tasks),
  input: z.string(),
};

const shape = methodShape.extend(problemShape);

interface SetupDraft extends Pick<FormDraft<Setup>, 'draft' | 'brokenLink' | 'followLink'> {
  setup: Setup;
  setSetup(setup: Setup): void;
}

/** A set-up that is kept, with what was typed for each task and strategy. */
export function useSetupDraft(
  key: string,
  usual: Setup,
  { link, base }: { link?: FormLink<Setup>; base?: RunSpec } = {},
): SetupDraft {
  const { form, setForm, ...rest } = useFormDraft(
    key,
    { usual, shape, change: (before, after, aside) => switchSetup(before, after, aside, base) },
    link,
  );
  return { setup: form, setSetup: setForm, ...rest };
}
