import type { Host } from '@/lib/server/host';
import type { ThreadWork } from './serve-orders';

export interface TaskContext extends ThreadWork {
  /** The data folder and the settings, opened on this thread at the first call. It runs no runs. */
  host(): Promise<Host>;
}

/**
 * All the work that is done off the main thread. A task is `(input, context) => result`, where input
 * and result are plain data, and a thread loads only the tasks that it is given.
 */
export const WORKER_TASKS = {
  exportBatch: async () => (await import('@/lib/server/tasks/export-batch')).exportStoredBatch,
  exportRun: async () => (await import('@/lib/server/tasks/export')).exportStoredRun,
  exportTrials: async () => (await import('@/lib/server/tasks/export-trials')).exportTrials,
  importFile: async () => (await import('@/lib/server/tasks/import')).storeImport,
  previewImport: async () => (await import('@/lib/server/tasks/import')).previewImport,
  checkAnswer: async () => (await import('@/lib/server/tasks/check-answer')).checkPair,
  report: async () => (await import('@/lib/server/tasks/reports')).makeReport,
  replay: async () => (await import('@/lib/server/tasks/replay')).replayStored,
  replayFile: async () => (await import('@/lib/server/tasks/replay')).replayFile,
  storeScores: async () => (await import('@/lib/server/tasks/scores')).storeScores,
  prepareSweep: async () => (await import('@/lib/server/tasks/replay')).prepareSweep,
  measureSweep: async () => (await import('@/lib/server/tasks/replay')).measureSweep,
  previewList: async () => (await import('@/lib/server/tasks/read-list')).previewList,
  readRows: async () => (await import('@/lib/server/tasks/read-list')).readListRows,
  recognise: async () => (await import('@/lib/server/tasks/recognise')).recogniseFile,
} satisfies Record<string, () => Promise<(input: never, context: TaskContext) => unknown>>;

export type TaskName = keyof typeof WORKER_TASKS;
type TaskOf<Name extends TaskName> = Awaited<ReturnType<(typeof WORKER_TASKS)[Name]>>;
export type InputOf<Name extends TaskName> = Parameters<TaskOf<Name>>[0];
export type ResultOf<Name extends TaskName> = Awaited<ReturnType<TaskOf<Name>>>;

export async function performTask(
  name: TaskName,
  input: unknown,
  context: TaskContext,
): Promise<unknown> {
  const task: (input: never, context: TaskContext) => unknown = await WORKER_TASKS[name]();
  return task(input as never, context);
}
