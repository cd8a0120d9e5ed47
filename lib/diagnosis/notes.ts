import { z } from 'zod';
import {
  annotationsOf,
  BATCH_REPORTS,
  clip,
  InputError,
  NOTE_LENGTH,
  ownersOfNotes,
  putAnnotations,
  RUN_REPORTS,
  say,
  thoughtId,
  validate,
  type Annotations,
  type Run,
  type Store,
} from '@/lib/core';

/** What people wrote about a run or a batch. */
export interface Notes {
  /** By thought id. A batch has none of its own. */
  thoughts: NonNullable<Annotations['notes']>;
  reports: NonNullable<Annotations['reportNotes']>;
}

export interface BatchNotes extends Notes {
  /** `node` is null for a note on the run's diagnosis. */
  inRuns: { run: string; input: string; node: number | null; text: string }[];
}

const text = z.string().max(NOTE_LENGTH).nullable().describe('Null or blank removes the note.');
export const runNoteSchema = z.strictObject({
  node: thoughtId.optional(),
  report: z.enum(RUN_REPORTS).optional().describe('In place of `node`.'),
  text,
});
export const batchNoteSchema = z.strictObject({
  report: z.enum(BATCH_REPORTS).default('report').describe('A tab of the batch’s page.'),
  text,
});

export function notesOf(store: Store, runOrBatch: string): Notes {
  const { notes = {}, reportNotes = {} } = annotationsOf(store, runOrBatch);
  return { thoughts: notes, reports: reportNotes };
}

export function batchNotesOf(store: Store, batch: string): BatchNotes {
  const inRuns = ownersOfNotes(store).flatMap((id) => {
    const run = store.getRun(id);
    if (run?.batch !== batch) return [];
    const { thoughts, reports } = notesOf(store, id);
    return [
      ...(reports.diagnosis ? [{ node: null, text: reports.diagnosis }] : []),
      ...Object.entries(thoughts).map(([node, text]) => ({ node: Number(node), text })),
    ].map((note) => ({ run: id, input: clip(run.input, 200), ...note }));
  });
  return { ...notesOf(store, batch), inRuns };
}

export function setRunNote(store: Store, { id, thoughts }: Run, given: unknown): Notes {
  const { node, report, text } = validate(runNoteSchema, given);
  if (report && node === undefined) return setNote(store, id, 'reportNotes', report, text);
  if (report || node === undefined) {
    throw new InputError(
      say('node: give either a node or a report.', 'node：请在 node 和 report 中指定一个。'),
    );
  }
  if (node < thoughts) return setNote(store, id, 'notes', node, text);
  const last = thoughts - 1;
  throw new InputError(
    say(`node: expected a thought from 0 to ${last}.`, `node：应为 0 到 ${last} 之间的想法编号。`),
  );
}

export function setBatchNote(store: Store, batch: string, given: unknown): BatchNotes {
  const { report, text } = validate(batchNoteSchema, given);
  setNote(store, batch, 'reportNotes', report, text);
  return batchNotesOf(store, batch);
}

function setNote(
  store: Store,
  owner: string,
  kind: 'notes' | 'reportNotes',
  key: number | string,
  text: string | null,
): Notes {
  return store.transaction(() => {
    const notes: Record<string, string> = { ...annotationsOf(store, owner)[kind] };
    if (text?.trim()) notes[key] = text;
    else delete notes[key];
    putAnnotations(store, owner, { [kind]: notes });
    return notesOf(store, owner);
  });
}
