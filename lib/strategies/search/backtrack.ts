import { z } from 'zod';
import {
  formatScore,
  say,
  type CommonOptions,
  type Cut,
  type Step,
  type Strategy,
  type Thought,
  type Tree,
} from '@/lib/core';
import { answerStep, quoted, withCuts } from '../steps';
import { askWhereToReturn, BACKTRACKER_PROMPT } from './backtracker';
import { cursorOf, isAskedAgain, reopenStep, settleChildren } from './descent';
import { bestChild, goingOn, thresholdOption, visitLines } from './dfs';
import { iterationsOption, outOfIterations } from './iterations';
import { line } from './lines';
import { exhaustedStep, expandStep } from './rules';

/** Each return to a thought raises the proposer's temperature by this much. */
const WARMING = 0.15;

const options = z.strictObject({
  threshold: thresholdOption(0.4),
  maxIterations: iterationsOption(
    50,
    say('One iteration proposes once.', '每次迭代提出一批想法。'),
  ),
});
type Options = z.infer<typeof options>;

function descend(tree: Tree, given: Options & CommonOptions, made: Cut[]): Step {
  // An abandoned branch was not searched to its end, so an equal state elsewhere is still open.
  const bounds = { ...given, merges: false, made };
  const propose = (here: Thought): Step =>
    outOfIterations(tree, tree.expansions, given.maxIterations) ??
    expandStep(tree, here, goingOn(here), WARMING * here.expansions.length);
  const reopening = reopenStep(tree, bounds);
  if (reopening) return reopening;

  for (let here = cursorOf(tree); ;) {
    if (here.final) return answerStep(here);
    const asked = here.expansions.length === 0 || isAskedAgain(here);
    if (asked && here.depth < given.maxDepth) return propose(here);

    const owed = settleChildren(tree, here, bounds);
    if (owed) return owed;

    const best = bestChild(tree, here);
    if (best) here = best;
    else if (here.depth > 0) return askStep(here, given.threshold);
    else return hadNewIdeas(tree, here) ? propose(here) : exhaustedStep(tree);
  }
}

function hadNewIdeas(tree: Tree, thought: Thought): boolean {
  const born = thought.expansions.at(-1)?.born ?? [];
  return born.some((id) => tree.thoughts[id].ruling === undefined);
}

function askStep(here: Thought, threshold: number): Step {
  const least = formatScore(threshold);
  return {
    line: 'backtrack',
    why: say(
      `No child of ${quoted(here)} reaches ${least}. Ask the model which step to return to.`,
      `${quoted(here)}的子想法都没有达到 ${least}。请模型决定回到哪一步。`,
    ),
    focus: here.id,
    actions: [{ do: 'backtrack', via: 'ask', from: here.id, to: here.parents[0], marks: [] }],
  };
}

export const backtrack: Strategy<Options> = {
  id: 'backtrack',
  title: say('Backtrack prompting', '回溯提示'),
  summary: say(
    'When it is stuck, the model reads its own path and picks the step to return to.',
    '走不下去时，由模型回看自己的路径，决定回到哪一步。',
  ),
  paper: { title: 'Large Language Model Guided Tree-of-Thought', arxiv: '2305.08291' },
  differs: say(
    'In the paper a controller decides how far to go back. Here the model is asked.',
    '论文中由控制器决定退回多远；这里改为询问模型。',
  ),
  options,
  searches: true,
  roles: ['proposer', 'evaluator', 'backtracker'],
  evaluator: 'score',
  backtracking: 'abandon',
  pseudocode: [
    line(0, 'loop', say('for each iteration:', '每次迭代：')),
    ...visitLines(
      1,
      say(
        'if no child is left: ask where to return, and propose there again',
        '若没有子想法剩下：询问回到哪一步，并在那里重新提出',
      ),
    ),
    line(0, 'fail'),
  ],
  next: (tree, given) => withCuts(tree, (made) => descend(tree, given, made)),
  performers: { ask: askWhereToReturn },
  prompts: () => ({ backtracker: BACKTRACKER_PROMPT }),
};
