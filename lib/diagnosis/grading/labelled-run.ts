import { z } from 'zod';
import { isAgentRun, isOwnStep, markOf, type Run, type Thought } from '@/lib/core';
import { journalKey } from '@/lib/runner';
import type { Examination } from '../examine';
import { solutionOfAgent, solutionsOf } from '../solutions';
import { isCheckedAnswer, truthSourceSchema, type Truth, type Viability } from '../truth';

/** Which truth a judge is held to. A grade never mixes the two. */
export const targetSchema = z.object({
  truth: z.enum(['correct', 'viable']),
  /** Only the steps whose truth has this source. */
  source: truthSourceSchema.optional(),
});
export type Target = z.infer<typeof targetSchema>;

export interface LabelledStep {
  node: number;
  depth: number;
  length: number;
  truth: Truth;
  /** Whether its viability is for a judge to guess: the rules and the key have not decided it. */
  open: boolean;
  /** Null when it could not be read, and undefined when it was never scored. */
  recorded?: number | null;
}

export interface LabelledSolution {
  id?: string;
  /** Its line in a file that had one for each solution. */
  row?: number;
  /** Thought ids. */
  path: number[];
  right: boolean | null;
  sound?: boolean;
  recorded: (number | null)[];
}

/** What grading needs of a run. It holds no text, so a large batch fits in memory. */
export interface LabelledRun {
  run: string;
  label: string | null;
  /** Equal for runs on the same problem. */
  problem: string;
  simulated: boolean;
  steps: LabelledStep[];
  solutions: LabelledSolution[];
}

export function labelRun(run: Run, { tree, truths, viability }: Examination): LabelledRun {
  const [root, ...thoughts] = tree.thoughts;
  const steps = thoughts.filter(isStep).map((thought): LabelledStep => ({
    node: thought.id,
    depth: thought.depth,
    length: thought.text.length,
    truth: truths[thought.id],
    open: isOpen(thought, viability[thought.id]),
    recorded: thought.judgement?.evaluator === 'none' ? undefined : thought.judgement?.score,
  }));
  const solutions = (isAgentRun(tree) ? solutionOfAgent(tree) : solutionsOf(tree)).map(
    ({ steps, scores, right }): LabelledSolution => {
      const { id, sound } = steps.at(-1)?.solution ?? {};
      const row = steps.at(-1)?.meta?.row as number | undefined;
      return { id, row, sound, right, path: steps.map((step) => step.id), recorded: scores };
    },
  );
  const problem = journalKey((tree.source?.trial?.task ?? root.text).trim().replace(/\s+/g, ' '));
  return { run: run.id, label: run.label, problem, simulated: run.simulated, steps, solutions };
}

function isStep(thought: Thought): boolean {
  return thought.kind !== 'tally' && isOwnStep(thought);
}

/** As in the diagnosis, a repeated path counts once. */
function isOpen(thought: Thought, viability: Viability): boolean {
  const repeat = thought.ruling === 'duplicate' || markOf(thought)?.mark === 'duplicate';
  return (viability === 'viable' || viability === 'dead') && !repeat && !isCheckedAnswer(thought);
}

/** Whether steps are correct, where someone has said so; else whether they are viable. */
export function usualTruth(runs: readonly LabelledRun[]): Target['truth'] {
  const said = ({ truth }: LabelledStep): boolean =>
    truth.correct !== null && truth.correct.source !== 'rule';
  const count = (holds: (step: LabelledStep) => boolean): number =>
    runs.reduce((sum, { steps }) => sum + steps.filter(holds).length, 0);
  const byDataSet = count((step) => said(step) && step.truth.correct?.source === 'dataset');
  return byDataSet > 0 || count(said) > count(({ open }) => open) ? 'correct' : 'viable';
}
