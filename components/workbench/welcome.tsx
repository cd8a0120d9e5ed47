import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { ArrowRight, ClipboardPaste, GraduationCap, Network, Sprout } from 'lucide-react';
import Link from 'next/link';
import type { ReactElement } from 'react';
import { RunPageOnDemand } from '@/components/entrance/run-parts';
import { startRun } from '@/components/setup/setup-form';
import { Button, toastError, useDocumentTitle } from '@/components/ui';
import { httpBackend } from '@/lib/client/http-backend';
import { useLanguage, useT } from '@/lib/client/language';
import { useViewOnly } from '@/lib/client/queries';
import { defaultSetup, type FormOutline, type Setup } from '@/lib/client/setup';
import { PRACTICE_MODEL } from '@/lib/core';
import { ExampleFiles } from './example-files';
import { FIRST_LESSONS } from './first-lessons';
import { PasteBox } from './paste-box';
import { Sketch } from './sketch';
import { WAY_IN, WayIn } from './way-in';

interface WelcomeProps {
  setup: Setup;
  outline: FormOutline;
  onStarted(id: string): void;
}

/** What stands in the canvas's place until there is a run. */
export function Welcome(props: WelcomeProps): ReactElement {
  const t = useT();
  const viewOnly = useViewOnly();
  useDocumentTitle(undefined);
  return (
    <div className="@container relative flex grow md:overflow-y-auto">
      <div className="m-auto grid w-full max-w-5xl grid-cols-1 gap-4 px-4 py-5 @2xl:px-8 @3xl:grid-cols-[minmax(0,7fr)_minmax(0,4fr)] @7xl:max-w-6xl @7xl:gap-6">
        <h1 className="col-span-full text-2xl font-semibold tracking-tight text-balance @2xl:text-[2rem] @7xl:mb-4 @7xl:text-5xl">
          {t('Watch a model think. ', '看模型如何思考，')}
          <span className="text-muted">{t('Then take the controls.', '再亲手接管。')}</span>
        </h1>
        <Search {...props} />
        {!viewOnly && (
          <WayIn
            icon={ClipboardPaste}
            title={t('Paste or drop anything', '粘贴或拖入任何内容')}
            lead={t(
              'Bring your own work, and it opens in the view that suits it.',
              '带上你自己的材料，它会在合适的视图中打开。',
            )}
            className={WAY_IN}
          >
            <PasteBox />
            <ExampleFiles />
          </WayIn>
        )}
        <Lessons className={clsx(WAY_IN, viewOnly && 'col-span-full')} />
      </div>
    </div>
  );
}

function Search({ setup, outline: { task, opened }, onStarted }: WelcomeProps): ReactElement {
  const t = useT();
  const language = useLanguage((state) => state.language);
  const viewOnly = useViewOnly();
  // It needs no key and costs nothing, whatever the set-up holds and the server's model is.
  const problem = opened?.knowledge ? { task: task.id, input: setup.input } : defaultSetup();
  const example = useMutation({
    mutationFn: () => startRun(httpBackend, { ...problem, model: PRACTICE_MODEL, language }),
    onMutate: () => void RunPageOnDemand.preload(),
    onSuccess: ({ id }) => onStarted(id),
    onError: toastError,
  });
  const lead = (
    <>
      <strong className="font-medium text-ink">{t(task.title)}</strong>
      {t(': ', '：')}
      {t(task.summary)}
      {t(
        ' Open any score, change it, and the search goes another way.',
        '每个分数都能打开、修改，搜索会随之改道。',
      )}
    </>
  );
  return (
    <div
      className={clsx(
        WAY_IN,
        'col-span-full grid grid-cols-1 overflow-hidden @3xl:grid-cols-[minmax(0,4fr)_minmax(0,7fr)]',
      )}
    >
      <WayIn icon={Network} title={t('Run a search', '运行一次搜索')} lead={lead}>
        {!viewOnly && (
          <Button
            icon={Sprout}
            className="mt-auto self-start"
            busy={example.isPending}
            onClick={() => example.mutate()}
          >
            {t('Watch a tree grow', '看一棵树长出来')}
          </Button>
        )}
      </WayIn>
      <Sketch problem={opened?.problem} />
    </div>
  );
}

function Lessons({ className }: { className: string }): ReactElement {
  const t = useT();
  return (
    <WayIn
      icon={GraduationCap}
      title={t('Learn', '学习')}
      lead={t(
        'Short lessons: predict, watch, then change what happens.',
        '每节课都很短：先预测，再观察，然后亲手改变结果。',
      )}
      className={className}
    >
      <ul className="-mx-2 -mt-1">
        {FIRST_LESSONS.map(({ id, question }) => (
          <li key={id}>
            <Link
              prefetch={false}
              href={`/learn/${id}`}
              className="group flex items-center justify-between gap-3 rounded-lg p-2 text-sm leading-snug font-medium hover:bg-accent-soft"
            >
              {t(question)}
              <ArrowRight
                aria-hidden
                className="size-4 shrink-0 text-accent transition-transform group-hover:translate-x-0.5"
              />
            </Link>
          </li>
        ))}
      </ul>
      <p className="mt-auto border-t border-line pt-3 text-sm">
        <Link prefetch={false} href="/learn" className="font-medium text-accent hover:underline">
          {t('The whole course', '全部课程')}
        </Link>
      </p>
    </WayIn>
  );
}
