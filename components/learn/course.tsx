import { useMemo, type ReactElement } from 'react';
import { buttonClass, FailureMessage, Loading, onDemand } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { clip, PlainError, say, type LessonFile } from '@/lib/core';
import { listLessons, type LessonList } from '@/lib/course';
import { FrontPage } from './front-page';
import { useMemory } from './memory';
import { SettingContext, useSetting, type CourseSetting } from './setting';

const LessonView = onDemand(async () => (await import('./lesson-view')).LessonView, <Loading />);

interface CourseProps extends Pick<CourseSetting, 'hrefOf' | 'server'> {
  /** Null for the front page. */
  lessonId: string | null;
  Link?: CourseSetting['Link'];
  /** A teacher's lessons. */
  files?: readonly LessonFile[];
}

/** The whole course. It needs no server, and fills a flex column with a height. */
export function Course({ lessonId, files, Link = 'a', ...site }: CourseProps): ReactElement {
  // Progress is stored with the files, and must not make the lessons be read again.
  const opened = useMemory((memory) => JSON.stringify(memory.files));
  const lessonList = useMemo(
    () => listLessons([...(files ?? []), ...JSON.parse(opened)]),
    [files, opened],
  );
  return (
    <SettingContext value={{ ...site, Link }}>
      {lessonId === null ? (
        <FrontPage lessonList={lessonList} />
      ) : (
        <Chosen id={lessonId} lessonList={lessonList} />
      )}
    </SettingContext>
  );
}

function Chosen({ id, lessonList }: { id: string; lessonList: LessonList }): ReactElement {
  const t = useT();
  const { Link, hrefOf } = useSetting();
  const lessons = lessonList.lessons.map(({ lesson }) => lesson);
  const index = lessons.findIndex((lesson) => lesson.id === id);
  if (index >= 0) {
    return (
      <LessonView key={id} lesson={lessons[index]} number={index + 1} next={lessons[index + 1]} />
    );
  }
  const missing = say(
    `There is no lesson “${clip(id, 60)}”. The link may be mistyped, or its lesson is a file that has not been opened in this browser.`,
    `没有“${clip(id, 60)}”这节课。可能是链接有误，也可能它来自一个还没在这个浏览器里打开过的文件。`,
  );
  const broken = lessonList.broken.find(({ file }) => file.name === `${id}.json`);
  return (
    <FailureMessage
      title={t('This lesson cannot be opened', '无法打开这节课')}
      error={new PlainError(broken?.error ?? missing)}
      actions={
        <Link href={hrefOf(null)} className={buttonClass('primary')}>
          {t('See all lessons', '查看所有课程')}
        </Link>
      }
    />
  );
}
