import pLimit from 'p-limit';
import { counted, say, type Phrase, type Store } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { yieldToEventLoop } from '@/lib/runner';
import type { Asker } from './asker';

/** Enough runs at once to keep the calls flowing, and few enough trees in memory. */
const RUNS_AT_ONCE = 8;

/** Does paid work on each run. One that is deleted meanwhile costs no more, and is left out. */
export async function forEachRun<Target extends { run: string }, T>(
  { workspace, asker }: { workspace: Workspace; asker: Asker },
  targets: readonly Target[],
  work: (target: Target, deleted: AbortSignal) => Promise<T>,
): Promise<T[]> {
  const exists = ({ run }: Target): boolean => workspace.store.getRun(run) !== undefined;
  const unlessDeleted = async (target: Target): Promise<T | undefined> => {
    const deletion = new AbortController();
    const unsubscribe = workspace.subscribe(target.run, (message) => {
      if ('live' in message && message.live === 'deleted') deletion.abort();
    });
    try {
      await yieldToEventLoop();
      asker.confirm();
      return await work(target, deletion.signal);
    } catch (error) {
      if (exists(target)) asker.fail(error);
      return undefined;
    } finally {
      unsubscribe();
    }
  };
  const limit = pLimit(RUNS_AT_ONCE);
  const results = await Promise.all(targets.map((target) => limit(unlessDeleted, target)));
  asker.confirm();
  return results.filter((_, index) => exists(targets[index])) as T[];
}

/** Says that a result is without the runs that were deleted meanwhile. */
export function leftOut(store: Store, targets: readonly { run: string }[]): Phrase | null {
  const count = targets.filter(({ run }) => !store.getRun(run)).length;
  if (count === 0) return null;
  return say(
    `The result leaves out ${counted(count, 'deleted run')}.`,
    `结果不包含已删除的 ${count} 次运行。`,
  );
}
