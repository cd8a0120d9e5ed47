import type { Finish, ReplayResults, Sweep } from '@/lib/diagnosis';
import type { TaskContext } from '@/lib/workers';

interface WhichSweep {
  batch: string;
  finish: Finish;
}

export async function replayStored(
  { batch, settings }: { batch: string; settings: unknown },
  context: TaskContext,
): Promise<ReplayResults> {
  const { analysis, workspace } = await context.host();
  return analysis.replay(batch, settings, workspace, context);
}

export async function prepareSweep(which: WhichSweep, context: TaskContext): Promise<Sweep> {
  return (await context.host()).analysis.sweeps.prepare(which.batch, which.finish, context);
}

export async function measureSweep(which: WhichSweep, context: TaskContext): Promise<void> {
  return (await context.host()).analysis.sweeps.measure(which.batch, which.finish, context);
}
