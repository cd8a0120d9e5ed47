import { annotationsOf, say, validate, type Work } from '@/lib/core';
import { Batches, type Workspace } from '@/lib/engine';
import { select, type Selection } from './candidates';
import { examineRun, expectedAnswer, recordOf, type RunRecord } from './examine';
import { Experiments } from './experiments/experiments';
import { hasScores, reportGrade, type GradeQuery, type GradeReport } from './grading/grade-report';
import { Gradings } from './grading/gradings';
import { isExact } from './finding';
import { Improvements } from './improve/improvements';
import { outcomesOf, type OutcomeQuery, type Outcomes } from './outcomes';
import { Readings } from './readings/readings';
import { replaySchema, recordedRunsOf } from './replay/replay';
import { storeReplay } from './replay/store-replay';
import { Sweeps } from './replay/sweeps';
import { diagnose, type Diagnosis } from './report';
import { picksOf, type PickQuery, type Picks } from './selection/picks';
import { Rollouts } from './rollouts/rollouts';
import { batchRevision, RunCache } from './run-cache';
import type { Merging } from './trials/merge';
import { mergeTask, type MergedTask } from './trials/report';
import { isLabelled } from './truth';
import type { ListedCandidate, ReplayResults, RunDiagnosis } from './views';

const SUMMING_UP = say('Working out the figures', '正在计算各项指标');

/** All that is learned about a workspace's runs, and the background work that learns it. */
export class Analysis {
  readonly diagnoses: RunCache<RunRecord>;
  readonly experiments: Experiments;
  readonly gradings: Gradings;
  readonly rollouts: Rollouts;
  readonly readings: Readings;
  readonly sweeps: Sweeps;
  readonly improvements: Improvements;

  constructor(private readonly workspace: Workspace) {
    this.diagnoses = new RunCache(workspace, recordOf);
    this.experiments = new Experiments(workspace, this.diagnoses);
    this.gradings = new Gradings(workspace);
    this.rollouts = new Rollouts(workspace, this.diagnoses);
    this.readings = new Readings(workspace);
    this.sweeps = new Sweeps(workspace);
    this.improvements = new Improvements(workspace, this.gradings);
  }

  async diagnose(batch: string, work?: Work): Promise<Diagnosis> {
    const records = await this.diagnoses.of(batch, work);
    work?.onProgress?.({ stage: SUMMING_UP });
    return diagnose(records);
  }

  async outcomes(batch: string, query: OutcomeQuery, work?: Work): Promise<Outcomes> {
    return outcomesOf(await this.diagnoses.of(batch, work), query);
  }

  diagnoseRun(run: string): RunDiagnosis {
    const examination = examineRun(this.workspace, run);
    const { tree, finding, truths, viability } = examination;
    const all = Object.entries(annotationsOf(this.workspace.store, run).labels ?? {});
    return {
      ...{ seq: tree.seq, spec: tree.spec, finding, truths: viability, verdicts: truths },
      exact: isExact(examination),
      expected: expectedAnswer(examination),
      labels: Object.fromEntries(all.filter(([id]) => isLabelled(truths[Number(id)].viable))),
    };
  }

  async grade(batch: string, query: GradeQuery, work?: Work): Promise<GradeReport> {
    const runs = await this.gradings.labelled.of(batch, work);
    work?.onProgress?.({ stage: SUMMING_UP });
    return reportGrade({ workspace: this.workspace, gradings: this.gradings }, batch, runs, query);
  }

  async hasRecordedScores(batch: string, work?: Work): Promise<boolean> {
    return (await this.gradings.labelled.of(batch, work)).some(hasScores);
  }

  /** The thoughts behind a bar or a cell of the report. */
  async thoughts(batch: string, selection: Selection, work?: Work): Promise<ListedCandidate[]> {
    const ended = (await this.diagnoses.of(batch, work)).filter(
      ({ run }) => run.status === 'ended',
    );
    return ended.flatMap(({ run: { label, input }, candidates }) =>
      select(candidates, selection).map((candidate) => ({ ...candidate, label, input })),
    );
  }

  /** The problems behind a point of the plot of accuracy against N. */
  async picks(
    batch: string,
    query: PickQuery,
    page = { offset: 0, limit: 5 },
    work?: Work,
  ): Promise<Picks> {
    const records = await this.diagnoses.of(batch, work);
    return picksOf(records, query, page, ({ run }) => this.workspace.tree(run.id, run.seq));
  }

  /** An agent's trials of one task, as one tree. */
  async trials(batch: string, task: string, merging: Merging, work?: Work): Promise<MergedTask> {
    const records = await this.diagnoses.of(batch, work);
    return mergeTask(
      records.flatMap(({ trial }) => trial ?? []),
      task,
      merging,
    );
  }

  /** Searches a batch again on its recorded answers, as a new batch. It may come `from` elsewhere. */
  async replay(
    batch: string,
    given: unknown,
    from = this.workspace,
    work?: Work,
  ): Promise<ReplayResults> {
    const settings = validate(replaySchema, given);
    const { name } = new Batches(from).get(batch);
    const originals = await recordedRunsOf(from, from.list(batch), work);
    const { id, unrecorded } = await storeReplay(
      this.workspace,
      { name, originals },
      settings,
      work,
    );
    return { ...new Batches(this.workspace).results(id), unrecorded };
  }

  /** Deletes a batch with `remove`, and then what was kept about it. Pins stand alone, and stay. */
  async forget(batch: string, remove: () => Promise<void>): Promise<void> {
    batchRevision(this.workspace.store, batch);
    await remove();
    await this.sweeps.forget(batch);
    this.improvements.forget(batch);
    await this.gradings.deleteAll({ batch });
    await this.experiments.deleteAll({ batch });
    await this.rollouts.deleteAll({ batch });
    await this.readings.deleteAll({ batch });
  }

  /** Forgets the work that was on a deleted run alone. */
  async forgetRun(run: string): Promise<void> {
    this.gradings.forgetRun(run);
    await this.experiments.deleteAll({ run });
    await this.rollouts.forgetRun(run);
    await this.readings.deleteAll({ run });
  }
}
