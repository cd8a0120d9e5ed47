import { useEffect, useState } from 'react';
import { z } from 'zod';
import { useDraft, type Draft } from '@/lib/client/draft';
import {
  HUMAN_MODEL,
  modelFor,
  PRACTICE_MODEL,
  say,
  type Evaluator,
  type ModelsView,
  type Phrase,
  type RunSpec,
} from '@/lib/core';
import { taskOf, type ExperimentRequest, type Scope } from '@/lib/diagnosis';
import { CATALOGUE } from '@/lib/engine/catalogue';
import { defaultPrompt, promptVariables } from '@/lib/reasoning';

const SETTLE_MS = 300;

export const SCOPE_NAMES: Record<Scope, Phrase> = {
  run: say('One run', '单次运行'),
  lost: say('The lost levels', '丢失答案的那些层'),
  batch: say('The whole batch', '整个批次'),
};

interface StartingPoint {
  kind: string;
  model: string;
  prompt?: string;
  options: Record<string, unknown>;
}

/** The evaluator that the runs used, as far as it can be asked here. */
export function startingPoint(
  spec: RunSpec,
  kinds: Evaluator[],
  models?: ModelsView,
): StartingPoint {
  const { kind, model: own, prompt, temperature, maxTokens, ...options } = spec.evaluator;
  const used = modelFor(spec, 'evaluator');
  const ready = models?.providers.some((it) => it.ready && used.startsWith(`${it.id}/`));
  const fallback = models?.defaultModel === HUMAN_MODEL ? undefined : models?.defaultModel;
  const model = ready ? used : (fallback ?? PRACTICE_MODEL);
  const asksModel = kinds.some((it) => it.id === kind && it.asksModel);
  return asksModel ? { kind, model, prompt, options } : { kind: 'score', model, options: {} };
}

const typedSchema = z.object({
  name: z.string().optional(),
  scope: z.string().optional(),
  kind: z.string().optional(),
  model: z.string().optional(),
  cost: z.union([z.number(), z.string()]).optional(),
  /** By kind, so that looking at another evaluator loses nothing. */
  prompts: z.record(z.string(), z.string()).optional(),
  options: z.record(z.string(), z.looseObject({})).optional(),
});
type Typed = z.infer<typeof typedSchema>;

/** What a person has changed in the form for one run or batch. */
export function useTyped(subject: Pick<ExperimentRequest, 'batch' | 'run'>): {
  typed: Typed;
  change(changes: Typed): void;
  draft: Draft<Typed>;
} {
  const draft = useDraft(`experiment.${subject.run ?? subject.batch}`, typedSchema);
  const typed = draft.value ?? {};
  return { typed, draft, change: (changes) => draft.set({ ...typed, ...changes }) };
}

/** A kind's own prompt for the task, and the variables that a new one may use. */
export function wordingOf(spec: RunSpec, kind: string): { usual: string; variables: string[] } {
  const task =
    taskOf(spec, CATALOGUE) ?? taskOf({ ...spec, task: 'question', input: '?' }, CATALOGUE);
  if (!task) return { usual: '', variables: [] };
  return {
    usual: defaultPrompt(task.problem, kind, spec.language) ?? '',
    variables: promptVariables(task.problem, kind),
  };
}

/** The value, once it has stopped changing. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
