import {
  InputError,
  putAnnotations,
  say,
  validate,
  type Batch,
  type Json,
  type Store,
} from '@/lib/core';
import { rolloutSetId, type RolloutSet } from '@/lib/diagnosis/rollouts/replies';
import { newId, type Workspace } from '@/lib/engine';
import { inRecord, type Head, type ReceivedBatch } from '@/lib/formats/batch-file';
import type { BatchRecord } from './batch-records';
import { BESIDE_JOB, KEPT_IN, partSchema, sweepId, type Part } from './parts';

type Document = [kind: string, id: string, value: unknown];
type Rename = (id: string) => string;

/**
 * The writes that make a stored batch the one that a file describes. `runs` are the ids that the
 * file's runs were given. Every other id is made anew, so a file cannot reach what was here before.
 * Nothing is started: an unfinished job arrives paused.
 */
export function* writesToReceive(
  store: Store,
  batch: Batch,
  runs: string[],
  received: ReceivedBatch,
  idFor: Rename = newId,
): Generator<() => void> {
  const { name, kind, warnings, reportNotes } = received.head;
  const ids = new Map(received.runs.map(({ id }, index) => [id, runs[index]]));
  const rename: Rename = (old) => ids.get(old) ?? ids.set(old, idFor(old)).get(old)!;
  const bounds = new Map(received.runs.map((run) => [run.id, run]));
  for (const { place, record } of received.parts) {
    const part = inRecord(place, () => validate(partSchema, record));
    inRecord(place, () => checkReferences(part, bounds));
    for (const [kind, id, value] of documentsOf(part, batch.id, rename)) {
      if (value !== undefined) yield () => store.putDocument(kind, id, value as Json);
    }
  }
  yield () => putAnnotations(store, batch.id, { reportNotes });
  yield () => store.putBatch({ ...batch, name, kind, warnings });
}

/** Fills an empty workspace from the records that a page holds. They keep their ids, as links do. */
export function openRecords(workspace: Workspace, records: BatchRecord[]): string {
  const head = records[0] as Head;
  const batch = workspace.addBatch({ id: 'shared', name: head.name, kind: head.kind });
  const received: ReceivedBatch = { head, runs: [], parts: [] };
  records.forEach((record, place) => {
    if (!('type' in record) || record.type === 'end') return;
    if (record.type !== 'run') return void received.parts.push({ place, record });
    received.runs.push(workspace.add(record, { id: record.id, mode: 'imported', batch: batch.id }));
  });
  const runs = received.runs.map(({ id }) => id);
  for (const write of writesToReceive(workspace.store, batch, runs, received, (id) => id)) write();
  return batch.id;
}

function documentsOf(part: Part, batch: string, rename: Rename): Document[] {
  const moved = <T extends object>(it: T): T =>
    'run' in it && typeof it.run === 'string' ? { ...it, run: rename(it.run) } : it;
  switch (part.type) {
    case 'rows':
      return [
        [KEPT_IN.rows, batch, { rows: part.rows.map(moved) }],
        [KEPT_IN.sheet, batch, part.sheet],
      ];
    case 'scores':
      return [[KEPT_IN.scores(rename(part.job)), rename(part.run), part.scores]];
    case 'rollout-set': {
      const set = { ...part.set, job: rename(part.set.job) } as RolloutSet;
      return [[KEPT_IN.rolloutSets(rename(part.run)), rolloutSetId(set), set]];
    }
    case 'sweep':
      return [[KEPT_IN.sweep, sweepId(batch, part.finish), part.sweep]];
    default: {
      const id = rename(part.job.id);
      const job = { ...moved(part.job), id, batch: part.job.run && !part.job.batch ? null : batch };
      if (part.type === 'rollouts' && part.job.result) {
        job.result = { ...part.job.result, runs: part.job.result.runs.map(moved) };
      }
      const lists = part as unknown as Record<string, object[] | undefined>;
      const beside = Object.entries(BESIDE_JOB[part.type]).map(([field, kind]): Document => [
        kind,
        id,
        lists[field]?.map(moved),
      ]);
      return [...beside, [part.type, id, job]];
    }
  }
}

interface Reference {
  run: string;
  at?: number;
  nodes?: number[];
}

function referencesOf(part: Part): Reference[] {
  switch (part.type) {
    case 'experiment':
      return [
        ...part.targets,
        ...(part.thoughts ?? []).map(({ run, node }) => ({ run, nodes: [node] })),
      ];
    case 'grading':
      return part.assignments ?? [];
    case 'scores':
      return [{ run: part.run, nodes: Object.keys(part.scores.steps).map(Number) }];
    case 'rollouts':
      return part.targets;
    case 'rollout-set':
      return [{ run: part.run, nodes: [part.set.node] }];
    case 'reading':
      return [{ run: part.job.run, nodes: [part.job.last] }];
    default:
      return [];
  }
}

/** A run that is not in the file was deleted before the export, which every report allows for. */
function checkReferences(part: Part, bounds: Map<string, ReceivedBatch['runs'][number]>): void {
  const refuse = (en: string, zh: string): never => {
    throw new InputError(say(en, zh));
  };
  if (part.type === 'rows' && part.sheet && part.sheet.rows.length !== part.rows.length) {
    refuse('the sheet does not have a line for each row.', '表格的行数与批次的行数不符。');
  }
  for (const { run, at = 0, nodes = [] } of referencesOf(part)) {
    const { seq = Infinity, thoughts = Infinity } = bounds.get(run) ?? {};
    if (at > seq) refuse(`run ${run} has no event ${at}.`, `运行 ${run} 没有事件 ${at}。`);
    const node = nodes.find((it) => it >= thoughts);
    if (node === undefined) continue;
    refuse(`run ${run} has no thought ${node}.`, `运行 ${run} 没有编号为 ${node} 的想法。`);
  }
}
