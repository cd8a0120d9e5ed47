import { Download, FolderOpen, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button, FileButton, Menu, MenuItem, Notice } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { saveFile } from '@/lib/client/save-file';
import { phraseOf, type Phrase } from '@/lib/core';
import { lessonIdIn, type Lesson, type LessonList } from '@/lib/course';
import { openLessonFile } from './lesson-file';
import { forgetFile, useMemory } from './memory';
import { useWords } from './words';

function save(lesson: Lesson): void {
  const text = `${JSON.stringify(lesson, null, 2)}\n`;
  saveFile(`${lesson.id}.json`, new Blob([text], { type: 'application/json' }));
}

/** Lessons as files: saving one to start from, opening one, and what is wrong with a broken one. */
export function ForTeachers({ lessonList }: { lessonList: LessonList }): ReactElement {
  const t = useT();
  const words = useWords();
  const opened = useMemory((memory) => memory.files);
  const [refused, setRefused] = useState<{ file: { name: string }; error: Phrase }[]>([]);
  const open = async (file: File): Promise<void> => {
    try {
      await openLessonFile(file);
      setRefused([]);
    } catch (error) {
      setRefused([{ file, error: phraseOf(error) }]);
    }
  };
  const nameOf = ({ name, text }: (typeof opened)[number]): string =>
    opened.filter((it) => it.name === name).length > 1 ? `${name} (${lessonIdIn(text)})` : name;
  return (
    <section className="flex flex-col gap-3 border-t border-line pt-6">
      <h2 className="font-semibold">{t('Teach your own lesson', '编写你自己的课')}</h2>
      <p className="max-w-3xl text-sm leading-relaxed text-muted">
        {t(
          'A lesson is one JSON file. Save one to start from, change it, and open it here: it stays in this browser. In the data folder’s “lessons” directory, the whole class gets it.',
          '一节课就是一个 JSON 文件。先保存一节作为起点，改好后在这里打开，它会留在这个浏览器里。放进数据文件夹的 lessons 目录，全班都能看到。',
        )}
      </p>
      <div className="flex flex-wrap gap-2">
        <FileButton icon={FolderOpen} accept=".json,.jsonc" onFile={(file) => void open(file)}>
          {t('Open a lesson file', '打开课程文件')}
        </FileButton>
        <Menu
          trigger={
            <Button icon={Download}>{t('Save a lesson as a file', '把一节课存为文件')}</Button>
          }
        >
          {lessonList.lessons.map(({ lesson }) => (
            <MenuItem key={lesson.id} onSelect={() => save(lesson)}>
              {words(lesson.title)}
            </MenuItem>
          ))}
        </Menu>
        {opened.map((file) => (
          <Button
            key={file.name + file.text}
            variant="ghost"
            icon={Trash2}
            className="max-w-full"
            onClick={() => forgetFile(file)}
          >
            <span className="truncate">{t('Remove ', '移除 ') + nameOf(file)}</span>
          </Button>
        ))}
      </div>
      {[...refused, ...lessonList.broken].map(({ file: { name }, error }, index) => (
        <Notice key={index} tone="bad" title={t(`${name} was left out.`, `未能加入 ${name}。`)}>
          {t(error)}
        </Notice>
      ))}
    </section>
  );
}
