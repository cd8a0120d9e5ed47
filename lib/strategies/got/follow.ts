import { say, type CommonOptions, type Cut, type Step, type Thought, type Tree } from '@/lib/core';
import { answerStep, endStep } from '../steps';
import { addedTo, enter, type Lane, type Passage, type Walk } from './lanes';
import { reconcile } from './marks';
import type { Operation } from './plan';
import { keepBest, score } from './select';
import { aggregate, generate, refine, split } from './transform';

/** Reads the plan from its start against the tree, and gives the first work that is not done. */
export function follow(tree: Tree, plan: Operation[], options: CommonOptions, cuts: Cut[]): Step {
  const [root] = tree.thoughts;
  const walk: Walk = { tree, options, reached: new Set([root]), verdicts: new Map(), cuts };
  let lanes: Lane[] = [[root]];
  for (const operation of [...plan, ...closing(plan.length)]) {
    if (operation.index === plan.length) lanes = [[...lanes[0], ...ownAnswers(walk)]];
    if (operation.index > plan.length && lanes[0].length === 1) break;
    const passage = pass(walk, operation, lanes);
    if (!Array.isArray(passage)) {
      return reconcile(walk, operation.index, passage.uses) ?? passage.step;
    }
    lanes = passage;
  }
  const [[best]] = lanes;
  return reconcile(walk, Infinity, [best]) ?? finish(best);
}

function pass(walk: Walk, operation: Operation, lanes: Lane[]): Passage {
  switch (operation.op) {
    case 'split':
      return split(walk, operation);
    case 'generate':
      return generate(walk, operation, lanes);
    case 'score':
      return score(walk, lanes);
    case 'keep-best':
      return keepBest(walk, operation, lanes);
    case 'aggregate':
      return aggregate(walk, operation, lanes);
    case 'refine':
      return refine(walk, operation, lanes);
  }
}

/** Every plan ends by choosing one result. It is refined first only if a person backtracks to it. */
function closing(index: number): Operation[] {
  return [
    { op: 'refine', samples: 1, below: 0, index, place: '' },
    { op: 'score', index: index + 1, place: '' },
    { op: 'keep-best', count: 1, index: index + 2, place: '' },
  ];
}

/** Whole answers that a person added to a problem that was split. They compete at the end. */
function ownAnswers(walk: Walk): Lane {
  const added = addedTo(walk.tree, walk.tree.thoughts[0]);
  const unused = added.filter((thought) => !walk.reached.has(thought));
  return enter(walk, unused);
}

function finish(best: Thought): Step {
  if (best.final) return answerStep(best);
  const why = say(
    'The plan is done, but its result leaves out a part that was pruned.',
    '计划执行完毕，但结果缺少被剪掉的部分。',
  );
  return endStep({ outcome: 'exhausted', node: best.id, why });
}
