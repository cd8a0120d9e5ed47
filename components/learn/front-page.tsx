import { ArrowRight, CircleCheck, FileText, Hand, Lightbulb, Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge, buttonClass, SimulatorLabel, useDocumentTitle } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { say } from '@/lib/core';
import type { LessonList } from '@/lib/course';
import { ForTeachers } from './for-teachers';
import { useMemory, type LessonProgress } from './memory';
import { useSetting } from './setting';
import { LessonShape } from './shape';
import { useWords } from './words';

const HABITS = [
  { Icon: Lightbulb, text: say('Predict what will happen', '先猜会发生什么') },
  { Icon: Play, text: say('Watch the real algorithm run', '再看真正的算法运行') },
  { Icon: Hand, text: say('Reach in and change it', '然后亲手改写它') },
];

export function FrontPage({ lessonList }: { lessonList: LessonList }): ReactElement {
  const t = useT();
  const words = useWords();
  const { Link, hrefOf } = useSetting();
  const progress = useMemory((memory) => memory.progress);
  const progressOf = (id: string): LessonProgress | undefined =>
    progress.find((it) => it.id === id);
  const lessons = lessonList.lessons.map(({ lesson }) => lesson);
  const unfinished = lessons.filter(({ id }) => !progressOf(id)?.done);
  const next =
    unfinished.find(({ id }) => id === progress.at(-1)?.id) ?? unfinished[0] ?? lessons[0];
  const done = lessons.length - unfinished.length;
  useDocumentTitle(t('Learn', '学习'));
  return (
    <div className="relative min-h-0 grow overflow-y-auto">
      <div className="mx-auto flex max-w-6xl flex-col gap-8 px-4 py-7 sm:px-8 sm:py-10">
        <div className="flex flex-wrap items-end justify-between gap-x-10 gap-y-5">
          <div className="max-w-2xl">
            <h1 className="text-3xl font-semibold tracking-tight text-balance sm:text-4xl">
              {t('How does a model think twice?', '模型怎样三思而后行？')}
            </h1>
            <p className="mt-3 leading-relaxed text-muted">
              {t(
                'From a single guess to trees, graphs and agents, a few minutes at a time. It all runs in this page, with no key and no sign-up.',
                '从一次猜测，到思维树、思维图和智能体，每节课只要几分钟。一切都在这个页面里运行，不用密钥，也不用注册。',
              )}
            </p>
            <div className="mt-5 flex flex-wrap items-center gap-x-4 gap-y-2">
              <Link href={hrefOf(next.id)} className={buttonClass('primary')}>
                {progress.length === 0
                  ? t('Start the first lesson', '开始第一课')
                  : t('Go on: ', '继续：') + words(next.title)}
                <ArrowRight aria-hidden className="size-4" />
              </Link>
              {done > 0 && (
                <p className="text-sm text-muted">
                  {t(`${done} of ${lessons.length} done`, `已完成 ${done} / ${lessons.length}`)}
                </p>
              )}
            </div>
          </div>
          <ul className="flex flex-col gap-2 text-sm font-medium max-lg:hidden">
            {HABITS.map(({ Icon, text }) => (
              <li key={text.en} className="flex items-center gap-2.5">
                <span className="grid size-8 place-items-center rounded-full bg-accent-soft text-accent">
                  <Icon aria-hidden className="size-4" />
                </span>
                {t(text)}
              </li>
            ))}
          </ul>
        </div>
        <ol
          aria-label={t('Lessons', '课程')}
          className="grid gap-3 sm:grid-cols-2 sm:gap-4 lg:grid-cols-4"
        >
          {lessonList.lessons.map((entry, index) => (
            <Card
              key={entry.lesson.id}
              {...entry}
              number={index + 1}
              progress={progressOf(entry.lesson.id)}
            />
          ))}
        </ol>
        <p className="max-w-3xl text-sm leading-relaxed text-muted">
          <SimulatorLabel className="mr-2 align-middle" />
          {t(
            'The algorithms are the real ones. The model that answers them is a simulator, which makes mistakes on purpose, and each lesson picks a run that shows its point. Its scores are no evidence about real models.',
            '算法是真的，回答它们的模型则是一个会故意犯错的模拟器，而且每节课都挑了能说明问题的那次运行。它的成绩不能作为真实模型的证据。',
          )}
        </p>
        <ForTeachers lessonList={lessonList} />
      </div>
    </div>
  );
}

type CardProps = LessonList['lessons'][number] & { number: number; progress?: LessonProgress };

function Card({ lesson, file, number, progress }: CardProps): ReactElement {
  const t = useT();
  const words = useWords();
  const { Link, hrefOf } = useSetting();
  const { id, title, question, minutes } = lesson;
  return (
    <li className="relative flex overflow-hidden rounded-2xl border border-line bg-surface shadow-xs transition hover:border-accent hover:shadow-md has-focus-visible:outline-2 has-focus-visible:outline-accent sm:flex-col">
      <div className="grid shrink-0 place-items-center bg-sunken/50 px-2 max-sm:w-28 sm:px-5 sm:py-3">
        <LessonShape lesson={lesson} className="w-full sm:h-20" />
      </div>
      <div className="flex min-w-0 grow flex-col gap-1 p-3.5 wrap-anywhere">
        <div className="flex min-h-5.5 flex-wrap items-center gap-x-2 text-xs text-muted">
          <span className="grow">
            {t(`Lesson ${number}`, `第 ${number} 课`)}
            {minutes && t(` · ${minutes} min`, ` · ${minutes} 分钟`)}
          </span>
          {file && (
            <Badge tone="user" icon={FileText}>
              {t('From a file', '来自文件')}
            </Badge>
          )}
          {progress?.done && (
            <Badge tone="good" icon={CircleCheck}>
              {t('Done', '已完成')}
            </Badge>
          )}
          {progress?.done === false && <Badge tone="accent">{t('Begun', '进行中')}</Badge>}
        </div>
        <h2 className="leading-snug font-semibold">
          <Link href={hrefOf(id)} className="outline-none after:absolute after:inset-0">
            {words(title)}
          </Link>
        </h2>
        <p className="text-sm leading-snug text-muted">{words(question)}</p>
      </div>
    </li>
  );
}
