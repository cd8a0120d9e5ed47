import { annotationsOf, PRACTICE_MODEL, say } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { examineRun, type Examination } from '../examine';
import { summariseExperiment, type ExperimentResult } from './comparison';
import type { ExperimentTarget } from './experiment';
import { knownOf, type Rescored } from './rescored';

const SIMULATED = say(
  'Some of what is known here comes from rollouts by the practice model, which is a simulator. That is no evidence about a real model.',
  '这里的部分结论来自练习模型的推演。它是模拟器，不能说明真实模型的表现。',
);

interface Learned {
  /** The annotations that it was worked out from. */
  basis: string;
  /** Some of its rollouts were made by the practice model. */
  simulated: boolean;
  /** Undefined when the run has none, so that the stored truths hold. */
  known?: Pick<Examination, 'viability' | 'truths' | 'finding'>;
}

/**
 * Reads one experiment's stored scores by what is known today: with the labels and rollouts that
 * came after it, and without the runs that were deleted. Only a run that changed is read again.
 */
export class LearnedSince {
  private runs = new Map<string, Learned>();
  private summary?: ExperimentResult;

  constructor(
    private readonly workspace: Workspace,
    readonly targets: ExperimentTarget[],
    private readonly stored: () => Rescored[],
  ) {}

  result(): ExperimentResult {
    this.catchUp();
    const summary = (this.summary ??= summariseExperiment(this.merged()));
    if (![...this.runs.values()].some(({ simulated }) => simulated)) return summary;
    return { ...summary, warnings: [...summary.warnings, SIMULATED] };
  }

  thoughts(): Rescored[] {
    this.catchUp();
    return this.merged();
  }

  private merged(): Rescored[] {
    return this.stored().flatMap((thought) => {
      const run = this.runs.get(thought.run);
      if (!run) return [];
      if (!run.known) return thought;
      const known = knownOf(run.known, thought);
      const unknownFromHere = thought.unknownFromHere && !known.verdicts?.viable?.rate;
      return { ...thought, ...known, unknownFromHere };
    });
  }

  private catchUp(): void {
    const { workspace, runs } = this;
    this.runs = new Map();
    for (const { run, at } of this.targets) {
      if (!workspace.store.getRun(run)) continue;
      const annotations = annotationsOf(workspace.store, run);
      const basis = JSON.stringify(annotations);
      let learned = runs.get(run);
      if (learned?.basis !== basis) {
        this.summary = undefined;
        const rollouts = Object.values(annotations.rollouts ?? {});
        learned = { basis, simulated: rollouts.some(({ model }) => model === PRACTICE_MODEL) };
        if (basis !== '{}') {
          const { viability, truths, finding } = examineRun(workspace, run, at);
          learned.known = { viability, truths, finding };
        }
      }
      this.runs.set(run, learned);
    }
    if (this.runs.size !== runs.size) this.summary = undefined;
  }
}
