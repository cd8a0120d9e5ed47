import {
  HUMAN_MODEL,
  modelFor,
  PRACTICE_MODEL,
  type Evaluator,
  type ModelsView,
  type RunSpec,
} from '@/lib/core';
import { taskOf } from '@/lib/diagnosis';
import { CATALOGUE } from '@/lib/engine/catalogue';
import { defaultPrompt, promptVariables } from '@/lib/reasoning';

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
