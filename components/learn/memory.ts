import { z } from 'zod';
import { create } from 'zustand';
import { recall, remember } from '@/lib/client/preferences';
import { lessonIdIn } from '@/lib/course';

const KEY = 'thoughtscope.course';

const memorySchema = z.object({
  /** By lesson: the scene to go on with, and whether the end was ever reached. */
  progress: z.array(z.object({ id: z.string(), scene: z.int().nonnegative(), done: z.boolean() })),
  /** Lesson files that were opened on the page. */
  files: z.array(z.object({ name: z.string(), text: z.string() })),
});
type Memory = z.infer<typeof memorySchema>;
type OpenedFile = Memory['files'][number];
export type LessonProgress = Memory['progress'][number];

function recalled(): Memory {
  try {
    return memorySchema.parse(JSON.parse(recall(KEY) ?? ''));
  } catch {
    return { progress: [], files: [] };
  }
}

/** What this browser remembers of the course. */
export const useMemory = create<Memory>(recalled);

/** False while storage refuses what this page holds. */
let stored = true;

/** Starts from what is stored, so that two tabs do not undo each other's progress. */
function change(make: (memory: Memory) => Partial<Memory>): boolean {
  const memory = stored && recall(KEY) !== null ? recalled() : useMemory.getState();
  useMemory.setState({ ...memory, ...make(memory) });
  stored = remember(KEY, JSON.stringify(useMemory.getState()));
  return stored;
}

export function noteProgress(id: string, scene: number, finished: boolean): void {
  change(({ progress }) => {
    const done = finished || progress.some((it) => it.id === id && it.done);
    const others = progress.filter((it) => it.id !== id);
    return { progress: [...others, { id, scene: finished ? 0 : scene, done }] };
  });
}

/** It takes the place of the same lesson, whatever either file is called. Gives whether it was stored. */
export function keepFile(file: OpenedFile): boolean {
  const id = lessonIdIn(file.text);
  return change(({ files }) => ({
    files: [...files.filter(({ text }) => lessonIdIn(text) !== id), file],
  }));
}

export function forgetFile({ text }: OpenedFile): void {
  change(({ files }) => ({ files: files.filter((it) => it.text !== text) }));
}
