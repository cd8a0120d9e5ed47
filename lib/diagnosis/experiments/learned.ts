import { annotationsOf } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { examineRun, type Examination } from '../examine';
import { summarise, type Comparison } from './comparison';
import type { Target } from './experiment';
import { knownOf, type Rescored } from './rescored';

interface Learned {
  /** The annotations that it was worked out from. */
  basis: string;
  /** Undefined when the run has none, so that the stored truths hold. */
  known?: Pick<Examination, 'viability' | 'truths' | 'finding'>;
}

/**
 * Reads one experiment's stored scores by what is known today: with the labels and rollouts that
 * came after it, and without the runs that were deleted. Only a run that changed is read again.
 */
export class LearnedSince {
  private runs = new Map<string, Learned>();
  private summary?: Comparison;

  constructor(
    private readonly workspace: Workspace,
    readonly targets: Target[],
    private readonly stored: () => Rescored[],
  ) {}

  result(): Comparison {
    this.catchUp();
    return (this.summary ??= summarise(this.merged()));
  }

  thoughts(): Rescored[] {
    this.catchUp();
    return this.merged();
  }

  private merged(): Rescored[] {
    return this.stored().flatMap((thought) => {
      const run = this.runs.get(thought.run);
      if (!run) return [];
      return run.known ? { ...thought, ...knownOf(run.known, thought) } : thought;
    });
  }

  private catchUp(): void {
    const { workspace, runs } = this;
    this.runs = new Map();
    for (const { run, at } of this.targets) {
      if (!workspace.store.getRun(run)) continue;
      const basis = JSON.stringify(annotationsOf(workspace.store, run));
      let learned = runs.get(run);
      if (learned?.basis !== basis) {
        this.summary = undefined;
        learned = { basis };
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
