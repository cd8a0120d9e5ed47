import { annotationsOf, type Run, type Store } from '@/lib/core';
import { finishSchema } from '@/lib/diagnosis/replay/sweep';
import { Batches, type Workspace } from '@/lib/engine';
import {
  BATCH_FORMAT,
  BATCH_VERSION,
  type Head,
  type RunRecordInFile,
} from '@/lib/formats/batch-file';
import { withoutPrompts } from '@/lib/formats/export/without-prompts';
import { PROMPTS_LEFT_OUT } from '@/lib/formats/native';
import { partWithoutPrompts } from './part-without-prompts';
import { BESIDE_JOB, KEPT_IN, sweepId, type Part, type PartOf } from './parts';

export interface RecordOptions {
  withoutPrompts?: boolean;
  /** Hears how many of the runs have been read. */
  onProgress?(done: number, total: number): void;
}

export type BatchRecord = Head | RunRecordInFile | Part | { type: 'end'; records: number };

/** The records of a batch's file. Each is read from the store when its turn comes. */
export function* recordsOf(
  workspace: Workspace,
  batch: string,
  options: RecordOptions = {},
): Generator<BatchRecord> {
  const { store } = workspace;
  const bare = options.withoutPrompts;
  const { name, kind, warnings: said } = new Batches(workspace).get(batch);
  const others = said.filter(({ en }) => en !== PROMPTS_LEFT_OUT.en);
  const warnings = bare ? [...others, PROMPTS_LEFT_OUT] : said;
  const { reportNotes } = annotationsOf(store, batch);
  yield { format: BATCH_FORMAT, version: BATCH_VERSION, name, kind, warnings, reportNotes };

  const runs = workspace.list(batch);
  let records = 1;
  for (const run of runs) {
    const log = { ...workspace.log(run.id, run.seq), summary: summaryOf(run) };
    yield { type: 'run', id: run.id, ...(bare ? withoutPrompts(log) : log) };
    options.onProgress?.(records, runs.length);
    records += 1;
  }
  for (const part of partsOf(store, batch, runs)) {
    yield bare ? partWithoutPrompts(part, runs[0]?.task) : part;
    records += 1;
  }
  yield { type: 'end', records };
}

/** Why a run or a job paused stays behind, since it may name this machine's files and servers. */
function summaryOf(run: Run): RunRecordInFile['summary'] {
  const { status, usage, cost, label, simulated, usesOracle } = run;
  return {
    status: status === 'ended' ? status : 'paused',
    usage,
    cost,
    label,
    simulated,
    usesOracle,
  };
}

function* partsOf(store: Store, batch: string, runs: Run[]): Generator<Part> {
  const plan = store.getDocument(KEPT_IN.rows, batch) as PartOf<'rows'> | undefined;
  const sheet = store.getDocument(KEPT_IN.sheet, batch) as PartOf<'rows'>['sheet'];
  if (plan) yield { type: 'rows', rows: plan.rows, sheet };

  const ids = new Set<string | null>(runs.map(({ id }) => id));
  for (const [type, beside] of Object.entries(BESIDE_JOB)) {
    for (const { id, value } of store.listDocuments(type)) {
      const job = value as PartOf<'grading'>['job'];
      if (job.batch !== batch && !ids.has(job.run)) continue;
      const fields = Object.entries(beside).map(([name, it]) => [name, store.getDocument(it, id)]);
      const notice = job.result ? job.notice : null;
      yield { type, job: { ...job, notice }, ...Object.fromEntries(fields) };
      for (const { id: run, value: scores } of store.listDocuments(KEPT_IN.scores(id))) {
        yield { type: 'scores', job: id, run, scores } as Part;
      }
    }
  }
  for (const { id: run } of runs) {
    for (const { value: set } of store.listDocuments(KEPT_IN.rolloutSets(run))) {
      yield { type: 'rollout-set', run, set } as Part;
    }
  }
  for (const finish of finishSchema.unwrap().options) {
    const sweep = store.getDocument(KEPT_IN.sweep, sweepId(batch, finish)) as object | undefined;
    if (sweep) yield { type: 'sweep', finish, sweep: { ...sweep, notice: null } } as Part;
  }
}
