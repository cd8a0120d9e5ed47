import { stateKeysOf, type Json, type Problem, type Rehearsal, type Thought } from '@/lib/core';
import { finalAnswer, rehearseChain } from '@/lib/reasoning';

const SECOND_THOUGHTS = 3;

/** The same model, with this many chances to make each mistake where it usually has one. */
export function erring(stage: Rehearsal, chances: number): Rehearsal {
  return { ...stage, rate: (mistake, usual) => stage.rate(mistake, 1 - (1 - usual) ** chances) };
}

/** The same model, which leaves the rejected steps alone while it has any other. */
export function avoiding(stage: Rehearsal, problem: Problem, rejected: Thought[]): Rehearsal {
  const keys = new Set(stateKeysOf(problem, rejected));
  if (keys.size === 0) return stage;
  const moves = (state: Json): string[] => {
    const all = stage.knowledge.moves(state);
    const others = all.filter((move) => !keys.has(problem.key(stateAfter(problem, state, [move]))));
    return others.length > 0 ? others : all;
  };
  return { ...stage, knowledge: { ...stage.knowledge, moves } };
}

/** A line to its end, and its answer. An answer that was turned down is thought over again. */
export function rehearseSolution(
  given: Rehearsal,
  problem: Problem,
  from: Json,
  rejected: Thought[] = [],
): { steps: string[]; answer: string } {
  const stage = avoiding(given, problem, rejected);
  const refused = rejected.flatMap(({ final }) => final?.answer || []);
  for (let tries = 0; ; tries++) {
    const { steps, state } = rehearseChain(stage, problem, from);
    const answer = stage.knowledge.answer(state, stage.random);
    const bare = answer.replace(/^```\w*\n|\n```$/g, '');
    const repeats = refused.some(
      (it) => `${bare} `.startsWith(`${it} `) || it.startsWith(`${bare} `),
    );
    if (!repeats || tries === SECOND_THOUGHTS) {
      return { steps: steps.filter((step) => !finalAnswer(step)), answer };
    }
  }
}

/** Where steps lead when each is believed. */
export function stateAfter(problem: Problem, from: Json, steps: string[]): Json {
  return steps.reduce((state, step) => {
    const result = problem.advance(state, step);
    return result.legal ? result.state : (result.claimed ?? state);
  }, from);
}

/** How many of the steps come before the first that is illegal or loses the solution. */
export function soundSteps({ oracle }: Rehearsal, problem: Problem, steps: string[]): number {
  let state = problem.start;
  for (const [index, step] of steps.entries()) {
    const result = problem.advance(state, step);
    if (!result.legal || oracle(result.state) === 'no') return index;
    state = result.state;
  }
  return steps.length;
}
