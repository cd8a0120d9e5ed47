import { z } from 'zod';
import {
  annotationsSchema,
  InputError,
  isInputError,
  phraseSchema,
  say,
  type RunLog,
} from '@/lib/core';

/**
 * A batch's file is a JSON list with a record on each line, so that it is written and read a record
 * at a time: the head, each run, what else belongs to the batch, and the end.
 */
export const BATCH_FORMAT = 'thoughtscope-batch';
export const BATCH_VERSION = 1;

export const headSchema = z.object({
  format: z.literal(BATCH_FORMAT),
  version: z.literal(BATCH_VERSION),
  name: z.string(),
  kind: z.enum(['run', 'import', 'replay']),
  warnings: z.array(phraseSchema),
  reportNotes: annotationsSchema.shape.reportNotes,
});
export type Head = z.infer<typeof headSchema>;

/** Its `id` is the sender's, and only ties the file's records together. */
export interface RunRecordInFile extends RunLog {
  type: 'run';
  id: string;
}

/** It counts the records before it, so that a missing one is noticed. */
export const endSchema = z.object({ type: z.literal('end'), records: z.int() });

/** All of a batch's file but its logs. */
export interface ReceivedBatch {
  head: Head;
  /** In the file's order, each with the bounds of what may refer to it. */
  runs: { id: string; seq: number; thoughts: number }[];
  /** Experiments and the like, still unchecked, with their places in the list. */
  parts: { place: number; record: unknown }[];
}

export function damagedBatch(en: string, zh: string): InputError {
  return new InputError(say(`This batch's file is damaged: ${en}`, `这个批次文件已损坏：${zh}`));
}

/** Runs `check`, and names the record, counted from 1, in any complaint about it. */
export function inRecord<T>(place: number, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (!isInputError(error) || error.code !== 'bad_input') throw error;
    const { en, zh = en } = error.phrase;
    throw damagedBatch(`in record ${place + 1}, ${en}`, `第 ${place + 1} 条记录中，${zh}`);
  }
}
