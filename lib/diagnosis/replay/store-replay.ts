import {
  say,
  staged,
  type RunEvent,
  type RunLog,
  type Source,
  type StagedWrite,
  type Work,
} from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { REPLAYING, replayOne, type ReplaySettings, type RecordedRun } from './replay';

const EVIDENCE = say(
  'A replay: it searched on recorded answers alone and called no model. It is evidence about those answers, not a live result.',
  '这是重放：只用记录下来的回答搜索，没有调用模型。它只说明这些回答的情况，不是实时结果。',
);

type ReplayedLog = RunLog & { simulated: boolean };

/** "dfs · none · finish=rule". */
function describeSettings({ strategy, evaluator, options = {} }: ReplaySettings): string {
  const set = Object.entries(options).map(([name, value]) => `${name}=${String(value)}`);
  return [strategy, evaluator, ...set].filter(Boolean).join(' · ');
}

/** Replays every run, and stores the runs as one batch that never changes, or stores nothing. */
export async function storeReplay(
  workspace: Workspace,
  source: { name: string; originals: RecordedRun[] },
  settings: ReplaySettings,
  { signal, onProgress }: Work = {},
): Promise<{ id: string; unrecorded: number }> {
  const { store, environment } = workspace;
  const name = `${describeSettings(settings) || 'As recorded'} (replay of ${source.name})`;
  let unrecorded = 0;

  async function* replays(): AsyncGenerator<ReplayedLog> {
    for (const [done, original] of source.originals.entries()) {
      onProgress?.({ stage: REPLAYING, done, total: source.originals.length });
      const { log, ...replayed } = await replayOne(original, settings, environment.catalogue);
      unrecorded += replayed.unrecorded;
      const { label, simulated } = original.run;
      const from: Source = { format: 'replay', label: label ?? undefined, notes: [EVIDENCE] };
      const [first, ...rest] = log.events;
      const events = [{ ...first, source: from } as RunEvent, ...rest];
      yield { ...log, name: `${log.name} (replay)`, events, simulated };
    }
  }

  async function write(stage: StagedWrite): Promise<string> {
    const batch = stage.write(() => workspace.addBatch({ name, kind: 'replay' }));
    await workspace.addStaged(stage, replays(), (log) => ({
      mode: 'imported',
      batch: batch.id,
      simulated: (log as ReplayedLog).simulated,
    }));
    const gaps = say(
      `Requests with no recorded answer, each taken as a dead end: ${unrecorded}.`,
      `没有记录的请求有 ${unrecorded} 次，都按走不通处理。`,
    );
    stage.write(() => store.putBatch({ ...batch, warnings: [EVIDENCE, gaps] }));
    return batch.id;
  }

  const id = await staged(store, write, signal);
  return { id, unrecorded };
}
