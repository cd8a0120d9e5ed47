import clsx from 'clsx';
import { BookOpen, Shuffle } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Notice } from '@/components/ui';
import { useLanguage, useT } from '@/lib/client/language';
import { unmetAfter, type LessonFacts, type LessonPage } from '@/lib/course';
import { Paragraphs } from './words';

/** What the run showed. The lesson's account is given only when the run bears out all its claims. */
export function Findings({ page, facts }: { page: LessonPage; facts: LessonFacts }): ReactNode {
  const t = useT();
  const language = useLanguage((state) => state.language);
  const { saw, point, published } = page;
  const followsText = saw && !page.predict && !page.try;
  const borneOut = unmetAfter(page, facts, language).length === 0;
  return (
    <div
      className={clsx(
        'flex animate-rise flex-col gap-3',
        followsText && 'border-line lg:border-t lg:pt-4',
      )}
    >
      {borneOut ? (
        saw && <Paragraphs text={saw} facts={facts} />
      ) : (
        <Notice
          tone="warn"
          icon={Shuffle}
          title={t('This time it went otherwise.', '这一次情况不同。')}
        >
          {t(
            'The lesson’s account does not fit this run, so it is left out. ',
            '课文的描述与这次运行不符，所以不再显示。',
          )}
          {facts.get('ending')}
        </Notice>
      )}
      {point && <Paragraphs text={point} className="border-l-3 border-good pl-3 font-medium" />}
      {published && <Published {...published} />}
    </div>
  );
}

function Published({ text, source, url }: NonNullable<LessonPage['published']>): ReactElement {
  const t = useT();
  return (
    <div className="flex flex-col gap-1.5 rounded-xl border border-line p-3 text-sm leading-snug">
      <p className="flex items-center gap-1.5 text-xs font-semibold text-muted">
        <BookOpen aria-hidden className="size-3.5" />
        {t('Published, on real models', '已发表的真实模型结果')}
      </p>
      <Paragraphs text={text} />
      <a
        href={url}
        target="_blank"
        rel="noreferrer"
        className="self-start text-xs text-accent underline"
      >
        {source}
      </a>
    </div>
  );
}
