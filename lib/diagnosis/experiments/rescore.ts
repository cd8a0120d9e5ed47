import pLimit from 'p-limit';
import { counted, say, type Phrase, type Store } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { allLanded, breathe } from '@/lib/runner';
import { planTrial, type Bench, type Trial } from './bench';
import { compare, type Rescored } from './comparison';
import type { Target } from './experiment';
import { freezeEach } from './setup';

/** Enough runs at once to keep the calls flowing, and few enough trees in memory. */
const RUNS_AT_ONCE = 4;

/** Scores the targets' thoughts again. A run that is deleted costs no more, and is left out. */
export async function rescoreAll(
  { workspace, bench, trial }: { workspace: Workspace; bench: Bench; trial: Trial },
  targets: Target[],
  onProgress: (done: number) => void,
): Promise<Rescored[]> {
  const exists = ({ run }: { run: string }): boolean => workspace.store.getRun(run) !== undefined;
  let done = 0;

  const rescore = async (target: Target, deleted: AbortSignal): Promise<Rescored[]> => {
    await breathe();
    bench.confirm();
    const [frozen] = freezeEach(workspace, [target]);
    const plan = planTrial(frozen.tree.spec, trial, workspace.environment);
    const levels = frozen.contests.map(async (contest) => {
      const judgements = await bench.judge(plan, frozen.tree, contest.rivals, deleted);
      onProgress((done += judgements.length));
      return compare(frozen, contest, judgements);
    });
    return (await allLanded(levels)).flat();
  };

  const unlessDeleted = async (target: Target): Promise<Rescored[]> => {
    const deletion = new AbortController();
    const unsubscribe = workspace.subscribe(target.run, (message) => {
      if ('live' in message && message.live === 'deleted') deletion.abort();
    });
    try {
      return await rescore(target, deletion.signal);
    } catch (error) {
      if (exists(target)) bench.fail(error);
      return [];
    } finally {
      unsubscribe();
    }
  };

  const limit = pLimit(RUNS_AT_ONCE);
  const runs = await Promise.all(targets.map((target) => limit(() => unlessDeleted(target))));
  bench.confirm();
  return runs.filter((_, index) => exists(targets[index])).flat();
}

export function leftOut(store: Store, targets: Target[]): Phrase | null {
  const count = targets.filter(({ run }) => !store.getRun(run)).length;
  if (count === 0) return null;
  return say(
    `The result leaves out ${counted(count, 'deleted run')}.`,
    `结果不包含已删除的 ${count} 次运行。`,
  );
}
