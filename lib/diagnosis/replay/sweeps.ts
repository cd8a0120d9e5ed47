import { phraseOf, type Run } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { documentsOf, type Documents } from '../documents';
import { taskOf } from '../truth';
import { recordedRunsOf } from './replay';
import { finishSchema, measure, planSweep, type Finish, type Judge, type Sweep } from './sweep';

/** `basis` tells whether the batch has moved on since the points were measured. */
type Stored = Sweep & { basis: string };

/** A batch's sweeps. They are measured in the background, a point at a time, and kept. */
export class Sweeps {
  private readonly stored: Documents<Stored>;

  constructor(private readonly workspace: Workspace) {
    this.stored = documentsOf(workspace.store, 'sweep');
  }

  get(batch: string, finish: Finish): Sweep | null {
    const id = idOf(batch, finish);
    const { basis, ...sweep } = this.stored.get(id) ?? ({} as Stored);
    if (basis !== basisOf(this.workspace.list(batch))) return null;
    const stopped = sweep.points.length < sweep.planned ? 'paused' : 'ended';
    return { ...sweep, status: this.workspace.jobs.status(id) === 'paused' ? stopped : 'running' };
  }

  /** Starts the sweep, or goes on from its last point. */
  async start(batch: string, finish: Finish): Promise<Sweep> {
    const id = idOf(batch, finish);
    const { catalogue } = this.workspace.environment;
    const runs = this.workspace.list(batch);
    const originals = await recordedRunsOf(this.workspace, runs);
    const known = this.get(batch, finish);
    if (known && known.status !== 'paused') return known;

    const hasOracle = originals.every(({ spec }) => taskOf(spec, catalogue)?.oracle);
    const isBaseline = ['none', 'oracle'].includes(originals[0].spec.evaluator.kind);
    const judges = (['recorded', 'none', 'oracle'] satisfies Judge[]).filter(
      (judge) => (judge !== 'recorded' || !isBaseline) && (judge !== 'oracle' || hasOracle),
    );
    const plan = planSweep(judges, finish);
    const points = [...(known?.points ?? [])];
    const sweep: Sweep = {
      status: 'running',
      notice: null,
      planned: plan.length,
      points,
      hasOracle,
    };
    const save = (): void =>
      this.stored.put(id, structuredClone({ ...sweep, basis: basisOf(runs) }));

    this.workspace.jobs.resume(id, async ({ paused }) => {
      try {
        for (const point of plan.slice(points.length)) {
          points.push(await measure(originals, point, catalogue, paused));
          save();
        }
      } catch (error) {
        sweep.notice = paused.aborted ? null : phraseOf(error);
        save();
      }
    });
    save();
    return sweep;
  }

  async settled(batch: string, finish: Finish): Promise<Sweep | null> {
    await this.workspace.jobs.settled(idOf(batch, finish));
    return this.get(batch, finish);
  }

  async forget(batch: string): Promise<void> {
    for (const id of finishSchema.unwrap().options.map((finish) => idOf(batch, finish))) {
      this.workspace.jobs.stop(id);
      await this.workspace.jobs.settled(id);
      this.stored.delete(id);
    }
  }
}

function idOf(batch: string, finish: Finish): string {
  return `sweep:${batch}:${finish}`;
}

function basisOf(runs: Run[]): string {
  return `${runs.length} ${runs.reduce((events, { seq }) => events + seq, 0)}`;
}
