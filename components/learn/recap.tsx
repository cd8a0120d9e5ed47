import { ArrowRight, Check } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { Bars } from '@/components/chart';
import { SmallModelLabel } from '@/components/local-model/small-model-label';
import { Badge, buttonClass, SimulatorLabel } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { describeSpending } from '@/lib/client/spending';
import type { Lesson } from '@/lib/course';
import { useSetting } from './setting';
import { LessonShape } from './shape';
import { usePageKeys } from './use-page-keys';
import type { Visit } from './visit';
import { InlineWords, useWords } from './words';

interface RecapProps {
  lesson: Lesson;
  next?: Lesson;
  visits: readonly Visit[];
  model: string | null;
  onBack(): void;
}

/** What to take away from a lesson, what it cost, and where to go next. */
export function Recap({ lesson, next, visits, model, onBack }: RecapProps): ReactElement {
  const t = useT();
  const words = useWords();
  const { Link, hrefOf } = useSetting();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const onward = useRef<HTMLAnchorElement>(null);
  usePageKeys(() => onward.current?.click(), onBack);
  return (
    <div className="relative flex min-h-0 grow flex-col overflow-y-auto">
      <div className="m-auto grid w-full max-w-5xl items-start gap-x-12 gap-y-7 px-5 py-7 md:grid-cols-2">
        <div className="flex flex-col gap-4">
          <LessonShape lesson={lesson} className="h-16 self-start" />
          <h2
            ref={heading}
            tabIndex={-1}
            className="text-2xl leading-tight font-semibold tracking-tight outline-none"
          >
            {words(lesson.question)}
          </h2>
          <ul className="flex flex-col gap-3 leading-relaxed">
            {lesson.takeaways?.map((text, index) => (
              <li key={index} className="flex gap-2.5">
                <Check aria-hidden className="mt-1 size-4.5 shrink-0 text-good" />
                <InlineWords text={text} />
              </li>
            ))}
          </ul>
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          <Bill {...{ lesson, visits, model }} />
          {next && (
            <Link
              ref={onward}
              href={hrefOf(next.id)}
              className="flex items-center gap-3 rounded-2xl bg-accent p-4 text-on-accent hover:brightness-110"
            >
              <span className="flex grow flex-col gap-0.5">
                <span className="font-semibold">
                  {t('Next lesson: ', '下一课：') + words(next.title)}
                </span>
                <span className="text-sm">{words(next.question)}</span>
              </span>
              <ArrowRight aria-hidden className="size-5 shrink-0" />
            </Link>
          )}
          <Link
            ref={next ? undefined : onward}
            href={hrefOf(null)}
            className={buttonClass(next ? 'ghost' : 'primary')}
          >
            {t('See all lessons', '查看所有课程')}
          </Link>
        </div>
      </div>
    </div>
  );
}

/** Only what the learner ran is billed. */
function Bill({ lesson, visits, model }: Omit<RecapProps, 'next' | 'onBack'>): ReactElement {
  const t = useT();
  const words = useWords();
  const title = t('What it cost', '花了多少');
  const rows = lesson.scenes.flatMap((scene, index) => {
    const { spent, result } = visits[index];
    if (!spent?.calls) return [];
    const label = words(scene.title) + (result ? '' : ' *');
    const value = (spent.inputTokens ?? 0) + (spent.outputTokens ?? 0);
    return [{ key: scene.id, label, value, text: t(describeSpending(spent)) }];
  });
  return (
    <section className="flex flex-col gap-2 rounded-2xl border border-line bg-surface p-4">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h3 className="font-semibold">{title}</h3>
        {model ? <Badge>{model}</Badge> : <SimulatorLabel />}
        {model && <SmallModelLabel models={[model]} />}
      </div>
      {rows.length > 0 && <Bars label={title} rows={rows} />}
      {rows.length < visits.length && (
        <p className="text-xs text-muted">
          {t(
            'Only the parts that you ran since opening this lesson are counted.',
            '只统计这次打开本课以来你运行过的部分。',
          )}
        </p>
      )}
      {visits.some(({ spent, result }) => spent?.calls && !result) && (
        <p className="text-xs text-muted">{t('* Left before its end.', '* 未做完。')}</p>
      )}
      {!model && (
        <p className="text-xs text-muted">
          {t(
            'The simulator is free, and its tokens are estimated from the text.',
            '模拟器不收费，词元数是按文本长度估算的。',
          )}
        </p>
      )}
    </section>
  );
}
