import { toast } from '@/components/ui';
import { say } from '@/lib/core';
import { lessonText, readLesson, wordsInLanguage } from '@/lib/course';
import { keepFile } from './memory';

const NOT_STORED = say(
  'This browser’s storage is full or blocked, so the lesson lasts only until you reload.',
  '浏览器的存储已满或被禁用，这节课在刷新后不会保留。',
);

/** Adds a teacher's lesson to this browser's course, and gives its id. Throws for a broken one. */
export async function openLessonFile(file: File): Promise<string> {
  const text = lessonText(new Uint8Array(await file.arrayBuffer()));
  const { id, title } = readLesson(text);
  const stored = keepFile({ name: file.name, text });
  const [en, zh] = [wordsInLanguage(title, 'en'), wordsInLanguage(title, 'zh')];
  toast(say(`“${en}” is now in the course.`, `“${zh}”已加入课程。`));
  if (!stored) toast(NOT_STORED, 'warn');
  return id;
}
