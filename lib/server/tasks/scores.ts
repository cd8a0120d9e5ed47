import type { Scoring } from '@/lib/core';
import type { Grading } from '@/lib/diagnosis';
import { fieldMapOf, readScores, unpackFile } from '@/lib/formats/node';
import type { TaskContext } from '@/lib/workers';

export interface ScoresFile {
  bytes: Uint8Array;
  name: string;
  /** `FIELD=PATH` pairs. */
  map?: string[];
  scoring?: Partial<Scoring>;
}

/** Keeps a file of scores as a grading of the batch. */
export async function storeScores(
  { batch, bytes, name, map, scoring }: ScoresFile & { batch: string },
  context: TaskContext,
): Promise<Grading> {
  const { rows, warnings } = await context.interruptible(async () =>
    readScores(await unpackFile(bytes), name, { map: fieldMapOf(map) }),
  );
  const { gradings } = (await context.host()).analysis;
  return gradings.fromFile(batch, { name, rows, warnings, scoring }, context);
}
