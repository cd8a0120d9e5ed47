import { choose, say, type Language } from '@/lib/core';
import type { Environment } from '@/lib/engine';
import type { Doubt, ListOptions, ListPreview } from '@/lib/formats';
import { batchOf, previewOf, readList, type List } from '@/lib/formats/node';
import type { TaskContext } from '@/lib/workers';

const READING = say('Reading the list', '正在读取列表');
const PREVIEWED_ROWS = 5;

export interface GivenList {
  bytes: Uint8Array;
  name: string;
  task: string;
  options: ListOptions;
  language?: Language;
}

/** What these tasks need of a thread. A short list is read without one. */
export interface ListContext extends Pick<TaskContext, 'onProgress' | 'interruptible'> {
  host(): Promise<{ workspace: { environment: Environment } }>;
}

export function readListRows(
  given: GivenList,
  context: ListContext,
): Promise<ReturnType<typeof batchOf> & { doubts: Doubt[] }> {
  return withList(given, context, async (list) => ({ ...batchOf(list), doubts: list.doubts }));
}

export function previewList(given: GivenList, context: ListContext): Promise<ListPreview> {
  return withList(given, context, (list) => previewOf(list, PREVIEWED_ROWS, given.language));
}

async function withList<T>(
  { bytes, name, task, options }: GivenList,
  { host, onProgress, interruptible }: ListContext,
  take: (list: List) => Promise<T>,
): Promise<T> {
  onProgress({ stage: READING });
  const { tasks } = (await host()).workspace.environment.catalogue;
  return interruptible(async () =>
    take(await readList(bytes, name, choose(tasks, task, 'task'), options)),
  );
}
