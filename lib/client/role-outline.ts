import { z } from 'zod';
import {
  field,
  inLanguage,
  roleShape,
  say,
  type Evaluator,
  type Language,
  type Method,
  type OwnPrompt,
  type Problem,
  type Role,
  type RunSpec,
  type SpecInput,
  type Strategy,
  type Task,
} from '@/lib/core';
import { CATALOGUE, defaultEvaluator } from '@/lib/engine';
import { defaultPrompt, promptVariables, variableNames } from '@/lib/reasoning';
import { formFieldsOf, type FormField } from './form-fields';

/** What a form should offer for one role. */
export interface RoleOutline {
  role: Role;
  /** For a proposer or evaluator: the kinds to choose from, the one chosen, and the default's id. */
  kinds?: { all: readonly Method<unknown>[]; chosen: Method<unknown>; usual: string };
  asksModel: boolean;
  fields: FormField[];
  /** The prompt that is sent unless another is given. Unknown while the input cannot be read. */
  prompt?: { template: string; variables: string[] };
}

/** What decides a role's outline. */
interface Casting {
  setup: SpecInput;
  base?: RunSpec;
  task: Task;
  strategy: Strategy;
  options: object;
  language: Language;
  problem?: Problem;
}

const SAMPLING = {
  temperature: roleShape.temperature.meta(field(say('Temperature', '温度'))),
  maxTokens: roleShape.maxTokens.meta(field(say('Tokens per reply', '每次回复的词元数'))),
};

export function outlineRole(role: Role, casting: Casting): RoleOutline {
  const { base, strategy, options, problem } = casting;
  const own = problem && strategy.prompts?.(options, problem)[role];
  const kinds = own ? undefined : kindsFor(role, casting);
  const chosen: Partial<Evaluator> | undefined = kinds?.chosen;
  const asksModel = chosen?.asksModel ?? true;

  const earlier: Record<string, unknown> = base?.[role] ?? {};
  const kept = !chosen || chosen.id === earlier.kind ? earlier : {};
  const schema = z.object({ ...chosen?.options?.shape, ...(asksModel && SAMPLING) });
  const prompt = builtInPrompt(own, chosen?.id, casting);
  if (prompt && typeof kept.prompt === 'string') prompt.template = kept.prompt;
  return { role, kinds, asksModel, fields: formFieldsOf(schema, kept), prompt };
}

function kindsFor(role: Role, { setup, base, task, strategy }: Casting): RoleOutline['kinds'] {
  if (role !== 'evaluator' && !(role === 'proposer' && strategy.searches)) return undefined;
  const all = role === 'evaluator' ? CATALOGUE.evaluators : CATALOGUE.proposers;
  const own = role === 'evaluator' ? defaultEvaluator(task, strategy) : task.proposer;
  const usual = base?.[role].kind ?? own ?? all[0].id;
  const id = setup[role]?.kind ?? usual;
  return { all, usual, chosen: all.find((it) => it.id === id) ?? all[0] };
}

function builtInPrompt(
  own: OwnPrompt | undefined,
  kind: string | undefined,
  { problem, language }: Casting,
): RoleOutline['prompt'] {
  if (!problem) return undefined;
  if (own) {
    const template = problem.prompts?.[own.id ?? ''] ?? inLanguage(own.template, language);
    return { template, variables: [...new Set([...variableNames(problem), ...own.variables])] };
  }
  const template = kind && defaultPrompt(problem, kind, language);
  return template ? { template, variables: promptVariables(problem, kind) } : undefined;
}
