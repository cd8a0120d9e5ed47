import { inLanguage, say, type Language, type Phrase, type Problem, type Tool } from '@/lib/core';

export const TRY_STEPS = 'try_steps';
export const SOLVED = say(
  'Every step is legal, and the problem is solved.',
  '每一步都合法，问题已解决。',
);
export const COMPLETE = say(
  'Every step is legal, and nothing is left to do. Whether the result is right is not checked.',
  '每一步都合法，已经全部完成。结果是否正确未经检验。',
);

/** A puzzle as an agent's environment. It keeps no state, so an edit cannot put it out of step. */
export function trySteps(problem: Problem, language: Language): Tool {
  const description = say(
    'Plays steps from the start of the problem, and says where they lead or which rule one breaks.',
    '从问题的起点依次执行这些步骤，说明到达了什么状态，或哪一步违反了规则。',
  );
  const steps = { type: 'array', items: { type: 'string' }, description: problem.stepFormat };
  return {
    name: TRY_STEPS,
    description: inLanguage(description, language),
    parameters: { type: 'object', properties: { steps }, required: ['steps'] },
    call(args) {
      const outcome = play(problem, [args.steps].flat().map(String));
      return { text: inLanguage(outcome, language), failed: false };
    },
  };
}

function play(problem: Problem, steps: string[]): Phrase {
  let state = problem.start;
  for (const [index, step] of steps.entries()) {
    const result = problem.advance(state, step);
    if (!result.legal) {
      const { en, zh = en } = result.why;
      return say(`Step ${index + 1} is illegal. ${en}`, `第 ${index + 1} 步不合法。${zh}`);
    }
    state = result.state;
  }
  const standing = problem.standing(state);
  if (standing.is === 'final' && problem.checksByKey) return COMPLETE;
  if (standing.is === 'final' && standing.right !== false) return SOLVED;
  if (standing.is === 'open') {
    const shown = problem.show(state);
    return say(
      `Legal, but not finished. The state is:\n${shown}`,
      `合法，但还没完成。当前状态：\n${shown}`,
    );
  }
  const { en = '', zh = en } = standing.why ?? {};
  return say(`Legal, but a dead end. ${en}`, `合法，但走进了死路。${zh}`);
}
