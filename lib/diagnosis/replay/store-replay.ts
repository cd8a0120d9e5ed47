import { say, type RunEvent, type Source } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { yieldToEventLoop } from '@/lib/runner';
import { replayOne, type Replayed, type ReplaySettings, type RecordedRun } from './replay';

const EVIDENCE = say(
  'A replay: it searched on recorded answers alone and called no model. It is evidence about those answers, not a live result.',
  '这是重放：只用记录下来的回答搜索，没有调用模型。它只说明这些回答的情况，不是实时结果。',
);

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
): Promise<{ id: string; unrecorded: number }> {
  const replayed: Replayed[] = [];
  for (const original of source.originals) {
    replayed.push(await replayOne(original, settings, workspace.environment.catalogue));
    await yieldToEventLoop();
  }
  const unrecorded = replayed.reduce((sum, it) => sum + it.unrecorded, 0);
  const gaps = say(
    `Requests with no recorded answer, each taken as a dead end: ${unrecorded}.`,
    `没有记录的请求有 ${unrecorded} 次，都按走不通处理。`,
  );
  const name = `${describeSettings(settings) || 'As recorded'} (replay of ${source.name})`;

  return workspace.store.transaction(() => {
    const batch = workspace.addBatch({ name, kind: 'replay', warnings: [EVIDENCE, gaps] });
    source.originals.forEach(({ run }, index) => {
      const { log } = replayed[index];
      const from: Source = { format: 'replay', label: run.label ?? undefined, notes: [EVIDENCE] };
      const [first, ...rest] = log.events;
      const events = [{ ...first, source: from } as RunEvent, ...rest];
      workspace.add(
        { ...log, name: `${log.name} (replay)`, events },
        { mode: 'imported', batch: batch.id, simulated: run.simulated },
      );
    });
    return { id: batch.id, unrecorded };
  });
}
