import clsx from 'clsx';
import { useCallback, type ReactElement } from 'react';
import { useLanguage } from '@/lib/client/language';
import { compose, wordsInLanguage, type LessonFacts, type Prose, type Text } from '@/lib/course';

/** A lesson's plain text, such as a title, in the page's language. */
export function useWords(): (text: Text) => string {
  const language = useLanguage((state) => state.language);
  return useCallback((text) => wordsInLanguage(text, language), [language]);
}

interface WordsProps {
  text: Text;
  facts?: LessonFacts;
  className?: string;
}

export function Paragraphs({ text, facts, className }: WordsProps): ReactElement {
  const language = useLanguage((state) => state.language);
  return (
    <div className={clsx('flex flex-col gap-2.5 wrap-anywhere', className)}>
      {compose(text, language, facts).map((spans, index) => (
        <p key={index}>{spans.map(showSpan)}</p>
      ))}
    </div>
  );
}

/** The same, for a place that takes no paragraphs. */
export function InlineWords({ text, facts, className }: WordsProps): ReactElement {
  const language = useLanguage((state) => state.language);
  return <span className={className}>{compose(text, language, facts).flat().map(showSpan)}</span>;
}

const LOOKS = {
  plain: undefined,
  strong: 'font-semibold',
  code: 'rounded bg-sunken px-1 font-mono text-[0.85em]',
  fact: 'font-medium text-accent',
};

function showSpan({ kind, text }: Prose[number][number], key: number): ReactElement {
  return (
    <span key={key} className={LOOKS[kind]}>
      {text}
    </span>
  );
}
