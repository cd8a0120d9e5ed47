import type { Finish, ReplayResults, Sweep } from '@/lib/diagnosis';
import { Workspace } from '@/lib/engine';
import type { TaskContext } from '@/lib/workers';
import { storeImport, type ImportOrder, type StoredImport } from './import';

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

/** The file is only read: what is stored is the replay. */
export async function replayFile(
  { file, settings }: { file: ImportOrder; settings: unknown },
  context: TaskContext,
): Promise<{ imported: StoredImport; results: ReplayResults }> {
  const workspace = new Workspace();
  const imported = await storeImport(file, { ...context, host: async () => ({ workspace }) });
  const { analysis } = await context.host();
  return { imported, results: await analysis.replay(imported.batch, settings, workspace, context) };
}

export async function prepareSweep(which: WhichSweep, context: TaskContext): Promise<Sweep> {
  return (await context.host()).analysis.sweeps.prepare(which.batch, which.finish, context);
}

export async function measureSweep(which: WhichSweep, context: TaskContext): Promise<void> {
  return (await context.host()).analysis.sweeps.measure(which.batch, which.finish, context);
}
