import { InputError, say, type Problem } from '@/lib/core';
import { EVALUATORS, namesIn } from '@/lib/reasoning';
import type { EvaluatorPlan } from '@/lib/runner';

const SHOW_IT = ['state', 'path', 'step', 'candidates'];
/** These change with the state, and say where it stands without saying what it is. */
const ONLY_PLACE_IT = ['stage', 'lastStage', 'instruction', 'numbers'];

/** Refuses a prompt that is the same for every thought: any result from it would be chance. */
export function requireThought({ evaluator, spec, task }: EvaluatorPlan): void {
  const { prompt } = spec.evaluator;
  // Someone's own evaluator may add the thought to its prompt itself.
  if (prompt === undefined || !evaluator.asksModel || !EVALUATORS.includes(evaluator)) return;
  const showing = showingVariables(task.problem);
  if (namesIn(prompt).some((name) => showing.includes(name))) return;
  const single = showing.find((name) => prompt.includes(`{${name}}`));
  const [en, zh] = single
    ? [`Write {{${single}}}, with two braces.`, `请写成 {{${single}}}，用两层花括号。`]
    : ['Add {{state}}, {{path}} or {{step}}.', '请加入 {{state}}、{{path}} 或 {{step}}。'];
  throw new InputError(
    say(
      `evaluator.prompt: it never shows the thought that is to be judged. ${en}`,
      `evaluator.prompt：提示词没有给出要评判的想法。${zh}`,
    ),
  );
}

export function showingVariables(problem: Problem): string[] {
  return [...SHOW_IT, ...ownVariables(problem)];
}

function ownVariables(problem: Problem): string[] {
  // A function that takes no state, such as one that gives the target, cannot show it.
  if (!problem.variables?.length) return [];
  return Object.keys(problem.variables(problem.start)).filter((it) => !ONLY_PLACE_IT.includes(it));
}
