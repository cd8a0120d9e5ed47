import type { Json, Language, Problem } from '@/lib/core';
import { GENERAL_PROMPTS } from './general';
import { variableNames } from './variables';

/** The proposers and evaluators that have a prompt, with the variables that each one adds. */
const OWN_VARIABLES = new Map([
  ['propose', []],
  ['sample', []],
  ['value', ['format', 'candidates']],
  ['confidence', ['format', 'candidates']],
  ['score', ['format', 'candidates', 'scale']],
  ['rubric', ['format', 'candidates', 'scale', 'criteria']],
  ['vote', ['format', 'candidates']],
  ['pairwise', ['format', 'candidates']],
]);
const SHARE_JUDGE_PROMPT = ['value', 'score', 'rubric'];

function sharedName(name: string): string {
  return SHARE_JUDGE_PROMPT.includes(name) ? 'judge' : name;
}

export function taskTemplate(problem: Problem, name: string, state: Json): string | undefined {
  const prompts = problem.promptsAt?.(state) ?? problem.prompts;
  return prompts?.[name] ?? prompts?.[sharedName(name)];
}

export function generalTemplate(name: string, language: Language): string {
  return GENERAL_PROMPTS[language][sharedName(name)];
}

/** What a proposer or evaluator sends when the spec gives no prompt; undefined if it sends none. */
export function defaultPrompt(
  problem: Problem,
  kind: string,
  language: Language,
): string | undefined {
  if (!OWN_VARIABLES.has(kind)) return undefined;
  return taskTemplate(problem, kind, problem.start) ?? generalTemplate(kind, language);
}

/** The variables that a proposer's or evaluator's prompt may use. */
export function promptVariables(problem: Problem, kind: string): string[] {
  return [...new Set([...variableNames(problem), ...(OWN_VARIABLES.get(kind) ?? [])])];
}
