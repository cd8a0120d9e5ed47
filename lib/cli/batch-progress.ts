import { clip, counted, type BatchResult, type BatchView } from '@/lib/core';
import type { Batches } from '@/lib/engine';
import type { DataFlags } from './command';
import {
  describeCheck,
  describeOutcome,
  describeUsage,
  howToResume,
  SIMULATOR_NOTE,
} from './describe';
import { print, printJson, tell } from './output';
import { followJob } from './progress';
import { table } from './table';

/** Shows a progress bar on standard error until the batch is paused or has ended. */
export function followBatch(batches: Batches, id: string): Promise<BatchView> {
  return followJob(batches, id, ({ ended, runs, solved }) => ({
    title: `Batch ${id}`,
    done: ended,
    total: runs,
    note: `${solved} solved`,
  }));
}

export function describeBatch(view: BatchView): string {
  const others = [
    view.wrong > 0 && `; ${view.wrong} wrong`,
    view.undecided > 0 && `; cannot tell for ${view.undecided}`,
    view.unreadable > 0 && `; ${counted(view.unreadable, 'row')} not read`,
  ].filter(Boolean);
  return [
    `Batch ${view.id}: solved ${view.solved} of ${view.runs}${others.join('')}`,
    describeUsage(view.usage, view.cost),
    ...(view.simulated ? [SIMULATOR_NOTE] : []),
  ].join('\n');
}

/** The sheet's id if it has ids, the problem, and what became of it. */
function describeResult(result: BatchResult, hasIds: boolean): string[] {
  const id = hasIds ? [clip(result.id ?? '', 24)] : [];
  if ('error' in result) return [...id, clip(result.input, 40), result.error];
  return [
    ...id,
    clip(result.problem, 40),
    [
      clip(describeOutcome(result), 100),
      ...(result.check?.verdict === 'same' ? [] : describeCheck(result).map((it) => clip(it, 100))),
    ].join('; '),
  ];
}

/** Waits for a batch and prints its results. One that paused by itself makes the command fail. */
export async function reportBatch(
  batches: Batches,
  id: string,
  flags: DataFlags & { json?: boolean },
): Promise<void> {
  const view = await followBatch(batches, id);
  const results = batches.results(id);
  if (flags.json) {
    await printJson(results);
  } else {
    const hasIds = results.results.some((result) => result.id !== undefined);
    const rows = results.results.map((result) => describeResult(result, hasIds));
    await print(`${rows.length > 0 ? table(rows, true) : ''}\n\n${describeBatch(view)}`);
  }
  if (view.status === 'ended' || view.notice === null) return;
  tell(`Paused with ${counted(view.runs - view.ended, 'run')} unfinished: ${view.notice.en}`);
  tell(howToResume(id, flags.data));
  process.exitCode = 1;
}
