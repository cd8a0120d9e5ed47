import { phraseOf, type Run, type Work } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { documentsOf, type Documents } from '../documents';
import { batchRevision } from '../run-cache';
import { taskOf } from '../truth';
import { recordedRunsOf, type RecordedRun } from './replay';
import {
  finishSchema,
  measure,
  planSweep,
  type Finish,
  type SweepJudge,
  type Sweep,
} from './sweep';

/** `basis` tells whether the batch has moved on since the points were measured. */
type Stored = Sweep & { basis: string };

/** The slow parts of a sweep, which may be done on another thread. */
type SweepWork = Pick<Sweeps, 'prepare' | 'measure'>;

/** A batch's sweeps. They are measured in the background, a point at a time, and kept. */
export class Sweeps {
  private readonly stored: Documents<Stored>;
  private latest?: { batch: string; revision: string; basis: string };

  constructor(private readonly workspace: Workspace) {
    this.stored = documentsOf(workspace.store, 'sweep');
  }

  get(batch: string, finish: Finish): Sweep | null {
    const id = idOf(batch, finish);
    const revision = batchRevision(this.workspace.store, batch);
    // Asked first, so that a job which ends meanwhile is not seen at rest without its last point.
    const isAtWork = this.workspace.jobs.status(id) !== 'paused';
    const stored = this.stored.get(id);
    if (!stored) return null;
    if (this.latest?.batch !== batch || this.latest.revision !== revision) {
      this.latest = { batch, revision, basis: basisOf(this.workspace.list(batch)) };
    }
    const { basis, ...sweep } = stored;
    if (basis !== this.latest.basis) return null;
    const stopped = sweep.points.length < sweep.planned ? 'paused' : 'ended';
    return { ...sweep, status: isAtWork ? 'running' : stopped };
  }

  /** Starts the sweep, or goes on from its last point. */
  async start(batch: string, finish: Finish, work?: Work, by: SweepWork = this): Promise<Sweep> {
    const sweep = await by.prepare(batch, finish, work);
    if (sweep.status !== 'paused') return sweep;
    this.workspace.jobs.resume(idOf(batch, finish), ({ paused }) =>
      by.measure(batch, finish, { signal: paused }),
    );
    return { ...sweep, status: 'running' };
  }

  /** Refuses a batch that cannot be replayed, and stores a sweep that has yet to be finished. */
  async prepare(batch: string, finish: Finish, work?: Work): Promise<Sweep> {
    const known = this.get(batch, finish);
    if (known && known.status !== 'paused') return known;
    const runs = this.workspace.list(batch);
    const { plan, hasOracle } = this.planFor(
      await recordedRunsOf(this.workspace, runs, work),
      finish,
    );
    const sweep: Sweep = {
      ...{ status: 'paused', notice: null, planned: plan.length },
      ...{ points: known?.points ?? [], hasOracle },
    };
    this.stored.put(idOf(batch, finish), { ...sweep, basis: basisOf(runs) });
    return sweep;
  }

  /** Measures the points that a prepared sweep lacks. */
  async measure(batch: string, finish: Finish, work: Work): Promise<void> {
    const { workspace } = this;
    const id = idOf(batch, finish);
    const sweep = this.stored.get(id);
    if (!sweep) return;
    try {
      const originals = await recordedRunsOf(workspace, workspace.list(batch), work);
      for (const point of this.planFor(originals, finish).plan.slice(sweep.points.length)) {
        const measured = await measure(originals, point, workspace.environment.catalogue, work);
        sweep.points = [...sweep.points, measured];
        this.stored.put(id, { ...sweep });
      }
    } catch (error) {
      if (!work.signal?.aborted) this.stored.put(id, { ...sweep, notice: phraseOf(error) });
    }
  }

  /** Keeps the points that it has. */
  async pause(batch: string, finish: Finish): Promise<void> {
    this.workspace.jobs.stop(idOf(batch, finish));
    await this.workspace.jobs.settled(idOf(batch, finish));
  }

  async settled(batch: string, finish: Finish): Promise<Sweep | null> {
    await this.workspace.jobs.settled(idOf(batch, finish));
    return this.get(batch, finish);
  }

  async forget(batch: string): Promise<void> {
    for (const finish of finishSchema.unwrap().options) {
      await this.pause(batch, finish);
      this.stored.delete(idOf(batch, finish));
    }
  }

  private planFor(
    originals: RecordedRun[],
    finish: Finish,
  ): { plan: ReturnType<typeof planSweep>; hasOracle: boolean } {
    const { catalogue } = this.workspace.environment;
    const hasOracle = originals.every(({ spec }) => taskOf(spec, catalogue)?.oracle);
    const isBaseline = ['none', 'oracle'].includes(originals[0].spec.evaluator.kind);
    const judges = (['recorded', 'none', 'oracle'] satisfies SweepJudge[]).filter(
      (judge) => (judge !== 'recorded' || !isBaseline) && (judge !== 'oracle' || hasOracle),
    );
    return { plan: planSweep(judges, finish), hasOracle };
  }
}

function idOf(batch: string, finish: Finish): string {
  return `sweep:${batch}:${finish}`;
}

function basisOf(runs: Run[]): string {
  return `${runs.length} ${runs.reduce((events, { seq }) => events + seq, 0)}`;
}
