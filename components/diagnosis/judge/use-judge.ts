import { useMemo } from 'react';
import { z } from 'zod';
import { useDraft, type SavedDraft } from '@/lib/client/draft';
import { useModels } from '@/lib/client/queries';
import type { Evaluator, RunSpec } from '@/lib/core';
import { CATALOGUE } from '@/lib/engine/catalogue';
import { startingPoint, wordingOf } from './starting-point';

export const KINDS = CATALOGUE.evaluators.filter(({ id }) => id !== 'human');

const typedNumber = z.union([z.number(), z.string()]).optional();
const typedSchema = z.object({
  name: z.string().optional(),
  kind: z.string().optional(),
  model: z.string().optional(),
  cost: typedNumber,
  /** By kind, so that looking at another evaluator loses nothing. */
  prompts: z.record(z.string(), z.string()).optional(),
  options: z.record(z.string(), z.looseObject({})).optional(),
  /** The fields that only some forms have. */
  scope: z.string().optional(),
  problems: typedNumber,
  probe: z.boolean().optional(),
  scoresPath: z.string().optional(),
});
type Typed = z.infer<typeof typedSchema>;

export interface TypedJudge {
  typed: Typed;
  change(changes: Typed): void;
  draft: SavedDraft<Typed>;
  method: Evaluator;
  model: string;
  options: Record<string, unknown>;
  /** What the box shows: the person's, the runs' own, or the built-in one. */
  prompt: string;
  variables: string[];
  /** The runs recorded a prompt of their own. */
  recordedPrompt: boolean;
  /** As a request takes it. */
  evaluator: Record<string, unknown>;
}

/** A judge as a person is setting it up, starting from the one that the runs used. */
export function useJudge(draftKey: string, spec: RunSpec): TypedJudge {
  const models = useModels().data;
  const start = useMemo(() => startingPoint(spec, KINDS, models), [spec, models]);
  const draft = useDraft(draftKey, typedSchema);
  const typed = draft.value ?? {};

  const method = KINDS.find(({ id }) => id === (typed.kind ?? start.kind)) ?? KINDS[0];
  const kind = method.id;
  const { model = start.model } = typed;
  const usual = kind === start.kind ? start : { prompt: undefined, options: {} };
  const edited = typed.prompts?.[kind] ?? usual.prompt;
  const options = typed.options?.[kind] ?? usual.options;
  const wording = useMemo(() => wordingOf(spec, kind), [spec, kind]);
  const own = edited?.trim() && edited !== wording.usual ? edited : undefined;
  return {
    ...{ typed, draft, method, model, options },
    change: (changes) => draft.set({ ...typed, ...changes }),
    prompt: edited ?? wording.usual,
    variables: wording.variables,
    recordedPrompt: start.prompt !== undefined,
    evaluator: { ...options, kind, ...(method.asksModel && { model, prompt: own }) },
  };
}
