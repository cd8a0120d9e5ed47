import { pathTo, stateAt, type Context, type Json, type Problem, type Thought } from '@/lib/core';
import type { Variables } from './template';

type Setting = Pick<Context, 'tree' | 'spec' | 'problem'>;

const STANDARD = [
  'problem',
  'input',
  'state',
  'path',
  'step',
  'depth',
  'stepFormat',
  'answerFormat',
];
const NO_STEPS = { en: '(no steps yet)', zh: '（还没有步骤）' };

export function variableNames(problem: Problem): string[] {
  return [...new Set([...STANDARD, ...Object.keys(problem.variables?.(problem.start) ?? {})])];
}

/** The state that a thought stands at: its own, an ancestor's, or else the start. */
export function stateOf({ tree, problem }: Setting, thought: Thought): Json {
  const state = thought.state === undefined ? stateAt(tree, thought.parents[0]) : thought.state;
  return state === undefined ? problem.start : state;
}

/** What a prompt can say about a thought. */
export function variablesFor(setting: Setting, thought: Thought): Variables {
  const { tree, spec, problem } = setting;
  const state = stateOf(setting, thought);
  const path = (): string => {
    const steps = pathTo(tree, thought.id).slice(1);
    return steps.map(({ text }) => text).join('\n') || NO_STEPS[spec.language];
  };
  return {
    problem: problem.statement,
    input: problem.title,
    state: () => problem.show(state),
    path,
    step: thought.depth === 0 ? NO_STEPS[spec.language] : thought.text,
    depth: String(thought.depth),
    stepFormat: problem.stepFormat,
    answerFormat: problem.answerFormat,
    ...problem.variables?.(state),
  };
}
