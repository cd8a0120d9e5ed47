import { phraseOf, type LessonFile, type Phrase } from '@/lib/core';
import type { Lesson } from './lesson';
import { LESSONS } from './lessons';
import { readLesson } from './read-lesson';

/** The lessons on offer. `file` names the file that a teacher's lesson came from. */
export interface LessonList {
  lessons: { lesson: Lesson; file?: LessonFile }[];
  broken: { file: LessonFile; error: Phrase }[];
}

/** A teacher's lessons follow the built-in ones. One with the id of an earlier one takes its place. */
export function listLessons(files: readonly LessonFile[]): LessonList {
  const byId = new Map<string, LessonList['lessons'][number]>(
    LESSONS.map((lesson) => [lesson.id, { lesson }]),
  );
  const broken: LessonList['broken'] = [];
  for (const file of files) {
    if ('error' in file) {
      broken.push({ file, error: file.error });
      continue;
    }
    try {
      const lesson = readLesson(file.text);
      byId.set(lesson.id, { lesson, file });
    } catch (error) {
      broken.push({ file, error: phraseOf(error) });
    }
  }
  return { lessons: [...byId.values()], broken };
}

/** Undefined for a file that cannot be read. */
export function lessonIdIn(text: string): string | undefined {
  try {
    return readLesson(text).id;
  } catch {
    return undefined;
  }
}
