import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isInputError, say, type LessonFile } from '@/lib/core';
import { lessonText } from '@/lib/course/lesson-text';
import type { Call } from './route';

/** The data folder's lessons, in the order of their names. Whoever shows them checks them. */
export function readLessonFiles(dataDir: string): LessonFile[] {
  const folder = join(dataDir, 'lessons');
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => /^[^.].*\.jsonc?$/i.test(name))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((name) => {
      try {
        return { name, text: lessonText(readFileSync(join(folder, name))) };
      } catch (error) {
        if (isInputError(error)) return { name, error: error.phrase };
        const { code } = error as NodeJS.ErrnoException;
        return { name, error: say(`It cannot be read (${code}).`, `无法读取（${code}）。`) };
      }
    });
}

export function listLessonFiles({ host }: Call): LessonFile[] {
  return readLessonFiles(host.dataDir);
}
