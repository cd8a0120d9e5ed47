import { pick, type Language, type OpenTask, type Problem } from '@/lib/core';
import { knownAnswer } from '../free-steps';
import { shortAnswerIn, type TaskStage, type StagedState } from '../stages';

/** How often a whole draft has a wrong answer, and how often a second look leaves it wrong. */
const WRONG_DRAFT = 0.4;
const WRONG_REFINEMENT = 0.25;

/** Lets the practice model play a task of which it knows only the answer. It says so at each stage. */
export function withKnownAnswer(
  problem: Problem<StagedState>,
  stages: TaskStage[],
  expected: string,
  language: Language,
): OpenTask<StagedState> {
  // An admission under a stage's name rules out no more than a bare one does.
  const { knowledge, oracle } = knownAnswer(problem, expected, language, [], (step, admission) =>
    step.endsWith(admission),
  );
  const [admission] = knowledge.moves({ steps: [] });
  const [right, ...wrong] = knowledge.moves({ steps: [admission] });

  const moves = (state: StagedState): string[] => {
    if (stages.length === 0 || state.answer !== undefined) return knowledge.moves(state);
    const { length } = state.steps;
    if (length < stages.length - 1) return [`${stages[length].name}: ${admission}`];
    return [right, ...wrong].map((line) => (length === 0 ? `${admission} ${line}` : line));
  };

  const graph: Problem<StagedState>['graph'] = problem.graph && {
    ...problem.graph,
    rehearse(transformation, inputs, { random, rate }) {
      const draft = problem.graph?.read(inputs, admission);
      if (!draft?.legal || draft.state.answer === undefined) return admission;
      const usual = transformation === 'refine' ? WRONG_REFINEMENT : WRONG_DRAFT;
      return `${admission}\n${random() < rate('slips', usual) ? pick(wrong, random) : right}`;
    },
  };
  return {
    problem: { ...problem, graph },
    knowledge: {
      ...knowledge,
      moves,
      answer: (...given) => shortAnswerIn(knowledge.answer(...given)),
    },
    oracle,
  };
}
